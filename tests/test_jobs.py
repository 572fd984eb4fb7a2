import os
import signal
from functools import partial
from itertools import islice

import pytest
import spacy
from helpers import write
from trees import clause, conllu, idiom_corpus
from typer.testing import CliRunner

from spacy_mwe import InputError
from spacy_mwe.association import counting
from spacy_mwe.cli import app
from spacy_mwe.corpus import shards
from spacy_mwe.jobs.run import Shard, batches, resume_folder, run_shards
from spacy_mwe.tagging import sharded

SHARDS = [Shard("input", 1, number) for number in range(8)]
done = []


def label(prefix, shard):
    done.append(shard.content)
    return f"{prefix}{shard.content}".encode()


def test_a_resumed_run_redoes_only_what_is_missing_or_changed(tmp_path):
    work = partial(label, "a")
    with pytest.raises(KeyboardInterrupt), resume_folder(tmp_path / "out") as folder:
        list(islice(run_shards(work, SHARDS, folder=folder), 5))
        raise KeyboardInterrupt
    done.clear()
    with resume_folder(tmp_path / "out") as folder:
        results = list(run_shards(work, [Shard("input", 1, 99), *SHARDS[1:]], folder=folder))
        assert results == [b"a99", *(b"a%d" % number for number in range(1, 8))]
        assert done == [99, 5, 6, 7]
        assert list(run_shards(partial(label, "b"), SHARDS[:2], folder=folder)) == [b"b0", b"b1"]
    assert not list(tmp_path.iterdir())


@pytest.fixture
def count(tmp_path, monkeypatch):
    """Runs `count` on one file of some twenty shards, and gives the result and what it saved."""
    monkeypatch.setattr(shards, "BLOCK_BYTES", 2500)
    corpus = write(tmp_path / "corpus.conllu", conllu(*idiom_corpus()[0]))
    output = tmp_path / "counts.parquet"

    def run(*options):
        output.unlink(missing_ok=True)
        result = CliRunner().invoke(app, ["count", str(corpus), "-o", str(output), *options])
        return result, output.read_bytes() if output.exists() else None

    return run


def midway(monkeypatch, action):
    """Calls `action` when the tenth shard is cut."""

    def cut(files):
        for number, shard in enumerate(shards.cut_shards(files)):
            if number == 10:
                action()
            yield shard

    monkeypatch.setattr(counting, "cut_shards", cut)


def test_processes_finish_an_interrupted_run_as_one_would(count, tmp_path, monkeypatch):
    _, serial = count()
    with monkeypatch.context() as patch:
        midway(patch, partial(signal.raise_signal, signal.SIGINT))
        # A shell starts background jobs with this signal ignored.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        result, saved = count()
        signal.signal(signal.SIGINT, inherited)
    assert result.exit_code != 0 and saved is None
    assert len(list((tmp_path / ".counts.parquet.parts").iterdir())) >= 8
    result, saved = count("--jobs", "2")
    assert "Resuming" in result.stderr and saved == serial


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as cluster:
        yield cluster


def test_a_dask_run_that_loses_a_worker_equals_the_serial_run(
    count, cluster, tmp_path, monkeypatch
):
    _, serial = count()
    victim = cluster.workers[0].pid
    with monkeypatch.context() as patch:
        midway(patch, partial(os.kill, victim, signal.SIGKILL))
        result, saved = count("--scheduler", cluster.scheduler_address)
    assert saved == serial, result.stderr
    assert cluster.workers[0].pid != victim
    write(tmp_path / "corpus.conllu", "oops\n")
    result, _ = count("--scheduler", cluster.scheduler_address)
    assert "corpus.conllu:1: not a CoNLL-U row" in result.stderr


@pytest.fixture
def tag(tmp_path, monkeypatch):
    """Runs `tag` on a corpus and a text of several shards each, and gives the output."""
    monkeypatch.setattr(sharded, "TEXT_SHARD_CHARS", 60)
    nlp = spacy.blank("en")
    # Enough of a parse for the ruler, without a trained model.
    rules = nlp.add_pipe("attribute_ruler")
    rules.add([[{}]], {"LEMMA": "word", "DEP": "ROOT", "POS": "X"})
    rules.add([[{"LOWER": "kick"}]], {"LEMMA": "kick", "POS": "VERB"})
    rules.add(
        [[{"LOWER": "pail"}]], {"LEMMA": "pail", "POS": "NOUN", "DEP": "obj", "HEAD": 2**64 - 1}
    )
    nlp.add_pipe("mwe_ruler").add_patterns(["kick pail"])
    nlp.to_disk(tmp_path / "model")
    corpus = write(tmp_path / "a.conllu", conllu(*[clause("kick", "pail", "")] * 10))
    text = write(tmp_path / "b.txt", "".join(f"{n} men kick pail today.\n\n" for n in range(10)))

    def run(*options):
        arguments = ["tag", corpus, text, "--model", tmp_path / "model", *options]
        result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


@pytest.mark.parametrize("format", ["table", "csv", "jsonl", "cupt", "parsemetsv"])
def test_tagging_in_shards_writes_what_streaming_does(tag, tmp_path, format):
    streamed = tag("--format", format)
    tag("--format", format, "-o", tmp_path / "out")
    assert (tmp_path / "out").read_text() == streamed
    assert streamed.count("MWE") >= 20


def test_tagging_in_processes_and_on_dask(tag, cluster):
    assert tag("--jobs", 2) == tag("--scheduler", cluster.scheduler_address) == tag()


def test_a_scheduler_address_that_makes_no_sense():
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="no Dask scheduler"):
        list(run_shards(partial(label, "a"), SHARDS, scheduler="nonsense://"))


def test_batches_just_reach_the_limit():
    assert list(batches(["ab", "c", "def", "g"], len, 3)) == [
        (["ab", "c"], 3),
        (["def"], 3),
        (["g"], 1),
    ]
