"""Whatever stops a command, earlier output stays whole and nothing half-written looks finished."""

import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from helpers import write

from spacy_mwe import InputError, files
from spacy_mwe.corpus import read

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
TEXT = "She made a quick decision and gave the plan up.\n\n"


def visible(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name[0] != "."}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run(tmp_path, stop):
    output = write(tmp_path / "out.jsonl", "earlier")
    command = [sys.executable, "-m", "spacy_mwe", "tag", "-o", output]
    # A background job inherits Ctrl-C as ignored, and would wait for input for ever.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stderr=pipe, preexec_fn=heed) as process:
        process.stdin.write(TEXT.encode() * 100)
        process.stdin.flush()
        while not list(tmp_path.glob(".unfinished-*/out.jsonl")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(stop)
        assert process.wait() != 0
        assert b"Traceback" not in process.stderr.read()
    assert visible(tmp_path) == {"out.jsonl": "earlier"}


def test_a_full_disk(tmp_path):
    def limit_file_size():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    output = write(tmp_path / "out.jsonl", "earlier")
    result = subprocess.run(
        [sys.executable, "-B", "-m", "spacy_mwe", "tag", "--text", TEXT * 20, "-o", output],
        capture_output=True,
        text=True,
        preexec_fn=limit_file_size,
    )
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ") and result.stderr.count("\n") == 1
    assert visible(tmp_path) == {"out.jsonl": "earlier"}


def test_a_folder_is_replaced_only_on_success(tmp_path):
    (tmp_path / "model").mkdir()
    write(tmp_path / "model" / "a", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "model") as scratch:
        scratch.mkdir()
        raise KeyboardInterrupt
    assert visible(tmp_path / "model") == {"a": "old"}
    with files.replacing(tmp_path / "model") as scratch:
        scratch.mkdir()
        write(scratch / "b", "new")
    assert visible(tmp_path / "model") == {"b": "new"}


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_CHARS", 50)
    monkeypatch.setattr("spacy_mwe.corpus.rows.MAX_SENTENCE_LINES", 5)
    with pytest.raises(InputError, match="a.txt:2: line of over 50"):
        list(files.read_lines(write(tmp_path / "a.txt", "short\n" + "x" * 60)))
    rows = "".join(f"{i}\tword\t_\t_\n" for i in range(1, 9))
    with pytest.raises(InputError, match="a.parsemetsv:1: sentence of over 5 lines"):
        list(read.read_corpus(write(tmp_path / "a.parsemetsv", rows)))
