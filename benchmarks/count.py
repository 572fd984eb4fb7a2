"""Time `spacy-mwe count`, start to finish, beside a conllu loop that counts verbs' objects.

Usage: python benchmarks/count.py CORPUS.conllu.gz...
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path


def conllu_loop(paths: list[str]) -> None:
    """What one would write by hand. It gathers no evidence and no examples."""
    import gzip

    import conllu

    pairs: Counter[tuple[str, str]] = Counter()
    for path in paths:
        with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="utf-8") as file:
            for sentence in conllu.parse_incr(file):
                words = [word for word in sentence if isinstance(word["id"], int)]
                for word in words:
                    if word["upos"] == "NOUN" and word["deprel"] in ("obj", "nsubj:pass"):
                        verb = words[word["head"] - 1]
                        if verb["upos"] in ("VERB", "AUX"):
                            pairs[verb["lemma"], word["lemma"]] += 1
    print(f"{pairs.total():,} pairs", file=sys.stderr)


def run(name: str, *arguments: str) -> tuple[float, float]:
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen([sys.executable, *arguments]).pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{name} failed")
    cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000
    print(f"{name:16} {seconds:6.1f} s {cpu:6.1f} CPU s {megabytes:6.0f} MB", flush=True)
    return seconds, cpu


def main(paths: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        count = ["-m", "spacy_mwe", "count", "-o", str(Path(folder) / "counts.parquet")]
        once = run("count", *count, *paths)
        objects = run("count, objects", *count, "--relation", "obj", *paths)
    loop = run("conllu loop", __file__, "--loop", *paths)
    for clock, every, one, theirs in zip(("wall", "CPU"), once, objects, loop, strict=True):
        print(f"{clock}: {theirs / every:.1f}x the loop, and {theirs / one:.1f}x for objects only")


if __name__ == "__main__":
    if sys.argv[1] == "--loop":
        conllu_loop(sys.argv[2:])
    else:
        main(sys.argv[1:])
