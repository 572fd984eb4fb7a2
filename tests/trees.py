"""Sentences for tests, written as `form/lemma/POS/head/label` with heads counted from 1."""

from helpers import write

from spacy_mwe.association.counting import count_files
from spacy_mwe.association.counts import PAIR


def split(sentence):
    return [word.rsplit("/", 4) for word in sentence.split()]


def conllu(*sentences):
    blocks = []
    for sentence in sentences:
        rows = [
            f"{number}\t{form}\t{lemma or form}\t{pos}\t_\t_\t{head}\t{dep}\t_\t_\n"
            for number, (form, lemma, pos, head, dep) in enumerate(split(sentence), 1)
        ]
        blocks.append("# a comment\n" + "".join(rows) + "\n")
    return "".join(blocks)


def clause(verb, noun, determiner="the", ending="", adjective=None, tense=""):
    """`she VERB DETERMINER ADJECTIVE NOUN`."""
    before = [f"{determiner}//DET/{{0}}/det"] if determiner else []
    before += [f"{adjective}//ADJ/{{0}}/amod"] if adjective else []
    words = ["she//PRON/2/nsubj", f"{verb}{tense}/{verb}/VERB/0/root", *before]
    return " ".join(words).format(len(words) + 1) + f" {noun}{ending}/{noun}/NOUN/2/obj"


def idiom_corpus():
    """Twelve rigid pairs among free ones that are as frequent. Returns sentences and idioms."""
    idioms = """kick pail, spill bean, bite dust, hold fort, break mold, pull plug, burn boat,
        draw line, lift veil, push luck, drop ball, turn tide"""
    verbs, nouns = zip(*(idiom.split() for idiom in idioms.split(",")), strict=True)
    sentences = []
    for v, verb in enumerate(verbs):
        for n, noun in enumerate(nouns):
            for i in range(6 if (n - v) % 3 == 0 else 0):
                tense = ["", "s", "ed"][i % 3]
                free = ["the", "a", "this"][i % 3], "s" * (i % 2), "big" if i < 3 else None
                sentences.append(clause(verb, noun, *(("", "", None) if v == n else free), tense))
    return [*sentences, clause("zap", "typo", "")], list(zip(verbs, nouns, strict=True))


def pair_counts(counts, relations=("obj", "prep")):
    """Of the verb-noun pairs, unless `relations` names others."""
    pairs = counts.only(relations).pairs
    return {(v, r, n): c for v, r, n, c in pairs.select(*PAIR, "count").iter_rows()}


def count_sentences(folder, *sentences, **options):
    return count_files([write(folder / "corpus.conllu", conllu(*sentences))], **options)
