"""Parts of speech: n, v, a and r, with x for the rest."""

from polysemy.support.errors import PolysemyError

OPEN_CLASSES = "nvar"
CLOSED = "x"

_NAMES = {
    "n": "n noun propn nn nns nnp nnps",
    "v": "v verb aux vb vbd vbg vbn vbp vbz",
    "a": "a s j adj adjective jj jjr jjs",
    "r": "r adv adverb rb rbr rbs",
    CLOSED: "x adp cconj conj det intj num part pron prt punct sconj space sym .",
}
_LETTERS = {name: letter for letter, names in _NAMES.items() for name in names.split()}


def known_pos(tag: str | None) -> str:
    """The tag's letter, or nothing if there is no tag or it is of another tag set."""
    if not tag:
        return ""
    name = tag.lower()
    if name != ".":  # "adj." is an abbreviation, and "." is the tag of punctuation
        name = name.removesuffix(".")
    return _LETTERS.get(name, "")


def pos_of(tag: str | None) -> str:
    """The letter for a tag that a user gave, which must be a known one if it is not empty."""
    letter = known_pos(tag) if isinstance(tag, str) else ""
    if tag and not letter:
        raise PolysemyError(f"{tag!r} is not a part of speech. Use n, v, a, r or a Universal tag.")
    return letter
