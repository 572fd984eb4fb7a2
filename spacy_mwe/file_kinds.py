"""Saying what a file is when it is not text."""

import codecs
import re

NOT_UTF8 = "not UTF-8 text; save the file as UTF-8"
_EXPORT = "export it as plain text"
_DOCUMENTS = {
    ".pdf": "a PDF document; extract its text first, with pdftotext for example",
    ".ps": f"a PostScript document; {_EXPORT}",
    ".rtf": f"an RTF document; {_EXPORT}",
    **dict.fromkeys([".doc", ".docx"], f"a Word document; {_EXPORT}"),
    ".odt": f"an OpenDocument text; {_EXPORT}",
    **dict.fromkeys([".ppt", ".pptx", ".odp"], f"a presentation; {_EXPORT}"),
    **dict.fromkeys([".xls", ".xlsx", ".ods"], "a workbook; save the sheet as CSV (UTF-8)"),
    ".epub": "an EPUB e-book; convert it to text or HTML",
    **dict.fromkeys([".mobi", ".azw3"], "a Kindle e-book; convert it to text or HTML"),
    ".spacy": "a DocBin of spaCy Docs, not text",
}
# These formats start with readable characters, so decoding them would not fail.
_READABLE_STARTS = {"%PDF-": ".pdf", "%!PS-": ".ps", "{\\rtf": ".rtf"}
_MEDIA = {"image": "an image", "audio": "a sound file", "video": "a video", "font": "a font"}
_CONTROL_BYTES = re.compile(rb"[\x01-\x08]")


def describe_document(suffix: str, first_line: str = "") -> str | None:
    """What a file with this extension or first line is, if it is a word processor's or the like."""
    found = _DOCUMENTS.get(_READABLE_STARTS.get(first_line[:5], suffix))
    return found and f"is {found}"


def describe_bytes(start: bytes) -> str:
    """Why a file with these first bytes did not decode."""
    import filetype

    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return NOT_UTF8
    if start.startswith(b"PAR1"):
        return "is a Parquet table; give it the extension .parquet"
    # Latin-1 text about a BMW starts as a BMP image does, but has no control bytes.
    has_control = bool(_CONTROL_BYTES.search(start))
    if (has_control or b"\0" in start) and (kind := filetype.guess(start)):
        what = _MEDIA.get(kind.mime.partition("/")[0], "a binary file")
        cause = f"is {what} ({kind.extension.upper()}), not text"
        return describe_document(f".{kind.extension}") or cause
    return "is a binary file, not text" if has_control else NOT_UTF8
