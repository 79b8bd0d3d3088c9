"""Dictionaries, from wherever users have them."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from polysemy.dictionary.borrowing import read_identified
from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.glossary import glossary_of, read_glossary
from polysemy.dictionary.installed import copies
from polysemy.dictionary.lmf import lmf_languages, read_lmf
from polysemy.dictionary.lmf_files import is_lmf
from polysemy.dictionary.omw import is_omw, read_heading, read_omw
from polysemy.dictionary.translations import tables_for, translation_named
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, kind_of
from polysemy.text.language import language_code

DictionarySource = StrPath | Iterable[Mapping[str, Any]]


def stated_language(source: DictionarySource, encoding: str) -> str | None:
    """The language that the start of the source names, if any. This is quick, whatever its size."""
    if not isinstance(source, str | os.PathLike):
        return None
    path = Path(source)
    translation = None if path.exists() else translation_named(str(source))
    if translation:
        return translation.language
    if is_lmf(path):
        languages = lmf_languages(path)
        return languages.pop() if len(languages) == 1 else None
    code = read_heading(path, encoding)[0] if _is_table_of_synsets(path, encoding) else None
    return code and language_code(code)


def read_dictionary(source: DictionarySource, encoding: str, language: str | None) -> Dictionary:
    """`language` chooses among the wordnets of a collection."""
    if not isinstance(source, str | os.PathLike):
        rows = list(source) if isinstance(source, Iterable) else [source]
        if not all(isinstance(row, Mapping) for row in rows):
            raise PolysemyError("A dictionary is a path, or rows with a word and a definition.")
        return glossary_of((f"Row {number}", row) for number, row in enumerate(rows, 1))
    path = Path(source)
    translation = None if path.exists() else translation_named(str(source))
    if translation and translation.language != "en":
        return read_omw(tables_for(translation), "utf-8")
    if translation:
        path = next(copies())
    if is_lmf(path):
        return read_lmf(path, language)
    if path.is_dir() or kind_of(path) == ".zip":
        return read_identified(path)[0]
    if _is_table_of_synsets(path, encoding):
        return read_omw([path], encoding)
    return read_glossary(path, encoding)


def _is_table_of_synsets(path: Path, encoding: str) -> bool:
    is_table = kind_of(path) in (".tab", ".tsv", ".txt") and not path.is_dir()
    return is_table and is_omw(path, encoding)
