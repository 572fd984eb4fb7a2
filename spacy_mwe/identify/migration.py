"""A selector's state of format version 1, in today's form."""

from collections import Counter
from typing import Any

from spacy_mwe.identify.facts import Facts, Name, corpus_entries, free_name
from spacy_mwe.identify.feature_rows import Weights
from spacy_mwe.identify.statistics import Statistics
from spacy_mwe.lexicon.entry import VERB, Entry
from spacy_mwe.lexicon.index import Index

_NESTED_SCORE = 0.7


def from_version_1(state: dict[str, Any], lang: str) -> dict[str, Any]:
    """It held the facts themselves, with sorted lemmas for a name, and weights by feature."""
    facts: Facts = Counter()
    listed: dict[Name, str] = {}
    matches = []
    for (kind, subject, *rest), n in state["counts"]:
        if kind != "entry":
            facts[kind, subject, *rest] = n
        elif rest[0] == "listed":
            name = free_name(subject)
            listed[name] = min(listed.get(name, rest[1]), rest[1])
        elif rest[0] == "match":
            matches.append((free_name(subject), f"{rest[1]}{'v' * rest[2]}", rest[3], n))
        else:
            facts[kind, free_name(subject), *rest] = n
    entries = corpus_entries(facts)
    for name, lemma in listed.items():
        entry = entries.get(name) or Entry(lemma, name.members, name.freedom, VERB)
        entries[name] = entry._replace(is_listed=True)
    index = Index(lang)
    # Without inflected forms, it matches just what it did.
    numbers = {name: index.add(entry, inflect=False) for name, entry in entries.items()}
    for name, fit, is_right, n in matches:
        facts["match", numbers[name], fit, is_right] = n
    statistics = Statistics.from_facts(facts, index, numbers)
    statistics.withdraw_useless(index)
    return {
        "index": index.to_dict(),
        "statistics": statistics.to_dict(),
        "weights": Weights.by_feature(dict(state["weights"])).to_dict(),
        "threshold": state["threshold"],
        "nested_score": _NESTED_SCORE,
    }
