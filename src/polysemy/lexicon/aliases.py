"""The other names under which a glossary's senses are found."""

from collections.abc import Iterable

from polysemy.lexicon.spelling import term_headword
from polysemy.text.acronyms import looks_like_acronym
from polysemy.text.tokens import headword_of

Aliases = dict[str, dict[int, str]]
"""Under each headword, the senses that it is an alias of, and how each spells it."""


def filed(names: Iterable[tuple[str, int]]) -> Aliases:
    """From each alias with its sense."""
    aliases: Aliases = {}
    for name, sense in names:
        spellings = [name]
        if "-" in name and not looks_like_acronym(name):  # "long-term care", "long term care"
            spellings.append(name.replace("-", " "))
        for spelling in spellings:
            headword = headword_of(term_headword(spelling))
            aliases.setdefault(headword, {}).setdefault(sense, spelling)
    return aliases
