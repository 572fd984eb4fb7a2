"""Saving a pipeline without what only its training needed."""

from pathlib import Path

from spacy.language import Language
from spacy.strings import StringStore

from spacy_mwe.network.lemmatizer import CachedLemmatizer

_SPACY_FACTORIES = {"tok2vec", "tagger", "morphologizer"}


def save_compactly(nlp: Language, folder: Path) -> None:
    """`nlp.to_disk`, less the training texts' words and the edit trees that are no labels."""
    for _, component in nlp.components:
        if isinstance(component, CachedLemmatizer):
            component.drop_unused_trees()
    nlp.to_disk(folder)
    if _keeps_own_strings(nlp):
        labels = [label for names in nlp.pipe_labels.values() for label in names]
        strings = StringStore([label for label in labels if isinstance(label, str)])
        strings.to_disk(folder / "vocab" / "strings.json")


def _keeps_own_strings(nlp: Language) -> bool:
    """Our components store text. Others, vectors and lookup tables may store only its hashes."""
    ours = all(f in _SPACY_FACTORIES or f.startswith("mwe_") for f in nlp.pipe_factories.values())
    return ours and not len(nlp.vocab.vectors) and not nlp.vocab.lookups.tables
