"""One spelling for words that differ only in case, accent encoding or kind of apostrophe."""

import unicodedata


def normalize(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower()).replace("’", "'")
