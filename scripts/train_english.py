"""Build the embedded English pipeline. Network and counts in the work folder are reused."""

import argparse
from dataclasses import replace
from pathlib import Path

import wordnet

from spacy_mwe.association.counting import count_files
from spacy_mwe.corpus.codes import is_streusle_verbal
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Word
from spacy_mwe.files import open_output
from spacy_mwe.pipelines import EMBEDDED_PATH
from spacy_mwe.training import data
from spacy_mwe.training.config import load_config
from spacy_mwe.training.dataset import Dataset
from spacy_mwe.training.evidence import Evidence, train_network
from spacy_mwe.training.network import new_network
from spacy_mwe.training.package import save_pipeline
from spacy_mwe.training.selector import add_selector
from spacy_mwe.training.workflow import read_dictionary

PARSEME = "parseme/1.1/EN/{}.cupt.gz"
STREUSLE = "streusle/streusle.ud_{}.conllulex.gz"
EWT = "treebanks/en_ewt-ud-{}.conllu.gz"
WIKIPEDIA = "english/wikipedia.txt.gz"
TREEBANK_WORDS, WORDS = 1_200_000, 2_200_000
MAX_PAIRS = 300_000
META = {
    "name": "mwe_sm",
    "version": "0.1.0",
    "description": "English verbal multiword expressions, syntax and verb-noun association scores.",
    "license": "CC BY-SA 4.0",
    "sources": [
        {"name": "PARSEME 1.1, English", "license": "CC BY 4.0, CC BY-SA 3.0 and 4.0"},
        {"name": "STREUSLE 4.7.1", "license": "CC BY-SA 4.0"},
        {"name": "UD English EWT", "license": "CC BY-SA 4.0"},
        {"name": "English Wikipedia", "license": "CC BY-SA 3.0"},
        {"name": "WordNet 3.0", "license": "WordNet 3.0 licence, quoted under `notes`"},
    ],
}


def read_streusle(folder, part):
    """STREUSLE with its verbal MWEs only."""
    sentences = data.read_annotated([folder / STREUSLE.format(part)])
    for sentence in sentences:
        sentence.mwes = [mwe for mwe in sentence.mwes if is_streusle_verbal(mwe.category)]
    return sentences


def read_parseme(folder, treebank):
    """PARSEME EN mixes tagsets and lemma conventions, so EWT's replace them all."""
    in_treebank = {tuple(sentence.forms) for sentence in treebank}
    sentences = data.read_annotated([folder / PARSEME.format("train")])
    for sentence in sentences:
        if tuple(sentence.forms) in in_treebank:
            sentence.words = [Word(w.form, space_after=w.space_after) for w in sentence.words]
        else:
            sentence.words = [replace(w, lemma="", xpos="", feats="") for w in sentence.words]
    return sentences


def train(folder):
    # The three corpora share many sentences, so every test set is removed from every other file.
    tests = [
        s for name in (PARSEME, STREUSLE, EWT) for s in read_corpus(folder / name.format("test"))
    ]
    treebank = data.read_treebank(folder / EWT.format(part) for part in ("train", "dev"))
    treebank = data.without(treebank, tests)
    parseme = data.without(read_parseme(folder, treebank), tests)
    streusle = data.without(read_streusle(folder, "train"), tests + parseme)
    config = load_config("en")
    corpus = data.complete(config, parseme + streusle, treebank=treebank, words=TREEBANK_WORDS)
    nlp = new_network(config)
    dataset = Dataset.from_corpus(nlp, corpus)
    print(dataset.summary)
    return train_network(nlp, dataset, WORDS)


def read_wordnet(nlp, folder, work):
    with open_output(work / "wordnet.txt") as file:
        for expression in wordnet.multiword_verbs(folder) + wordnet.light_verb_phrases(folder):
            file.write(expression + "\n")
    return read_dictionary(nlp, work / "wordnet.txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--work", type=Path, default=Path("training/english"))
    parser.add_argument("--output", type=Path, default=EMBEDDED_PATH)
    args = parser.parse_args()
    network, counts = args.work / "evidence", args.work / "wikipedia.parquet"
    if not network.exists():
        train(args.data).to_disk(network)
    if not counts.exists():
        count_files([args.data / WIKIPEDIA], model=str(network / "network")).save(counts)

    evidence = Evidence.from_disk(network)
    nlp = evidence.nlp
    scores = add_selector(evidence, read_wordnet(nlp, args.wordnet, args.work))
    print(f"Cross-validated MWE-based F1: {100 * scores['f']:.1f}")
    nlp.add_pipe("mwe_association").load_counts(counts, max_pairs=MAX_PAIRS)
    nlp.meta.update(META, performance={f"mwe_{key}": scores[key] for key in "prf"})
    nlp.meta["notes"] = wordnet.licence(args.wordnet)
    save_pipeline(nlp, args.output)


if __name__ == "__main__":
    main()
