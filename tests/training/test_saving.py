"""Replacing a pipeline or a converted corpus loses none of the user's files."""

import shutil

import pytest
import spacy
from helpers import SAMPLE, fails, run, write
from spacy.tokens import DocBin

from spacy_mwe.training.package import save_pipeline

TRAIN = SAMPLE / "train.cupt"
NOTES = ["notes.txt", "vocab/notes.txt", "parser/old/.hidden", "mwe_selector/a.tsv", "mine/cfg"]


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def model(sample_model, tmp_path):
    folder = shutil.copytree(sample_model[0], tmp_path / "model")
    for name in NOTES:
        (folder / name).parent.mkdir(exist_ok=True)
        write(folder / name, name)
    return folder


@pytest.mark.parametrize("command", ["train", "extend"])
def test_files_inside_the_old_pipeline_stay(model, tmp_path, command):
    options = {
        "train": [TRAIN, "--lang", "en", "--words", 1000],
        "extend": [model, "--patterns", write(tmp_path / "list.txt", "calm down\n")],
    }
    assert run(command, *options[command], "-o", model).exit_code == 0
    assert [(model / name).read_text() for name in NOTES] == NOTES
    assert "mwe_selector" in spacy.load(model).pipe_names


def test_the_old_pipelines_own_files_go(model, tmp_path):
    for folder in (model, tmp_path / "fresh"):
        save_pipeline(spacy.blank("en"), folder)
    assert files(model) == files(tmp_path / "fresh") | set(NOTES)


@pytest.mark.parametrize("meta", ['{"title": "My notes"}', "[1]", "not JSON"])
def test_a_folder_with_another_meta_json_is_no_pipeline(tmp_path, meta):
    write(tmp_path / "meta.json", meta)
    assert "would be lost" in fails("train", TRAIN, "--lang", "en", "-o", tmp_path)


def test_convert_replaces_only_its_own_files(tmp_path):
    (tmp_path / "deep").mkdir()
    write(tmp_path / "deep" / "notes.txt", "mine")
    for _ in range(2):
        assert run("convert", TRAIN, "-o", tmp_path).exit_code == 0
    assert (tmp_path / "deep" / "notes.txt").read_text() == "mine"
    DocBin(docs=[spacy.blank("en")("My own corpus")]).to_disk(tmp_path / "dev.spacy")
    assert "dev.spacy: was not written by `convert`" in fails("convert", TRAIN, "-o", tmp_path)
