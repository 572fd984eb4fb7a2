import hypothesis
import pytest
import spacy
from helpers import SAMPLE, run

hypothesis.settings.register_profile("quick", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
def english():
    return spacy.load("spacy_mwe")


@pytest.fixture(scope="session")
def sample_model(tmp_path_factory):
    """The folder of a pipeline trained on the sample corpus, and what `train` printed."""
    # With fewer words than the default, the parser is so unsure that its trees differ by processor.
    folder = tmp_path_factory.mktemp("sample") / "model"
    result = run("train", SAMPLE / "train.cupt", "--lang", "en", "-o", folder)
    assert result.exit_code == 0, result.output
    return folder, result.output
