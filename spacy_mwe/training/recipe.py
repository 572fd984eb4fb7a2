"""A recipe: all that decides what a pipeline learns. docs/recipes.md describes its file."""

import glob
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from thinc.api import Config

from spacy_mwe.embedded import EMBEDDED
from spacy_mwe.errors import InputError
from spacy_mwe.files import read_lines
from spacy_mwe.identify.labels import check_scheme
from spacy_mwe.pipelines import check_exists, pipeline_language
from spacy_mwe.training.config import load_config

_BESIDE = ("./", "../")
# The settings that say how a network is trained, which a `base` makes needless.
_OF_THE_NETWORK = """treebank related silver text selector syntax_model teacher scheme transformer
config overrides words treebank_words held_out restyled lemma_text separable_verbs association"""


def _locate(name: Any, info: ValidationInfo) -> Any:
    """In a recipe file, `./` and `../` start from that file, and other paths from the data."""
    if not (info.context and isinstance(name, str)):
        return name
    return info.context["beside" if name.startswith(_BESIDE) else "data"] / name


def _locate_pipeline(name: str, info: ValidationInfo) -> str:
    """A bare name is an installed pipeline."""
    return (
        name if name.isidentifier() or name.startswith(f"{EMBEDDED}:") else str(_locate(name, info))
    )


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Location = Annotated[Path, BeforeValidator(_locate)]
Locations = Annotated[list[Location], BeforeValidator(_as_list)]
PipelineName = Annotated[str, AfterValidator(_locate_pipeline)]


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(_Settings):
    """Files of one kind, and how to read them. A path alone stands for a source without options."""

    path: Locations
    reader: str | None = None
    lang: str = ""  # In a recipe for several languages.
    words: PositiveInt | None = None
    uses: PositiveInt | None = None
    favour: Locations = []
    words_only: bool = False
    drop: list[Literal["lemma", "upos", "xpos", "feats"]] = []
    relations: dict[str, str] = {}
    lowercase: bool = False
    categories: dict[str, str] = {}
    guideline: str = ""
    # For the selector: false if the sentences were picked, so that they calibrate no score.
    random: bool = True
    # For a test set: its name in the pipeline's metadata, and whether it is scored at all.
    name: str = ""
    score: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str | Path) else value

    @property
    def files(self) -> list[Path]:
        return expand(self.path)


Sources = Annotated[list[Source], BeforeValidator(_as_list)]


class AssociationSettings(_Settings):
    """The corpus whose counts the pipeline carries, and how many pairs of them."""

    corpus: Sources
    min_count: PositiveInt = 1
    max_pairs: PositiveInt | None = None


class HeldOutSettings(_Settings):
    """The sentences that the network never learns, so that the selector can be fitted on them."""

    gold: PositiveInt
    silver: NonNegativeInt = 0


class Conventions(_Settings):
    """What makes treebanks of different makers agree. It holds for every source."""

    features: list[str] | None = None
    relations: dict[str, str] = {}
    universal_tags: bool = False
    spelt_lemmas: bool = False
    table_lemmas: bool = False


class Recipe(_Settings):
    """The data, the settings and the metadata of one pipeline."""

    lang: str
    train: Sources
    dev: Sources = []
    test: Sources = []
    treebank: Sources = []
    related: Sources = []
    silver: Sources = []
    text: Sources = []
    selector: Sources = []
    dictionary: Locations = []
    base: PipelineName | None = None
    # With a base that finds MWEs: the categories of its finds that the corpus has judged.
    marked: Annotated[list[str], BeforeValidator(_as_list)] = []
    conventions: Conventions = Conventions()
    syntax_model: PipelineName | None = None
    teacher: PipelineName | None = None
    scheme: str = "marks"
    transformer: str | None = None
    config: Location | None = None
    overrides: dict[str, Any] = {}
    words: NonNegativeInt = 0
    treebank_words: NonNegativeInt | None = None
    # More would drown out a small corpus, which is the kind that gains from them.
    related_sentences: NonNegativeInt = 900
    keep_dev_out: bool = False
    held_out: HeldOutSettings | None = None
    restyled: Annotated[float, Field(ge=0, le=1)] = 0
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    lemma_text: Sources = []
    separable_verbs: bool = False
    association: AssociationSettings | None = None
    meta: dict[str, Any] = {}
    # The folder that the file's paths start from. The command line gives it, and no file does.
    data: Path = Path()

    @model_validator(mode="before")
    @classmethod
    def _with_language_of_base(cls, settings: dict[str, Any], info: ValidationInfo) -> Any:
        if isinstance(base := settings.get("base"), str) and "lang" not in settings:
            check_exists(base := _locate_pipeline(base, info))
            return {**settings, "lang": pipeline_language(base)}
        return settings

    @cached_property
    def spacy_config(self) -> Config:
        return load_config(self.lang, self.config, self.transformer, **self.overrides)

    @property
    def files(self) -> list[Path]:
        """All the files of data that the recipe names."""
        roles = [self.train, self.dev, self.test, self.treebank, self.related, self.silver]
        roles += [self.text, self.selector, self.lemma_text]
        roles += [self.association.corpus] if self.association else []
        paths = [
            path for sources in roles for source in sources for path in source.path + source.favour
        ]
        return expand(paths + self.dictionary)

    def changed(self, **settings: Any) -> "Recipe":
        return make_recipe(**{**_given(self), **settings})


