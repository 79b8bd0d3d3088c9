"""Saying what a file is when it is not the text that was expected."""

import codecs
import re
from pathlib import PurePath

START_BYTES = 512
"""A file is judged by this much of its start."""

_SAVE_AS_TEXT = "Save it as plain text."
_UNPACK = "Unpack it, and name its files or their folder."
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BY_SIGNATURE = {
    b"%PDF-": "a PDF file. Extract its text first, for example with pdftotext.",
    rb"\{\\rtf": f"an RTF document. {_SAVE_AS_TEXT}",
    _ZIP: f"a zip archive. {_UNPACK}",
    _OLD_OFFICE: "a Word or Excel file in the old format. Save it as plain text or as .xlsx.",
    rb"(?s).{257}ustar(\x00|  \x00)": f"a tar archive. {_UNPACK}",
    b"7z\xbc\xaf": f"a 7-Zip archive. {_UNPACK}",
    b"Rar!\x1a": f"a RAR archive. {_UNPACK}",
    b"\x1f\x8b": "compressed with gzip. Decompress it, or end its name in .gz.",
    rb"BZh\d1AY&SY": "compressed with bzip2. Decompress it, or end its name in .bz2.",
    b"\xfd7zXZ": "compressed with xz. Decompress it, or end its name in .xz.",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard. Decompress it.",
    b"PAR1\x15": "a Parquet file. Save it as CSV or JSON Lines.",
    b"SQLite format 3\x00": "an SQLite database. Export it as CSV or JSON Lines.",
    b"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image, not text.",
}
# Office files are zip archives inside, and only the suffix says of which sort.
_OFFICE = {
    ".doc": f"a Word document. {_SAVE_AS_TEXT}",
    ".docx": f"a Word document. {_SAVE_AS_TEXT}",
    ".odt": f"an OpenDocument text. {_SAVE_AS_TEXT}",
    ".pages": f"a Pages document. {_SAVE_AS_TEXT}",
    ".epub": f"an EPUB book. {_SAVE_AS_TEXT}",
    ".pptx": f"a PowerPoint presentation. {_SAVE_AS_TEXT}",
    ".xlsx": "an Excel workbook. Save it as text with tabs between its cells.",
    ".xls": "a workbook in Excel's old format. Save it as .xlsx or as CSV UTF-8.",
    ".ods": "an OpenDocument workbook. Save it as .xlsx or as CSV UTF-8.",
    ".numbers": "a Numbers workbook. Export it as .xlsx or as CSV.",
}
_MARKUP = ", and its markup would be read as words. Convert it to plain text first."
_MARKUP_SUFFIXES = {".html": "HTML", ".htm": "HTML", ".xhtml": "HTML", ".xml": "XML"}
_BY_OPENING = {
    r"<!doctype html|<html[ >]": f"HTML{_MARKUP}",
    r"<\?xml ": f"XML{_MARKUP}",
    r'(\[\s*)?\{\s*"[^"]*"\s*:': "JSON. End its name in .json, or add: --input-format json",
}


def other_format(name: str, start: bytes, encoding: str) -> str | None:
    """What a file that starts like this is, with the fix; None if it may be text."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _OFFICE and start.startswith((_ZIP, _OLD_OFFICE)):
        return _OFFICE[suffix]
    for signature, cause in _BY_SIGNATURE.items():
        if re.match(signature, start):
            return cause
    if codecs.lookup(encoding).name.startswith(("utf-16", "utf-32")):
        return None
    wide = _wide_encoding(start)
    if wide:
        return f"{wide[:6].upper()} text. Save it as UTF-8, or add: --encoding {wide}"
    if start.count(0) > len(start) / 4:
        return "binary data, not text."
    return None


def other_than_prose(suffix: str, first_line: str) -> str | None:
    """What a text file is, with the fix, if its suffix or its first line shows markup or JSON."""
    if suffix in _MARKUP_SUFFIXES:
        return _MARKUP_SUFFIXES[suffix] + _MARKUP
    opening = first_line[:START_BYTES].lstrip().lower()
    for pattern, cause in _BY_OPENING.items():
        if re.match(pattern, opening):
            return cause
    return None


def _wide_encoding(start: bytes) -> str | None:
    """Without a byte-order mark, UTF-16 would pass for UTF-8 with zeros between its letters."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even_zeros = start[::2].count(0)
    odd_zeros = start[1::2].count(0)
    # In any alphabet, at least the spaces and the line breaks have a zero on one side.
    least = max(2, len(start) / 50)
    if odd_zeros >= least and even_zeros < odd_zeros / 10:
        return "utf-16-le"
    if even_zeros >= least and odd_zeros < even_zeros / 10:
        return "utf-16-be"
    return None
