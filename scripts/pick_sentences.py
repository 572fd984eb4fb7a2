"""Choosing the English sentences that are worth a slow teacher's time.

Most running text repeats what a student already knows. A few short examples of each likely
construction teach it far more for the same number of words.
"""

import re
from collections import Counter, defaultdict

_SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.?!])\s+(?=[A-Z])")
_MIN_WORDS, _MAX_WORDS = 4, 22
_EXAMPLES = 3
# What share of such pairs are MWEs, very roughly; for objects it goes by the verb.
_PARTICLE, _PREPOSITION, _ANY_OBJECT = 1.0, 0.03, 0.01


def short_sentences(paragraphs):
    for paragraph in paragraphs:
        for text in _SENTENCE_END.split(paragraph.strip()):
            if _MIN_WORDS <= text.count(" ") + 1 <= _MAX_WORDS:
                yield text


def constructions(doc):
    """Each verb with its particle, object, or preposition and noun."""
    for token in doc:
        verb = token.head
        if verb.pos_ != "VERB":
            continue
        if token.dep_ == "compound:prt" or (token.dep_ == "advmod" and token.tag_ in ("RP", "IN")):
            yield "particle", verb.lemma_, token.lower_
        elif token.dep_ in ("obj", "nsubj:pass") and token.pos_ == "NOUN":
            yield "object", verb.lemma_, token.lemma_
        elif token.dep_ == "obl":
            for marker in (child.lower_ for child in token.lefts if child.dep_ == "case"):
                yield "preposition", verb.lemma_, marker
                if token.pos_ == "NOUN" and token.i - verb.i <= 3:
                    yield "phrase", verb.lemma_, f"{marker} {token.lemma_}"


def pick(nlp, texts, gold, words):
    """About this many words of `texts`. `gold` sentences tell which verbs take part in MWEs."""
    uses, in_mwes = Counter(), Counter()
    for sentence in gold:
        uses.update(word.lemma for word in sentence.words if word.upos == "VERB")
        for mwe in sentence.mwes:
            members = [sentence.words[i] for i in mwe.indices]
            if any(word.upos == "NOUN" for word in members):
                in_mwes.update(word.lemma for word in members if word.upos == "VERB")
    examples, keys_of = defaultdict(list), {}
    for doc in nlp.pipe(dict.fromkeys(texts)):
        keys_of[doc.text] = keys = set(constructions(doc))
        for key in keys:
            examples[key].append((len(doc), doc.text))

    def worth(key, seen):
        """How often a test would meet the construction as an MWE, less for each example seen."""
        kind, verb, _ = key
        rate = _ANY_OBJECT + in_mwes[verb] / (uses[verb] + 5)
        rates = {"particle": _PARTICLE, "preposition": _PREPOSITION, "phrase": rate / 2}
        return min(0.3, rates.get(kind, rate)) * (len(examples[key]) - 0.5) / 3**seen

    chosen, shown, total = {}, Counter(), 0
    turns = [(key, seen) for key in examples for seen in range(_EXAMPLES)]
    for key, seen in sorted(turns, key=lambda turn: (-worth(*turn), turn)):
        unused = (found for found in sorted(examples[key]) if found[1] not in chosen)
        if shown[key] <= seen and (found := next(unused, None)):
            chosen[found[1]] = None
            shown.update(keys_of[found[1]])
            if (total := total + found[0]) >= words:
                break
    return list(chosen)
