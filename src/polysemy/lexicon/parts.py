"""Words that are parts of a token, and tokens that are parts of a symbol."""

import re

from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS, PREFIXES

_PART = re.compile("[^-]+")
_SYMBOL_BEFORE = re.compile(r"\w&$")
_SYMBOL_AFTER = re.compile(r"&\w|\+\+|#(?!\w)")
_CODE_MARK = re.compile(r"[.(@:](?<=\w.)(?:(?<=\.)[a-z]|(?<=\()(?!s\))|(?<=@)\w|(?<=:)//)")
"""What shows a file name, a call, an e-mail address or a URL, but not "a word(s)"."""
_CODE_REST = re.compile(r"[\w.@:/?&=#%-]{0,200}")
SHORTEST_PART = 3


def parts_of(document: Document, at: int) -> list[tuple[str, tuple[int, int]]]:
    """The words in a hyphenated token, each with its characters.

    A set phrase, such as "state-of-the-art", has none: its words have lost their own meanings.
    """
    token = document.tokens[at]
    start, _ = document.span(at, at + 1)
    matches = list(_PART.finditer(token))
    if any(match[0].lower() in FUNCTION_WORDS for match in matches[1:-1]):
        return []
    parts = []
    for match in matches:
        part = match[0]
        is_acronym = part.isupper() and len(part) > 1 and not token.isupper()
        is_prefix = part.lower() in PREFIXES and match is not matches[-1]
        is_word = len(part) >= SHORTEST_PART and part.lower() not in FUNCTION_WORDS
        if is_acronym or (is_word and not is_prefix and not part.isdigit()):
            parts.append((part, (start + match.start(), start + match.end())))
    return parts


def is_in_symbol(document: Document, at: int) -> bool:
    """Whether the token is only a part of something like R&D, AT&T, C++ or C#."""
    start, end = document.span(at, at + 1)
    before = document.text[max(start - 2, 0) : start]
    return bool(_SYMBOL_BEFORE.search(before) or _SYMBOL_AFTER.match(document.text, end))


def in_code(document: Document) -> set[int]:
    """The tokens that are parts of file names, addresses and the names of called functions."""
    text = document.text
    tokens: set[int] = set()
    end = 0
    for mark in _CODE_MARK.finditer(text):
        at = mark.start()
        if at < end:
            continue
        before = _CODE_REST.match(text[max(at - 200, 0) : at][::-1])
        after = _CODE_REST.match(text, at)
        assert before and after  # both may be empty
        end = after.end()
        tokens.update(range(*document.tokens_in(at - before.end(), end)))
    return tokens
