"""What we know of each language, and what each parser's labels mean."""

from spacy_mwe.lang.language import Profile, profile, profiles

__all__ = ["Profile", "profile", "profiles"]
