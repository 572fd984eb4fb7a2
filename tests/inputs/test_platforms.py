"""Windows, full disks, and files whose time stamps say nothing."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from helpers import SAMPLE, fails, write

from spacy_mwe.jobs import run
from spacy_mwe.jobs.loader import Loader
from spacy_mwe.pipelines import load_finder


def test_redirected_output_is_utf8():
    command = [sys.executable, "-m", "spacy_mwe", "tag", "--text", "Łucja made a décision."]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*command, "--format", "jsonl"], capture_output=True, env=environment)
    assert "Łucja made a décision." in result.stdout.decode()


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    monkeypatch.setattr(run, "sys", SimpleNamespace(platform="win32"))
    with run._local(100) as workers:
        assert workers.threads() == 61


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["count", "discover"])
def test_a_full_disk_under_parquet(tmp_path, command):
    (tmp_path / "x.parquet").symlink_to("/dev/full")
    assert "No space left" in fails(command, SAMPLE / "test.cupt", "-o", tmp_path / "x.parquet")


@pytest.mark.parametrize("name", ["list.txt", "model/mwe_ruler/state.msgpack"])
def test_resuming_notices_an_edit_that_keeps_the_time_stamp(tmp_path, name):
    (tmp_path / "model" / "mwe_ruler").mkdir(parents=True)
    write(tmp_path / "model" / "config.cfg", "")
    path = write(tmp_path / name, "give up")

    def key():
        return run._checksum(Loader.of(load_finder, str(tmp_path / "model"), tmp_path / "list.txt"))

    before, status = key(), path.stat()
    assert key() == before
    os.utime(write(path, "give in"), ns=(status.st_atime_ns, status.st_mtime_ns))
    assert key() != before
