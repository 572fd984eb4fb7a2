"""Time each interface beside its peer, and print the speed tables of docs/results.md.

The peer is en_core_web_sm without NER. Library calls are timed in CPU seconds, commands by the
clock from start to finish. Every figure is a ratio, since seconds say more about the machine.
"""

import argparse
import gc
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import median

import spacy
from spacy.util import minibatch

from spacy_mwe.files import read_lines

PEER = "en_core_web_sm"
PEER_COMMAND = f"""
import spacy, sys
for doc in spacy.load('{PEER}', exclude=['ner']).pipe(open(sys.argv[1], encoding='utf-8')): pass
"""
READ_COMMAND = """
import conllu, sys
for path in sys.argv[1:]:
    for sentence in conllu.parse_incr(open(path, encoding='utf-8')): pass
"""
LOAD_COMMAND = """
import spacy, sys, time
start = time.process_time()
spacy.load(sys.argv[1], exclude=['ner'])('She gave the plan up.')
print(time.process_time() - start)
"""
BOOK_COMMAND = """
import spacy, sys
spacy.load(sys.argv[1])(open(sys.argv[2], encoding='utf-8').read())._.mwes
"""
SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) ")
ENTRIES, BOOK_TOKENS = 70_000, 150_000
OURS = ("mwe_decoder", "mwe_selector", "mwe_association")


def cpu(work):
    gc.collect()  # What earlier timings left is not this one's to pay for.
    start = time.process_time()
    work()
    return time.process_time() - start


def command(*args):
    """Seconds by the clock, and the peak memory in MB."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *map(str, args)], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {args}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def mwe(*args):
    return command("-m", "spacy_mwe", *args)


def peer():
    return spacy.load(PEER, exclude=["ner"])


def by_component(nlp, texts):
    """CPU seconds for the tokenizer and each component, a batch at a time as in `nlp.pipe`."""
    seconds, docs = Counter(), []
    gc.collect()
    for batch in minibatch(texts, nlp.batch_size):
        for name, pipe in [("tokenizer", nlp.tokenizer), *nlp.pipeline]:
            start = time.process_time()
            in_batches = getattr(pipe, "pipe", None)
            batch = list(
                in_batches(batch, batch_size=nlp.batch_size) if in_batches else map(pipe, batch)
            )
            seconds[name] += time.process_time() - start
        docs += batch
    return seconds, docs


class Text:
    """A file's paragraphs. Each timing takes some of its own, so that no cache has seen them."""

    def __init__(self, path):
        self.name = path.name.split(".")[0]
        self.lines = filter(None, map(str.strip, read_lines(path)))

    def paragraphs(self, words, cut=str):
        taken = []
        for line in map(cut, self.lines):
            taken.append(line)
            if (words := words - len(line.split())) <= 0:
                return taken
        sys.exit(f"{self.name} is too short; try --quick")

    def sentences(self, words):
        return self.paragraphs(words, cut=lambda line: SENTENCE_END.split(line, maxsplit=1)[0])

    def book(self, words):
        return ["\n\n".join(self.paragraphs(words))]


