"""Build the embedded English pipeline: train a transformer teacher, and distil it.

Every step leaves its result in the work folder, so an interrupted run goes on where it stopped.
"""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

import spacy
import wordnet
from english_data import WIKIPEDIA, read_ewt, read_examples, read_gold, read_tests
from pick_sentences import pick, short_sentences

from spacy_mwe.association.counting import count_files
from spacy_mwe.corpus.docs import span_to_sentence
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.write import write_cupt
from spacy_mwe.files import open_output, read_lines
from spacy_mwe.pipelines import EMBEDDED, EMBEDDED_PATH
from spacy_mwe.tagging.sentences import tag_sentences
from spacy_mwe.training import data
from spacy_mwe.training.config import load_config
from spacy_mwe.training.dataset import Dataset
from spacy_mwe.training.held_out import HeldOut, train_network
from spacy_mwe.training.network import new_network
from spacy_mwe.training.package import save_pipeline
from spacy_mwe.training.selector import add_selector
from spacy_mwe.training.syntax import fill_syntax
from spacy_mwe.training.workflow import read_dictionary

ENCODER = "FacebookAI/roberta-base"
# Words to train on, counting repeats, and words for the teacher to label beyond EWT.
TREEBANK_WORDS, TEACHER_WORDS, STUDENT_WORDS = 1_200_000, 1_400_000, 4_000_000
# The student meets more words than a corpus has, and each rare edit tree would slow it down.
STUDENT_CONFIG = {
    "components.tok2vec.model.word_rows": 15_000,
    "components.lemmatizer.min_tree_freq": 3,
}
PICKED_WORDS = 400_000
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
        {"name": "Model-labelled examples of spacy-mwe", "license": "MIT"},
        {"name": "English Wikipedia", "license": "CC BY-SA 3.0"},
        {"name": "WordNet 3.0", "license": "WordNet 3.0 licence, quoted under `notes`"},
    ],
}


