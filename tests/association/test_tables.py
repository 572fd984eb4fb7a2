import polars as pl
import pytest
from helpers import write
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.tables import Row, read_table, write_table

COLUMNS = ["pattern", "category"]
CELLS = st.text("=+-@#'\",;|é a\t", min_size=1).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=4), st.sampled_from(["tsv", "csv", "jsonl"]))
def test_what_is_written_reads_back(tmp_path_factory, rows, suffix):
    path = tmp_path_factory.getbasetemp() / f"table.{suffix}"
    write_table(pl.DataFrame(rows, schema=dict.fromkeys(COLUMNS, pl.String), orient="row"), path)
    assert [tuple(row.cells) for row in read_table(path, COLUMNS)] == rows


def test_plain_lines_keep_their_commas_and_line_numbers(tmp_path):
    path = write(tmp_path / "list.txt", "# idioms\neasy come, easy go\n\ngive up\n")
    assert list(read_table(path, COLUMNS)) == [
        Row(2, ["easy come, easy go"], None),
        Row(4, ["give up"], None),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "pattern,category\neasy come, easy go,VID\n", ":2: 3 cells"),
        ("a.csv", 'pattern,category\n"give up,VPC\n', ":2: unbalanced quotes"),
        ("a.jsonl", '"give up"\n{oops\n', ":2: not JSON"),
        ("a.xlsx", "", "save the sheet as CSV"),
    ],
)
def test_bad_lists(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        list(read_table(write(tmp_path / name, text), COLUMNS))