def throughput(text, model, words, rounds):
    """The rows that depend on the text. `words` is how many a round of `nlp.pipe` reads."""
    ours, other = spacy.load(model), peer()

    def speed(run, take, count):
        def ratio(texts):
            return cpu(lambda: run(other, texts)) / cpu(lambda: run(ours, texts))

        return f"{median(ratio(take(count)) for _ in range(rounds)):.1f}x"

    def piped(nlp, texts):
        return list(nlp.pipe(texts))

    def called(nlp, texts):
        return list(map(nlp, texts))

    def added(name):
        """What a component adds to the peer, which is then without it again."""
        shares = []
        for _ in range(rounds):
            seconds, _ = by_component(other, text.paragraphs(words // 2))
            shares.append(seconds.pop(name) / seconds.total())
        other.remove_pipe(name)
        return f"{median(shares):.0%}"

    speed(piped, text.paragraphs, words // 10)
    yield "Speed of `nlp.pipe`, paragraphs", speed(piped, text.paragraphs, words)
    yield "Speed of `nlp.pipe`, sentences", speed(piped, text.sentences, words // 8)
    yield "Speed on a book as one Doc", speed(piped, text.book, words)
    yield "Speed of `nlp(text)`, one sentence", speed(called, text.sentences, words // 16)

    seconds, docs = by_component(ours, text.paragraphs(words))
    share = sum(seconds[name] for name in OURS) / seconds.total()
    yield "Share of the decoder, selector and association", f"{share:.0%}"
    reading = cpu(lambda: [doc._.mwes for doc in docs])
    yield "Time that reading `Doc._.mwes` adds", f"{reading / seconds.total():.0%}"
    guest = other.add_pipe("mwe", config={"model": model})
    list(guest.pipe(map(other.make_doc, text.paragraphs(words // 10))))
    yield 'Time that `add_pipe("mwe")` adds to the peer', added("mwe")
    other.add_pipe("mwe_ruler").add_patterns(made_up_entries(docs))
    other("The first call may build an index.")
    yield f"Time that a ruler of {ENTRIES:,} entries adds", added("mwe_ruler")


def made_up_entries(docs):
    """Expressions of a dictionary's usual shapes, from the commonest words of the Docs."""
    lemmas = Counter((t.pos_, t.lemma_.lower()) for doc in docs for t in doc if t.is_alpha)
    verbs, nouns, adjectives, prepositions = (
        [lemma for (tag, lemma), _ in lemmas.most_common() if tag == pos][:1000]
        for pos in ("VERB", "NOUN", "ADJ", "ADP")
    )
    shapes = [
        (verbs, ["the", "a"], nouns),
        (verbs, prepositions),
        (verbs, prepositions, ["the"], nouns),
        (prepositions, nouns),
        (adjectives, nouns),
        (nouns, nouns),
    ]
    chooser, entries = random.Random(0), set()
    while len(entries) < ENTRIES:
        entries.add(" ".join(map(chooser.choice, chooser.choice(shapes))))
    return sorted(entries)


def start_up(text, model, folder, rounds):
    """Each figure comes from new processes, as a user's program starts."""
    book = folder / "book.txt"
    # Punctuation makes about six tokens of five words.
    book.write_text(text.book(BOOK_TOKENS * 5 // 6)[0], encoding="utf-8")
    memory = command("-c", BOOK_COMMAND, model, book)[1]
    yield f"A Doc of about {BOOK_TOKENS:,} tokens", f"{memory:.0f} MB at the peak"

    def loading(name):
        run = [sys.executable, "-c", LOAD_COMMAND, name]
        return min(float(subprocess.check_output(run)) for _ in range(rounds))

    against, peers = "the time to load the peer", loading(PEER)
    yield "`spacy.load`, to the first Doc", f"{loading(model) / peers:.1f}x {against}"
    host, entries = peer(), made_up_entries(spacy.load(model).pipe(text.paragraphs(10_000)))
    adding = cpu(lambda: (host.add_pipe("mwe_ruler").add_patterns(entries), host("She left.")))
    yield f"Adding {ENTRIES:,} entries to a ruler", f"{adding / peers:.1f}x {against}"
    host.to_disk(folder / "host")
    extra = loading(folder / "host") - peers
    yield "Loading that ruler, once it is saved", f"{extra / peers:.1f}x {against}"


def commands(paragraphs, corpus, folder):
    small, large = folder / "small.txt", folder / "large.txt"
    for path, count in ((small, 1500), (large, 15_000)):
        path.write_text("\n\n".join(islice(paragraphs, count)), encoding="utf-8")
    size = large.stat().st_size / small.stat().st_size

    helps, imports = (
        [command(*args)[0] for _ in range(5)]
        for args in (("-m", "spacy_mwe", "--help"), ("-c", "import spacy"))
    )
    yield "`--help`", f"{min(helps) - min(imports):+.2f} s on `import spacy`"
    start = mwe("tag", "--text", "A")[0]
    short, (long, memory) = mwe("tag", small)[0], mwe("tag", large)
    yield (
        "`tag`, 1,500 paragraphs",
        f"{command('-c', PEER_COMMAND, small)[0] / short:.1f}x the speed of a script with the peer",
    )
    growth = (
        f"{long / short:.1f}x the time ({(long - start) / (short - start):.1f}x after start-up)"
    )
    yield f"`tag`, {size:.1f}x the text", f"{growth}, {memory:.0f} MB"
    yield (
        "`tag --jobs 2` on that",
        f"{long / mwe('tag', large, '--jobs', 2)[0]:.1f}x the speed of one job",
    )
    counts = folder / "counts.parquet"
    yield (
        "`count`, 1,500 paragraphs of raw text",
        f"{mwe('count', small, '-o', counts)[0] / short:.1f}x the time of `tag`",
    )
    yield (
        "`discover` on those counts",
        f"{mwe('discover', counts)[0] / short:.1f}x the time of `tag`",
    )

    plain = folder / "corpus.cupt"
    plain.write_text("".join(read_lines(corpus)), encoding="utf-8")
    reading = command("-c", "import spacy" + READ_COMMAND, plain, plain)[0]
    against = "the time to import spaCy and read the file twice with `conllu`"
    yield "`evaluate`", f"{mwe('evaluate', plain, plain)[0] / reading:.1f}x {against}"
    yield (
        "`convert`",
        f"{mwe('convert', plain, '--lang', 'en', '-o', folder)[0] / reading:.1f}x the same",
    )
    yield "Training, per word", training(folder)


def training(folder, steps=60):
    """The same number of batches under our config and under spaCy's own for these components."""
    from spacy.cli.init_config import init_config

    from spacy_mwe.training import network
    from spacy_mwe.training.config import load_config
    from spacy_mwe.training.convert import read_docs

    pipeline = ["tagger", "morphologizer", "trainable_lemmatizer", "parser"]
    ours, stock = load_config("en"), init_config(lang="en", pipeline=pipeline)
    stock["training"]["batcher"] = ours["training"]["batcher"]
    stock["components"]["parser"]["min_action_freq"] = 1
    seconds = []
    for config in (stock, ours):
        nlp = network.new_network(config)
        examples = [
            network.make_example(nlp, d) for d in read_docs(folder / "train.spacy", nlp.vocab)
        ]
        nlp.initialize(lambda examples=examples: examples)
        seconds.append(
            cpu(lambda nlp=nlp, examples=examples: network.fit(nlp, examples, steps * 900, ""))
        )
    return f"{seconds[0] / seconds[1]:.1f}x the speed of `spacy init config`'s pipeline"


def print_rows(rows):
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+", help="English texts, a paragraph a line")
    parser.add_argument("--model", default="spacy_mwe", help="for the library calls")
    parser.add_argument("--corpus", type=Path, help="an English cupt file; also time the commands")
    parser.add_argument("--quick", action="store_true", help="one round, on less text")
    args = parser.parse_args()
    words, rounds = (20_000, 1) if args.quick else (48_000, 3)
    first = args.texts[0]
    print_rows([("Interface", "Result"), ("---", "---")])
    with tempfile.TemporaryDirectory() as folder:
        # Commands go first, since a child's peak memory starts from its parent's.
        if args.corpus:
            print_rows(commands(Text(first).lines, args.corpus, Path(folder)))
        print_rows(start_up(Text(first), args.model, Path(folder), rounds))
    print()
    texts = list(map(Text, args.texts))
    print_rows([("Against the peer", *(t.name for t in texts)), ["---"] * (len(texts) + 1)])
    columns = [list(throughput(text, args.model, words, rounds)) for text in texts]
    print_rows((row[0][0], *(cell for _, cell in row)) for row in zip(*columns, strict=True))


if __name__ == "__main__":
    main()