def make_recipe(**settings: Any) -> Recipe:
    """A recipe from Python values or options."""
    return _validate(settings, None, None)


def recipe_from(file: Path | None, data: Path, **options: Any) -> Recipe:
    """The recipe of the options that were given, over that of the file if there is one."""
    given = {
        name: value
        for name, value in options.items()
        if value is not False and value not in (None, "", [])
    }
    if file:
        return read_recipe(file, data).changed(**given)
    if "train" not in given or given.keys().isdisjoint({"lang", "base"}):
        raise InputError("give a corpus and --lang or --base, or else --recipe")
    return make_recipe(**given)


def read_recipe(path: Path, data: Path = Path(), _chain: tuple[Path, ...] = ()) -> Recipe:
    """The recipe in a TOML file, for the corpora in the folder `data`."""
    if path.resolve() in _chain:
        raise InputError("extends itself", path)
    try:
        settings = tomllib.loads("".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not a TOML file: {error}", path) from None
    if "data" in settings:
        raise InputError("data: the folder of the corpora is given as --data", path)
    if base := settings.pop("extends", None):
        inherited = read_recipe(path.parent / str(base), data, (*_chain, path.resolve()))
        settings = _given(inherited) | settings
    context = {"beside": path.absolute().parent, "data": data.absolute()}
    return _validate({**settings, "data": data}, context, path)


def expand(paths: list[Path]) -> list[Path]:
    """The paths, with each pattern such as `*.txt` replaced by its files."""
    found = []
    for path in paths:
        pattern = glob.escape(str(path)).replace("[*]", "*")
        found += sorted(map(Path, glob.glob(pattern))) or [path]
    return found


def _given(recipe: Recipe) -> dict[str, Any]:
    return {name: getattr(recipe, name) for name in recipe.model_fields_set}


def _validate(settings: dict[str, Any], context: Any, path: Path | None) -> Recipe:
    try:
        recipe = Recipe.model_validate(settings, context=context)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        cause = "no such setting" if first["type"] == "extra_forbidden" else first["msg"].lower()
        cause = str(first["ctx"]["error"]) if first["type"] == "value_error" else cause
        raise InputError(f"{place}: {cause}" if place else cause, path) from None
    check_scheme(recipe.scheme)
    if not recipe.train:
        raise InputError("train: names no corpus", path)
    if recipe.marked and not recipe.base:
        raise InputError("marked: is for correcting a base that finds MWEs", path)
    for name in _OF_THE_NETWORK.split() if recipe.base else ():
        if (value := getattr(recipe, name)) and value != Recipe.model_fields[name].default:
            raise InputError(f"{name}: has no use with a base, whose network stays as it is", path)
    if recipe.text and not recipe.teacher:
        raise InputError("text: needs a teacher to label it", path)
    for name in ("restyled", "lemma_text"):
        if getattr(recipe, name) and (recipe.transformer or not recipe.held_out):
            raise InputError(f"{name}: is for a small pipeline with held_out", path)
    if recipe.held_out and not (recipe.dev and recipe.keep_dev_out):
        raise InputError("held_out: needs dev, and keep_dev_out = true", path)
    return recipe
