"""What a `categories` setting means for a model."""

from collections.abc import Iterable

from spacy_mwe.errors import InputError

VERBAL = "verbal"
_VERBAL_FAMILIES = (
    *("ID", "LVC", "VPC", "IReflV", "OTH"),  # PARSEME 1.0.
    *("VID", "IRV", "IAV", "MVC", "LS.ICV"),  # New in 1.1; the last is Italian's own.
    "IVPC",  # The name of `VPC` in 2.0.
)

Categories = str | Iterable[str] | None


def is_verbal(category: str) -> bool:
    """Whether any edition of PARSEME has this among its verbal categories."""
    return any(_covers(family, category) for family in _VERBAL_FAMILIES)


def choose_categories(setting: Categories, labels: Iterable[str]) -> frozenset[str] | None:
    """The model's labels that the setting keeps, or None if it keeps all.

    The setting is a name, names between commas, or a list of either, in any letter case. A name
    covers its subtypes, as `VPC` does `VPC.full`, and `verbal` covers all the verbal ones.
    """
    if setting is None:
        return None
    labels = sorted(labels)
    choices = ", ".join([*labels, *[VERBAL] * any(map(is_verbal, labels))])
    parts = [setting] if isinstance(setting, str) else setting
    names = [name.strip() for part in parts for name in str(part).split(",") if name.strip()]
    if not names:
        raise InputError(f"'categories' names no category; choose from {choices}")
    kept: set[str] = set()
    for name in names:
        covered = [label for label in labels if _means(name, label)]
        if not covered:
            raise InputError(f"the model has no category '{name}'; choose from {choices}")
        kept.update(covered)
    return frozenset(kept)


def _means(name: str, label: str) -> bool:
    return _covers(name, label) or (name.casefold() == VERBAL and is_verbal(label))


def _covers(name: str, label: str) -> bool:
    return f"{label}.".casefold().startswith(f"{name}.".casefold())
