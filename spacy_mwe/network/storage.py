"""Saving a pipeline without what only its training needed."""

from pathlib import Path

from spacy.language import Language
from spacy.strings import StringStore

from spacy_mwe.network.lemmatizer import CachedLemmatizer

_SPACY_FACTORIES = {"tok2vec", "tagger", "morphologizer"}


def save_compactly(nlp: Language, folder: Path) -> None:
    """`nlp.to_disk`, less the training texts' words and the edit trees that are no labels."""
    needed = [label for labels in nlp.pipe_labels.values() for label in labels]
    for _, component in nlp.components:
        if isinstance(component, CachedLemmatizer):
            component.drop_unused_trees()
            needed += [part for tree in component.label_data["trees"] for part in tree.values()]
    nlp.to_disk(folder)
    if _is_all_ours(nlp):
        strings = StringStore([text for text in needed if isinstance(text, str)])
        strings.to_disk(folder / "vocab" / "strings.json")


def _is_all_ours(nlp: Language) -> bool:
    """Whether we know every string in use. Other components, vectors and tables store hashes."""
    ours = all(f in _SPACY_FACTORIES or f.startswith("mwe_") for f in nlp.pipe_factories.values())
    return ours and not len(nlp.vocab.vectors) and not nlp.vocab.lookups.tables
