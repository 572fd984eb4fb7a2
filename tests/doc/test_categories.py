import pytest
import spacy
from helpers import fails, run

from spacy_mwe import InputError

TEXT = "She gave the plan up. We made a quick decision."


def test_tag_keeps_only_the_named_categories():
    rows = run("tag", "--text", TEXT, "--categories", "lvc,VID").stdout.splitlines()[1:]
    assert [row.split("\t")[2] for row in rows] == ["LVC.full"]
    assert "no category 'LCV'" in fails("tag", "--text", TEXT, "--categories", "LCV")


def test_a_host_keeps_only_the_named_categories():
    host = spacy.blank("en")
    guest = host.add_pipe("mwe", config={"categories": ["VPC"]})
    assert [mwe.lemma for mwe in host(TEXT)._.mwes] == ["give up"]
    with pytest.raises(InputError, match="no category 'PVC'"):
        guest.set_categories("PVC")
