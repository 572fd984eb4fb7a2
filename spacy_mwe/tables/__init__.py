"""Tables as people save them: TSV, CSV, JSON, JSONL, Parquet and plain lines."""

from spacy_mwe.tables.read import Row, has_header, read_table
from spacy_mwe.tables.write import NEEDS_APOSTROPHE, check_output_suffix, write_table

__all__ = [
    "NEEDS_APOSTROPHE",
    "Row",
    "check_output_suffix",
    "has_header",
    "read_table",
    "write_table",
]
