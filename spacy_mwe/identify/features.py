"""What the selector knows about a candidate. No feature is particular to a language."""

from collections.abc import Sequence
from math import log
from typing import Any

from spacy_mwe.identify.candidates import Candidate
from spacy_mwe.identify.lexicon import Entry, Lexicon, closeness, describe
from spacy_mwe.identify.parse import Parse
from spacy_mwe.identify.shapes import Words, shape_of

Feature = tuple[Any, ...]


def features(
    parse: Parse, candidate: Candidate, rivals: Sequence[Candidate], lexicon: Lexicon
) -> dict[Feature, float]:
    """Features and their values. `rivals` are the candidates that share a word with this one."""
    words, entry = candidate.words, candidate.entry
    known = entry is not None and entry.count > 0
    close = closeness(parse, words)
    shape = shape_of(parse, words)
    gap = words[-1] - words[0] + 1 - len(words)
    size, decoded = min(len(words), 4), candidate.decoded
    head = next((i for i in words if parse.is_verb(i)), words[0])
    others = [i for i in words if i != head]
    pos, deps, lemmas, forms = parse.pos, parse.deps, parse.lemmas, parse.forms

    flags: list[Feature] = [
        ("bias",),
        ("source", known, bool(decoded)),
        ("source size", known, bool(decoded), size),
        ("close", known, close),
        ("close decoded", known, close, bool(decoded)),
        ("close size", known, close, size),
        ("decoded", known, decoded),
        ("listed", known, candidate.listed, close, size),
        ("listed shape", known, candidate.listed, shape),
        ("gap", known, min(gap, 3) if gap < 6 else gap.bit_length() + 1),
        ("shape", shape),
        ("shape known", known, shape),
        ("shape order", shape, min(gap, 3), head == words[0]),
        ("tags", known, *(pos[i] for i in words)),
        ("head tag", known, parse.tags[head], size == 1),
        ("head relation", known, deps[head], pos[head]),
        ("head", lemmas[head], shape),
        ("head alone", known, lemmas[head]),
    ]
    if 0 < gap < 12:
        between = [i for i in range(words[0], words[-1]) if i not in words]
        flags += [("between", known, pos[i]) for i in between]
        if gap <= 2:
            flags.append(("gap words", *(forms[i] for i in between)))
            flags.append(("gap tags", shape, *(pos[i] for i in between)))
    after = words[-1] + 1
    flags.append(("next", pos[words[-1]], pos[after] if after < len(pos) else ""))
    flags.append(("previous", pos[words[0]], pos[words[0] - 1] if words[0] else ""))
    for i in others:
        flags += [
            ("member", lemmas[i], deps[i]),
            ("member known", known, lemmas[i]),
            ("ending", known, pos[i], lemmas[i][-3:]),
        ]
        flags += [("below", known, pos[i], deps[c]) for c in parse.children[i] if c not in words]
    kind = deps[others[0]] if others else ""
    flags += [("beside", kind, deps[c]) for c in parse.children[head] if c not in words]
    if not others:
        flags += [("start", known, forms[head][:n]) for n in (2, 3, 4, 5)]
        flags += [("end", pos[head], forms[head][-n:]) for n in (2, 3)]
    flags += [("rival", known, *_rivalry(parse, words, rival)) for rival in rivals]

    values = dict.fromkeys(flags, 1.0)
    if candidate.shape:
        counts = lexicon.shapes[candidate.shape]
        values["shape odds", known] = _log_odds(counts.total() - counts[""], counts.total()) / 2
    else:
        values["no shape", known] = 1.0
    for i in words:
        role = "head" if i == head else pos[i]
        lemma = parse.lemma(i)
        types = lexicon.expressions[lemma].total() if lemma in lexicon.expressions else 0
        frequency = lexicon.frequency[lemma]
        values["types", known, role, size == 1] = log(1 + types)
        values["frequency", known, role, size == 1] = log(1 + frequency) / 2
        values["share", known, role, size == 1] = 3 * min(
            1, lexicon.occurrences[lemma] / (frequency + 1)
        )
    if entry is not None and known:
        values.update(_entry_features(parse, words, entry, close))
    return values


def _entry_features(parse: Parse, words: Words, entry: Entry, close: int) -> dict[Feature, float]:
    facts, often = entry.facts, min(entry.count.bit_length(), 3)
    hits, misses = (facts["match", close, right] for right in (True, False))
    near_hits, near_misses = (facts["match", 1, r] + facts["match", 2, r] for r in (True, False))
    lemmas = {parse.lemma(i) for i in words} | {parse.forms[i] for i in words}
    values: dict[Feature, float] = {
        ("hits here",): log(1 + hits),
        ("misses here",): log(1 + misses),
        ("hits near",): log(1 + near_hits),
        ("misses near",): log(1 + near_misses),
        ("count",): log(entry.count),
        ("odds", close): _log_odds(near_hits, near_hits + near_misses),
        ("category", entry.category): 1.0,
        ("category close", entry.category, close): 1.0,
        ("category shape", entry.category, shape_of(parse, words)): 1.0,
        ("same lemmas", lemmas.issuperset(entry.keys)): 1.0,
    }
    for fact in describe(parse, words):
        values["as before", fact[0], fact in facts] = 1.0
        values["as before often", fact[0], fact in facts, often] = 1.0
        values["as before category", fact[0], fact in facts, entry.category] = 1.0
    return values


def _rivalry(parse: Parse, words: Words, rival: Candidate) -> Feature:
    own, other = set(words), set(rival.words)
    overlap = "within" if own < other else "around" if other < own else "across"
    known = rival.entry is not None and closeness(parse, rival.words) == 1
    same = (
        overlap == "across"
        and known
        and [parse.lemmas[i] for i in own - other] == [parse.lemmas[i] for i in other - own]
    )
    return overlap, bool(rival.decoded), known, same


def _log_odds(hits: int, total: int) -> float:
    return log((hits + 0.5) / (total - hits + 0.5))
