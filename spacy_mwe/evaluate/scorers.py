"""The scorers that `spacy train` and `spacy evaluate` show."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Token
from spacy.training import Example
from spacy.util import registry

from spacy_mwe.corpus.docs import annotations_of
from spacy_mwe.corpus.sentence import Annotation
from spacy_mwe.doc.mwe import SPANS_KEY
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.parseme import Evaluation
from spacy_mwe.identify.labels import split_label


def score_mwes(
    examples: Iterable[Example], need_gold: bool = True, **options: Any
) -> dict[str, Any]:
    """PARSEME scores on the reference's words. References without MWE annotation are skipped."""
    examples = list(examples)
    annotated = [example for example in examples if SPANS_KEY in example.reference.spans]
    if not annotated and not need_gold:
        return {"mwe_p": None, "mwe_r": None, "mwe_f": None}
    if examples and not annotated:
        raise InputError(
            f"no reference Doc has gold MWEs in spans['{SPANS_KEY}']; make the data with "
            "`spacy-mwe convert`, and keep gold_preproc=false and max_length=0"
        )
    evaluation = Evaluation()
    for example in annotated:
        if notes_of(example.reference).get("mwe_surface"):  # A second copy of its sentences.
            continue
        to_reference = example.alignment.x2y
        predicted = [
            Annotation(tuple(sorted({int(j) for i in indices for j in to_reference[i]})), category)
            for indices, category, _ in annotations_of(example.predicted)
        ]
        evaluation.add(annotations_of(example.reference), [m for m in predicted if m.indices], None)
    scores = evaluation.to_dict()

    def prf(score: dict[str, float]) -> dict[str, float]:
        return {key: score[key] for key in "prf"}

    per_type = {name: prf(both["mwe"]) for name, both in scores["categories"].items()}
    # `spacy evaluate` prints only the scores that it knows, so ours also pose as span scores:
    # under `--spans-key mwes`, and under the default key unless a span categorizer needs it.
    has_spancat = any("sc" in example.reference.spans for example in examples)
    names = ["mwe", f"spans_{SPANS_KEY}", *([] if has_spancat else ["spans_sc"])]
    main = {**prf(scores["mwe"]), "per_type": per_type}
    return {
        **{f"{name}_{key}": value for name in names for key, value in main.items()},
        **{f"mwe_token_{key}": scores["token"][key] for key in "prf"},
        "mwe_per_shape": {name: prf(scores[name]) for name in evaluation.groups},
    }


def _plain(token: Token, attribute: str) -> str:
    return split_label(getattr(token, f"{attribute}_"))[0]


def score_tags(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """Tag accuracy, without the marks that the decoder has already removed from predictions."""
    return Scorer.score_token_attr(examples, "tag", getter=_plain, missing_values={""})


def score_parses(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """Attachment and sentence scores, without marks."""
    examples = list(examples)
    scores = Scorer.score_spans(
        examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START")
    )
    del scores["sents_per_type"]
    return scores | Scorer.score_deps(
        examples,
        "dep",
        getter=lambda token, attribute: _plain(token, attribute).lower(),
        ignore_labels=("p", "punct"),
        missing_values={""},
    )


@registry.scorers("spacy_mwe.mwe_scorer.v1")
def make_mwe_scorer(need_gold: bool = True) -> Callable[..., dict[str, Any]]:
    """Without `need_gold`, references that lack MWEs give no score, and no error."""
    return partial(score_mwes, need_gold=need_gold)


@registry.scorers("spacy_mwe.tagger_scorer.v1")
def make_tagger_scorer() -> Callable[..., dict[str, Any]]:
    return score_tags


@registry.scorers("spacy_mwe.parser_scorer.v1")
def make_parser_scorer() -> Callable[..., dict[str, Any]]:
    return score_parses
