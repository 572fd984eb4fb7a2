"""Time each interface beside its peer, and print the speed table of docs/results.md.

The peer is en_core_web_sm without NER. Library calls are timed in CPU seconds, commands by the
clock from start to finish. Every figure is a ratio, since seconds say more about the machine.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import islice, product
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
ROUNDS = 3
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
            batch = list(pipe.pipe(batch, batch_size=nlp.batch_size))
            seconds[name] += time.process_time() - start
        docs += batch
    return seconds, docs


def library(paragraphs):
    """Each timing gets text of its own, so that no cache has seen it."""
    ours, other = spacy.load("spacy_mwe"), peer()

    def take(count):
        return list(islice(paragraphs, count))

    def sentences(count):
        return [text.split(". ")[0][:200] + "." for text in take(count)]

    def speed(run, make_texts):
        def ratio(texts):
            return cpu(lambda: run(other, texts)) / cpu(lambda: run(ours, texts))

        return f"{median(ratio(make_texts()) for _ in range(ROUNDS)):.1f}x the peer's speed"

    def piped(nlp, texts):
        return list(nlp.pipe(texts))

    speed(piped, lambda: take(50))
    yield (
        "`nlp(text)`, one sentence",
        speed(lambda nlp, texts: list(map(nlp, texts)), lambda: sentences(200)),
    )
    yield "`nlp.pipe`, tweet-sized texts", speed(piped, lambda: sentences(1000))
    yield "`nlp.pipe`, paragraphs", speed(piped, lambda: take(1000))
    yield "`nlp.pipe`, a book as one Doc", speed(piped, lambda: ["\n\n".join(take(1000))])

    shares = []
    for _ in range(ROUNDS):
        seconds, docs = by_component(ours, take(2000))
        total = sum(seconds.values())
        shares.append(sum(seconds[name] for name in OURS) / total)
    share = median(shares)
    yield "Decoder, selector and association", f"{share:.0%} of the pipeline's time"
    yield "Reading `Doc._.mwes`", f"adds {cpu(lambda: [doc._.mwes for doc in docs]) / total:.0%}"

    words = {
        pos: {t.lemma_ for d in docs for t in d if t.pos_ == pos and t.is_alpha}
        for pos in ("VERB", "NOUN")
    }
    verbs, nouns = (sorted(words[pos], key=lambda word: (len(word), word)) for pos in words)
    entries = [
        f"{verb} the {noun}"
        for verb, noun in islice(product(verbs[:500], nouns[::10][:100]), 50_000)
    ]
    loading = cpu(lambda: other.add_pipe("mwe_ruler").add_patterns(entries))
    other.add_pipe("mwe")(other.make_doc("The first call loads the model."))
    seconds, _ = by_component(other, take(1000))
    guest, ruler = seconds.pop("mwe"), seconds.pop("mwe_ruler")
    yield '`add_pipe("mwe")` in the peer', f"adds {guest / sum(seconds.values()):.0%}"
    yield (
        f"`mwe_ruler` in the peer, {len(entries):,} entries",
        f"adds {ruler / sum(seconds.values()):.0%}",
    )
    yield "Loading those entries", f"{loading / cpu(peer):.1f}x the time to load the peer"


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="English text, a paragraph a line; 45,000 or more")
    parser.add_argument("--corpus", type=Path, help="an English cupt file; also time the commands")
    parser.add_argument("--skip", type=int, default=60_000, help="paragraphs to skip")
    args = parser.parse_args()
    paragraphs = (line.strip() for line in islice(read_lines(args.text), args.skip, None))
    print("| Interface | Result |\n| --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        # Commands go first, since a child's peak memory starts from its parent's.
        first = commands(paragraphs, args.corpus, Path(folder)) if args.corpus else ()
        for rows in (first, library(paragraphs)):
            for name, result in rows:
                print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
