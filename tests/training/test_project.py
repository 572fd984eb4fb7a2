"""project.yml, from a download on the loopback interface to a wheel that loads by name."""

import functools
import http.server
import json
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace

import pytest
import spacy
from helpers import ROOT, SAMPLE, found, write
from weasel.util import load_project_config

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.save import write_corpus
from spacy_mwe.corpus.write import write_parsemetsv
from spacy_mwe.embedded import embedded_path
from spacy_mwe.evaluate.parseme import evaluate

AS_ON_WINDOWS = (
    "import weasel.util.commands as c, spacy.cli as s; c.is_windows = True; s.setup_cli()"
)


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    for name in ("configs", "scripts", "spacy_mwe/training"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "project.yml", folder)
    return folder


@pytest.fixture
def url(tmp_path):
    served = shutil.copytree(SAMPLE, tmp_path / "served" / "1.1" / "EN")
    (served / "dev.cupt").unlink()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def python(*args, **environment):
    environment = {**os.environ, "NO_PROXY": "127.0.0.1", "PYTHONSAFEPATH": "1", **environment}
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, env=environment)


def test_from_download_to_wheel_with_commands_split_as_on_windows(project, url, tmp_path):
    variables = ["--vars.url", url, "--vars.edition", "1.1", "--vars.words", "20000"]
    variables += ["--vars.licence", "CC BY 4.0"]
    fetched = python("-m", "spacy", "project", "assets", project, *variables)
    assert "Download failed" in fetched.stdout, fetched.stdout + fetched.stderr
    result = python("-c", AS_ON_WINDOWS, "project", "run", "all", project, *variables)
    assert result.returncode == 0, result.stdout + result.stderr
    scores = json.loads((project / "metrics/EN_mwe_sm/scores.json").read_text())
    assert scores["mwe"]["f"] > 0.5 and "unseen" in scores

    with zipfile.ZipFile(next(project.glob("packages/EN_mwe_sm/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    metadata = next((tmp_path / "site").glob("*.dist-info/METADATA")).read_text()
    assert "Requires-Dist: spacy-mwe>=" in metadata and "CC BY 4.0" in metadata
    code = "import spacy; print(spacy.load('en_mwe_sm')('They took a walk.')._.mwes[0].lemma)"
    assert python("-c", code, PYTHONPATH=str(tmp_path / "site")).stdout == "take a walk\n"


def test_a_base_needs_no_syntax_and_trains_no_network(project, monkeypatch):
    (project / "my").mkdir()
    with open(project / "my/train.parsemetsv", "w", encoding="utf-8") as file:
        write_parsemetsv(read_corpus(SAMPLE / "train.cupt"), file)
    monkeypatch.chdir(project)
    variables = {"vars.train": "my", "vars.base": "spacy_mwe"}
    for command in load_project_config(project, overrides=variables)["commands"]:
        if command["name"] in ("convert", "train"):
            monkeypatch.setattr(sys, "argv", shlex.split(command["script"][0])[2:])
            runpy.run_path(sys.argv[0], run_name="__main__")
            assert (project / command["outputs"][0]).exists()
    assert spacy.load(project / "training/EN_mwe_sm").pipe_names[-1] == "mwe_corrector"


def test_an_embedded_pipeline_is_rebuilt_for_a_language_in_capitals(project, monkeypatch):
    write(project / "configs/recipes/en.toml", 'base = "spacy_mwe"\ntrain = "dev.cupt"\n')
    monkeypatch.chdir(project)

    def rebuild(lang):
        variables = {"vars.lang": lang, "vars.data": SAMPLE.as_posix()}
        config = load_project_config(project, overrides=variables)
        (command,) = (each for each in config["commands"] if each["name"] == "train-embedded")
        monkeypatch.setattr(sys, "argv", shlex.split(command["script"][0])[2:])
        runpy.run_path(sys.argv[0], run_name="__main__")

    rebuild("EN")
    assert "mwe_corrector" in spacy.load(project / "spacy_mwe/models/en_mwe_sm").pipe_names
    with pytest.raises(SystemExit, match="must be one of en, de"):
        rebuild("HR")


@pytest.mark.parametrize("value", ["", "My files/a b.cupt", "C:/Users/Ann O'Neil/train.cupt"])
def test_every_command_gets_the_same_arguments_on_windows(project, value):
    unquote = runpy.run_path(ROOT / "scripts" / "unquote.py")["unquote"]
    variables = load_project_config(project)["vars"]
    texts = {f"vars.{name}": value for name, old in variables.items() if isinstance(old, str)}
    for command in load_project_config(project, overrides=texts)["commands"]:
        for line in command["script"]:
            words = shlex.split(line, posix=False)
            words = list(map(unquote, words)) if words[1] == "scripts/unquote.py" else words
            assert words == shlex.split(line), command["name"]
            assert command["name"] != "convert" or words[words.index("--train") + 1] == value


def test_an_edition_with_only_a_blind_test_file(project, url, tmp_path, sample_model):
    served = tmp_path / "served" / "1.1" / "EN"
    test = list(read_corpus(served / "test.cupt"))
    write_corpus((replace(s, mwes=None) for s in test), served / "test.blind.cupt")
    (served / "test.cupt").unlink()
    variables = ["--vars.url", url, "--vars.edition", "1.1"]
    python("-m", "spacy", "project", "assets", project, *variables)
    shutil.copytree(sample_model[0], project / "training/EN_mwe_sm")
    result = python("-m", "spacy", "project", "run", "evaluate", project, *variables)
    assert "test.blind.cupt is blind" in result.stdout, result.stdout + result.stderr
    predicted = read_corpus(project / "metrics/EN_mwe_sm/test.system.cupt")
    assert evaluate(test, predicted)["mwe"]["f"] > 0.5


def test_a_failed_download_stops_the_first_step(project, url):
    variables = ["--vars.url", url, "--vars.edition", "1.1", "--vars.lang", "HR"]
    fetched = python("-m", "spacy", "project", "assets", project, *variables)
    assert "Download failed" in fetched.stdout, fetched.stdout + fetched.stderr
    result = python("-m", "spacy", "project", "run", "all", project, *variables)
    assert result.returncode != 0
    assert "holds no train.cupt" in result.stdout + result.stderr


def test_distilling_carries_over_the_teachers_expressions_but_no_test_sentence(project, tmp_path):
    shutil.copytree(SAMPLE, project / "assets/sample/EN")
    people = ("She", "The pilot", "My uncle", "Nobody", "The old judge", "Our cook", "He", "They")
    lines = [f"{who} calmed the {what} down." for who in people for what in ("dog", "crowd")]
    test = next(read_corpus(SAMPLE / "test.cupt"))
    text = write(tmp_path / "text.txt", "\n\n".join([*lines, " ".join(test.forms)]))
    variables = [
        "--vars.teacher",
        embedded_path("en"),
        "--vars.text",
        text,
        "--vars.words",
        "120000",
    ]
    for step in ("label", "train-student"):
        result = python("-m", "spacy", "project", "run", step, project, *variables)
        assert result.returncode == 0, result.stdout + result.stderr
    assert "16 sentences labelled by a teacher" in result.stdout
    assert "calm" not in (SAMPLE / "train.cupt").read_text(encoding="utf-8")
    nlp = spacy.load(project / "training/EN_mwe_sm")
    index = nlp.get_pipe("mwe_selector").lexicon.index
    assert {"calm", "down"} in [set(index[number].keys) for number in range(len(index))]
    assert found(nlp("The baker calmed the horse down.")) == ["calmed down"]