class Build:
    """Each step writes the file or folder that it is given."""

    STEPS = {
        "parse_gold": "gold.cupt.gz",
        "pick_text": "picked.txt",
        "train_teacher_network": "teacher_network",
        "train_teacher": "teacher",
        "label_treebank": "treebank.cupt.gz",
        "parse_examples": "examples.cupt.gz",
        "label_text": "picked.cupt.gz",
        "train_student_network": "student_network",
        "count_pairs": "wikipedia.parquet",
    }

    def __init__(self, folder, wordnet_folder, work):
        self.folder, self.wordnet, self.work = folder, wordnet_folder, work

    def do(self, step):
        path, start = self.work / self.STEPS[step], time.process_time()
        if not path.exists():
            getattr(self, step)(path)
            print(f"{step}: {(time.process_time() - start) / 60:.1f} minutes", flush=True)

    def parse_gold(self, path):
        gold, treebank = read_gold(self.folder), read_ewt(self.folder)
        corpus = data.complete(load_config("en"), gold, treebank=treebank, words=TREEBANK_WORDS)
        write_sentences(corpus.train[: len(gold)], path)

    def pick_text(self, path):
        """This needs only rough trees, which the pipeline in the checkout gives."""
        nlp = spacy.load(EMBEDDED, exclude=["mwe_selector", "mwe_association"])
        texts = [*wordnet.example_sentences(self.wordnet), *read_lines(self.folder / WIKIPEDIA)]
        picked = pick(nlp, short_sentences(texts), self._read("parse_gold"), PICKED_WORDS)
        random.Random(0).shuffle(picked)
        with open_output(path) as file:
            file.writelines(text + "\n" for text in picked)

    def train_teacher_network(self, path):
        nlp, gold = new_network(load_config("en", transformer=ENCODER)), self._read("parse_gold")
        corpus = data.Corpus(gold + data.without(read_ewt(self.folder), gold), [])
        dataset = Dataset.from_corpus(nlp, corpus)
        dataset.set_related(read_examples(self.folder))
        train_network(nlp, dataset, TEACHER_WORDS).to_disk(path)

    def train_teacher(self, path):
        nlp = self._with_selector("train_teacher_network")
        nlp.meta.update(name="mwe_trf")
        save_pipeline(nlp, path)

    def label_treebank(self, path):
        """EWT keeps its gold trees, and gets the teacher's MWEs."""
        unmarked = data.without(read_ewt(self.folder), self._read("parse_gold"))
        tagged = tag_sentences(spacy.load(self.work / "teacher"), unmarked)
        write_sentences((sentence for sentence, _ in tagged), path)

    def parse_examples(self, path):
        """The examples keep their MWEs, and get the teacher's trees."""
        teacher = spacy.load(self.work / "teacher")
        examples = fill_syntax(read_examples(self.folder), teacher)
        # The files are sorted by kind, and a held-out part must have some of each.
        random.Random(0).shuffle(examples)
        write_sentences(examples, path)

    def label_text(self, path):
        texts = map(str.strip, read_lines(self.work / "picked.txt"))
        docs = spacy.load(self.work / "teacher").pipe(texts, batch_size=1000)
        sentences = (span_to_sentence(span) for doc in docs for span in doc.sents)
        write_sentences(data.without(sentences, read_tests(self.folder)), path)

    def train_student_network(self, path):
        nlp, gold = new_network(load_config("en", **STUDENT_CONFIG)), self._read("parse_gold")
        steps = ("label_treebank", "parse_examples", "label_text")
        silver = data.without((sentence for step in steps for sentence in self._read(step)), gold)
        mend = wordnet.LemmaMender(self.wordnet)
        for sentence in data.without(gold + silver, read_ewt(self.folder)):
            for word in sentence.words:
                word.lemma = mend(word.form, word.lemma, word.xpos)
        dataset = Dataset.from_corpus(nlp, data.Corpus(gold, [], silver=silver))
        train_network(nlp, dataset, STUDENT_WORDS).to_disk(path)

    def count_pairs(self, path):
        network = self.work / "student_network" / "network"
        count_files([self.folder / WIKIPEDIA], model=str(network)).save(path)

    def finish(self, path):
        nlp = self._with_selector("train_student_network")
        counts = self.work / self.STEPS["count_pairs"]
        nlp.add_pipe("mwe_association").load_counts(counts, max_pairs=MAX_PAIRS)
        save_pipeline(nlp, path)

    def _read(self, step):
        return list(read_corpus(self.work / self.STEPS[step]))

    def _with_selector(self, step):
        held_out = HeldOut.from_disk(self.work / self.STEPS[step])
        nlp, listed = held_out.nlp, self.work / "wordnet.txt"
        with open_output(listed) as file:
            found = wordnet.multiword_verbs(self.wordnet) + wordnet.light_verb_phrases(self.wordnet)
            file.writelines(expression + "\n" for expression in found)
        scores = add_selector(held_out, read_dictionary(nlp, listed))
        print(f"Cross-validated MWE-based F1: {100 * scores['f']:.1f}")
        nlp.meta.update(META, performance={f"mwe_{key}": scores[key] for key in "prf"})
        nlp.meta["notes"] = wordnet.licence(self.wordnet)
        return nlp


def write_sentences(sentences, path):
    with open_output(path) as file:
        write_cupt((replace(sentence, source=None) for sentence in sentences), file)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--work", type=Path, default=Path("training/english"))
    parser.add_argument("--output", type=Path, default=EMBEDDED_PATH)
    parser.add_argument("--steps", nargs="+", choices=Build.STEPS, help="run only these")
    args = parser.parse_args()
    build = Build(args.data, args.wordnet, args.work)
    for step in args.steps or Build.STEPS:
        build.do(step)
    if not args.steps:
        build.finish(args.output)


if __name__ == "__main__":
    main()
