"""`spacy-mwe extend`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import load_pipeline


def extend(
    model: Annotated[str, Argument(help="A pipeline with lemmas and a parse.")],
    output: Annotated[Path, Option("--output", "-o", help="Folder for the extended pipeline.")],
    counts: Annotated[Path | None, Option(help="Saved counts, for mwe_association.")] = None,
    patterns: Annotated[Path | None, Option(help="A list of expressions, for mwe_ruler.")] = None,
    min_count: Annotated[int, Option(min=1, help="Carry pairs seen at least this often.")] = 1,
    max_pairs: Annotated[int | None, Option(min=1, help="Carry only the most frequent.")] = None,
    weights: Annotated[Path | None, Option(help="Refitted ranking weights.")] = None,
) -> None:
    """Save a pipeline with association scores and a list of expressions added."""
    from spacy_mwe.training.package import check_model_folder, save_pipeline

    if counts is None and patterns is None:
        raise InputError("nothing to add: give --counts, --patterns or both")
    check_model_folder(output)
    nlp = load_pipeline(model)

    def component(name: str) -> Any:
        return nlp.get_pipe(name) if nlp.has_pipe(name) else nlp.add_pipe(name)

    if counts:
        scorer = component("mwe_association")
        scorer.load_counts(counts, min_count=min_count, max_pairs=max_pairs, weights=weights)
    if patterns:
        component("mwe_ruler").load_patterns(patterns)
    nlp("A trial run shows whether the pipeline has what the new components need.")
    save_pipeline(nlp, output)
    echo(f"Saved to {output}: {', '.join(nlp.pipe_names)}", err=True)
