"""Score the embedded English pipeline on the three test sets, as docs/results.md reports it."""

import argparse
from pathlib import Path

import spacy
from spacy.language import Language

from spacy_mwe import MWE
from spacy_mwe.corpus.codes import is_streusle_verbal
from spacy_mwe.corpus.docs import span_to_sentence
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.evaluate.parseme import evaluate
from spacy_mwe.tagging.sentences import tag_sentences

BANDS = (0.2, 0.4, 0.6, 0.8, 1.01)


@Language.component("particle_rule")
def particle_rule(doc):
    """The baseline that people write for themselves: each particle with its head."""
    pairs = (sorted((token.head.i, token.i)) for token in doc if token.dep_ == "prt")
    doc._.mwes = [MWE.from_indices(doc, pair, "VPC.full") for pair in pairs]
    return doc


def score_mwes(nlp, name, gold, retokenize=False):
    tagged = list(tag_sentences(nlp, gold, retokenize=retokenize))
    scores = evaluate(gold, (sentence for sentence, _ in tagged))
    figures = [*(scores["mwe"][key] for key in "prf"), scores["discontinuous"]["f"]]
    print(f"| {name} | {' | '.join(f'{100 * figure:.1f}' for figure in figures)} |")
    return tagged


def show_calibration(gold, tagged):
    results = [
        (mwe.score, mwe.indices in {found.indices for found in sentence.without_empty_nodes().mwes})
        for sentence, (_, doc) in zip(gold, tagged, strict=True)
        for mwe in doc._.mwes
    ]
    for low, high in zip(BANDS, BANDS[1:], strict=False):
        right = [is_right for score, is_right in results if low <= score < high]
        print(f"Scores from {low}: {sum(right) / max(len(right), 1):.0%} of {len(right)} are right")


def score_syntax(nlp, gold):
    pairs = [
        pair
        for sentence, doc in tag_sentences(nlp, gold)
        for pair in zip(sentence.words, span_to_sentence(doc[:]).words, strict=True)
    ]
    for name, fields in (("Tags", ["xpos"]), ("Lemmas", ["lemma"]), ("LAS", ["head", "deprel"])):
        right = sum(all(getattr(a, f) == getattr(b, f) for f in fields) for a, b in pairs)
        print(f"{name} on EWT: {100 * right / len(pairs):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--model", default="spacy_mwe", help="such as the teacher's folder")
    args = parser.parse_args()
    data, nlp, peer = args.data, spacy.load(args.model), spacy.load("en_core_web_sm")
    peer.add_pipe("particle_rule")
    parseme = list(read_corpus(data / "parseme/1.1/EN/test.cupt.gz"))
    streusle = list(read_corpus(data / "streusle/streusle.ud_test.conllulex.gz"))
    for sentence in streusle:
        sentence.mwes = [mwe for mwe in sentence.mwes if is_streusle_verbal(mwe.category)]
    print("| Test set | P | R | F1 | Discontinuous F1 |\n| --- | --: | --: | --: | --: |")
    tagged = score_mwes(nlp, "PARSEME EN 1.1", parseme)
    score_mwes(nlp, "The same from raw text", parseme, retokenize=True)
    score_mwes(nlp, "STREUSLE, verbal MWEs", streusle)
    score_mwes(peer, "PARSEME EN 1.1, by the `prt` rule", parseme)
    score_mwes(peer, "STREUSLE, by the `prt` rule", streusle)
    show_calibration(parseme, tagged)
    treebank = read_corpus(data / "treebanks/en_ewt-ud-test.conllu.gz")
    score_syntax(nlp, (sentence.without_empty_nodes() for sentence in treebank))


if __name__ == "__main__":
    main()
