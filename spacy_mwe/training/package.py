"""Saving a pipeline, and making a wheel of it."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version as installed_version
from pathlib import Path

import srsly
from packaging.version import InvalidVersion, Version
from spacy.cli.package import package
from spacy.language import Language

from spacy_mwe.errors import InputError
from spacy_mwe.files import replacing
from spacy_mwe.network.storage import save_compactly

# The files that spaCy's components and ours write in their folders. Any other file is the user's.
_COMPONENT_FILES = {
    *("cfg", "model", "moves", "trees", "patterns", "patterns.jsonl", "state.msgpack"),
    *("key2row", "lookups.bin", "strings.json", "vectors", "vectors.cfg"),
    *("pkuseg_model", "pkuseg_processors"),
}


def check_model_folder(folder: Path) -> None:
    """Refuse to replace anything but an earlier pipeline."""
    if folder.is_file():
        raise InputError("is a file; the pipeline needs a folder", folder)
    if not folder.exists():
        parent = next(parent for parent in folder.absolute().parents if parent.exists())
        if not parent.is_dir() or not os.access(parent, os.W_OK):
            raise InputError("is no folder that can be written to", parent)
    elif not _pipeline_parts(folder) and (other := min(folder.iterdir(), default=None)):
        cause = f"holds '{other.name}', which is no part of a pipeline and would be lost"
        raise InputError(f"{cause}; choose a new or empty folder", folder)


def save_pipeline(nlp: Language, folder: Path) -> None:
    """Replace the pipeline in `folder`, all at once. Other files stay, at any depth."""
    check_model_folder(folder)
    nlp.meta["requirements"] = _with_library(nlp.meta.get("requirements", []))
    with replacing(folder) as scratch:
        save_compactly(nlp, scratch)
        for path in _other_files(folder):
            if not (scratch / path).exists():
                (scratch / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(folder / path, scratch / path, follow_symlinks=False)


def _pipeline_parts(folder: Path) -> list[str]:
    """The files and folders at the top of the pipeline in `folder`; none if it holds none."""
    try:
        components = srsly.read_json(folder / "meta.json")["components"]
        return ["meta.json", "config.cfg", "tokenizer", "vocab", *components]
    except (ValueError, KeyError, TypeError):
        return []


def _other_files(folder: Path) -> Iterator[Path]:
    """The files and links in `folder`, relative to it, that are no part of its pipeline."""
    parts = _pipeline_parts(folder)
    for found in folder.rglob("*"):
        path = found.relative_to(folder)
        is_own = path.parts[0] in parts and path.name in (path.parts[0], *_COMPONENT_FILES)
        if not is_own and (found.is_symlink() or found.is_file()):
            yield path


def build_wheel(model_dir: Path, output_dir: Path, name: str, version: str, licence: str) -> Path:
    """Run `spacy package`, and return the wheel that it leaves in `output_dir`."""
    if not (model_dir / "meta.json").is_file():
        raise InputError("holds no pipeline", model_dir)
    meta = srsly.read_json(model_dir / "meta.json")
    name = (name or meta["name"]).removeprefix(f"{meta['lang']}_")
    if not re.fullmatch(r"[A-Za-z0-9]\w*", name, re.ASCII):
        raise InputError(f"model name '{name}' may hold only letters, digits and underscores")
    try:
        version = str(Version(version))
    except InvalidVersion:
        raise InputError(f"'{version}' is no version number such as 1.0.0") from None
    meta |= {"name": name, "version": version, "license": licence or meta.get("license", "")}
    meta["requirements"] = _with_library(meta.get("requirements", []))
    with tempfile.TemporaryDirectory() as scratch:
        srsly.write_json(Path(scratch) / "meta.json", meta)
        with contextlib.redirect_stdout(io.StringIO()):
            package(model_dir, Path(scratch), Path(scratch) / "meta.json", create_sdist=False)
        source = Path(scratch) / f"{meta['lang']}_{name}-{version}"
        # spaCy would build in a new environment, which needs the network.
        command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", str(source)]
        built = subprocess.run(command, capture_output=True, text=True, check=False)
        if built.returncode:
            raise InputError(f"the wheel could not be built:\n{built.stdout}{built.stderr}")
        wheel = next((source / "dist").glob("*.whl"))
        with replacing(output_dir / wheel.name) as target:
            shutil.copyfile(wheel, target)
    return output_dir / wheel.name


def _with_library(requirements: list[str]) -> list[str]:
    """No upper bound: later releases open what this one stored."""
    others = [line for line in requirements if not re.match(r"spacy[-_]mwe\b", line)]
    return [f"spacy-mwe>={installed_version('spacy-mwe')}", *others]
