"""The default ranking's weights, as a JSON file."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

from spacy_mwe.association.features import EVIDENCE_OF
from spacy_mwe.errors import InputError, check_version
from spacy_mwe.files import open_output, read_lines

WEIGHTS_VERSION = 2
DEFAULT_WEIGHTS = Path(__file__).with_name("weights.json")

# For each group of relations that are ranked alike, a weight for each kind of its evidence.
Weights = Mapping[str, Mapping[str, float]]


def load_weights(path: str | Path = DEFAULT_WEIGHTS) -> Weights:
    """A group that the file lacks gets the weights that we ship."""
    try:
        stored = json.loads("".join(read_lines(Path(path))))
        check_version(stored.get("version"), WEIGHTS_VERSION, "ranking weights", path)
        groups = stored["weights"] if stored["version"] > 1 else {"verb-noun": stored["weights"]}
        weights = {
            group: {name: float(weight) for name, weight in some.items()}
            for group, some in groups.items()
        }
        unknown = [
            n for group, some in weights.items() for n in some if n not in EVIDENCE_OF[group]
        ]
    except InputError:
        raise
    except (ValueError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"not ranking weights from --save-weights: {error!r}", path) from None
    if unknown:
        raise InputError(f"'{unknown[0]}' is no kind of evidence", path)
    if not all(math.isfinite(weight) for some in weights.values() for weight in some.values()):
        raise InputError("a weight is not a finite number", path)
    return weights if path == DEFAULT_WEIGHTS else {**load_weights(), **weights}


def save_weights(weights: Weights, path: str | Path, source: str) -> None:
    """`source` says what they were fitted on."""
    rounded = {
        group: {name: round(weight, 3) for name, weight in some.items()}
        for group, some in weights.items()
    }
    with open_output(Path(path)) as file:
        json.dump(
            {"version": WEIGHTS_VERSION, "source": source, "weights": rounded}, file, indent=2
        )
        file.write("\n")
