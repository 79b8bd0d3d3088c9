"""Wordnets in WN-LMF: which lexicons of a source are meant, and what they rely on."""

from contextlib import suppress
from pathlib import Path

from polysemy.dictionary.borrowing import borrow_by_ili, princeton_copies
from polysemy.dictionary.dictionary import Dictionary
from polysemy.dictionary.lmf_files import LmfLexicon, is_lmf, read_headings, read_lexicons
from polysemy.dictionary.lmf_merging import merged
from polysemy.support.errors import PolysemyError, warn
from polysemy.text.language import language_code

ENGLISH_WORDNETS = ("omw-en", "omw-en30", "omw-en31", "pwn", "pwn30", "pwn31", "ewn", "oewn")
"""An installed WordNet can stand in for these, when a lexicon requires one that is not given."""


def lmf_languages(path: Path) -> set[str]:
    """The languages that the source's files open with. Only their starts are read."""
    return {_language(lexicon) for lexicon in _main(read_headings(path))}


def read_lmf(path: Path, language: str | None = None) -> Dictionary:
    """One language's lexicons, with their extensions and with what they require.

    Args:
        path: An XML file, or a folder or a tar archive of such files.
        language: The language to read, if the source has several.
    """
    lexicons = _lexicons_for(path, language)
    if not lexicons:
        raise PolysemyError(f"{path} has no Lexicon, so it is not a wordnet in WN-LMF.")
    chosen = _chosen(lexicons, language, path)
    own = _with_bases(chosen, lexicons, path)
    dictionary = merged(own, _language(chosen[0]))

    required = {id for lexicon in own for id in lexicon.requires} - {each.id for each in own}
    for id in sorted(required):
        lenders = [lexicon for lexicon in lexicons if lexicon.id == id]
        if not lenders and id not in ENGLISH_WORDNETS:
            lenders = _beside(path, id)
        if lenders:
            borrow_by_ili(dictionary, merged(lenders, _language(lenders[0])))
            return dictionary
        if id not in ENGLISH_WORDNETS:
            warn(f"{path} requires the lexicon {id}, which is not in it or beside it.")
    if required or dictionary.language != "en":
        _borrow_from_princeton(dictionary, path, is_required=bool(required))
    return dictionary


def _language(lexicon: LmfLexicon) -> str:
    return language_code(lexicon.language or "en")


def _lexicons_for(path: Path, language: str | None) -> list[LmfLexicon]:
    """Of a collection, only the files that the language needs are read."""
    headings = read_headings(path)
    if len({lexicon.file for lexicon in headings}) < 2:
        return read_lexicons(path)
    chosen = _chosen(headings, language, path)
    needed = {id for lexicon in chosen for id in [*lexicon.requires, lexicon.extends]}
    files = {lexicon.file for lexicon in headings if lexicon in chosen or lexicon.id in needed}
    return read_lexicons(path, files)


def _main(lexicons: list[LmfLexicon]) -> list[LmfLexicon]:
    """Those that are there for their own sake, and not because another requires them."""
    required = {id for lexicon in lexicons for id in lexicon.requires}
    return [lexicon for lexicon in lexicons if lexicon.id not in required] or lexicons


def _chosen(lexicons: list[LmfLexicon], language: str | None, path: Path) -> list[LmfLexicon]:
    languages = sorted({_language(lexicon) for lexicon in lexicons})
    if len(languages) == 1:  # then the caller's language only corrects the file's
        return lexicons
    main_languages = {_language(lexicon) for lexicon in _main(lexicons)}
    if language is None and len(main_languages) == 1:
        [language] = main_languages
    if language not in languages:
        raise PolysemyError(
            f"{path} has wordnets in several languages. "
            f"Give --language one of: {', '.join(languages)}."
        )
    return [lexicon for lexicon in lexicons if _language(lexicon) == language]


def _with_bases(chosen: list[LmfLexicon], known: list[LmfLexicon], path: Path) -> list[LmfLexicon]:
    """The lexicons, each after the one that it extends."""
    ordered: list[LmfLexicon] = []
    seen: set[tuple[str, str]] = set()

    def add(lexicon: LmfLexicon) -> None:
        if (lexicon.file, lexicon.id) in seen and lexicon.id:
            return
        seen.add((lexicon.file, lexicon.id))
        if lexicon.extends:
            given = [own for own in [*known, *ordered] if own.id == lexicon.extends]
            bases = given or _beside(path, lexicon.extends)
            if not bases:
                raise PolysemyError(
                    f"{path} only extends the lexicon {lexicon.extends}. "
                    "Put that lexicon's file in the same folder."
                )
            add(bases[0])
        ordered.append(lexicon)

    for lexicon in chosen:
        add(lexicon)
    return ordered


def _beside(path: Path, id: str) -> list[LmfLexicon]:
    """The lexicon with this id, from another file in the source's folder."""
    for other in sorted(path.absolute().parent.iterdir()):
        if not other.is_file() or other == path.absolute() or not is_lmf(other):
            continue
        files = set()
        with suppress(PolysemyError):  # it need not be a wordnet at all
            files = {lexicon.file for lexicon in read_headings(other) if lexicon.id == id}
        if files:
            return [lexicon for lexicon in read_lexicons(other, files) if lexicon.id == id]
    return []


def _borrow_from_princeton(dictionary: Dictionary, path: Path, is_required: bool) -> None:
    if not any(concept.ili for concept in dictionary.concepts):
        if is_required:
            warn(f"{path} has no ILI numbers, so it gets nothing from the wordnet it requires.")
        return
    try:
        lenders = (lender for lender, _ in princeton_copies())
        borrow_by_ili(dictionary, next(own for own in lenders if any(c.ili for c in own.concepts)))
    except PolysemyError as error:
        if is_required:
            raise PolysemyError(f"{path} relies on an English wordnet. {error}") from None
        warn(f"{path} is read without WordNet's counts and definitions. {error}")
