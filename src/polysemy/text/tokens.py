"""The one tokeniser, used at training and at tagging time."""

import unicodedata

import regex

# Scripts written without spaces give one token a character; longer words in them are found as
# multi-token entries.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_RUN = rf"{_LETTER}[{_LETTER}\p{{M}}\u00ad\u200c\u200d\u2060]*+"
_JOINER = r"[-_\u2010\u2011]|(?<=\d)[.,:](?=\d)|(?<=[nN])['’](?=[tT]\b)"

TOKEN = regex.compile(
    rf"""(?![ ])(
        [A-Za-z]++(?=[ ,;])                             # a short cut for the usual case
      | (?:\p{{L}}\.){{2,}}(?<!{_UNSPACED}\.)           # U.S.
      | {_RUN}(?:(?:{_JOINER}){_RUN})*+                 # café, state-of-the-art, 3.14, don't
      | (?<=\w)['’](?i:s|re|ve|ll|d|m)\b                # a clitic, so that "bank's" holds "bank"
      | (?=[^\s\p{{C}}])\X                              # any other visible character
    )""",
    regex.VERBOSE | regex.VERSION1,
)

_IS_UNSPACED = regex.compile(_UNSPACED)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}._-]*")


def _plain_spellings() -> dict[str, str]:
    """What to write for each character that is only a typographer's form of others."""
    spellings = {
        "’": "'",
        "\u2010": "-",  # hyphen
        "\u2011": "-",  # non-breaking hyphen
        "\u00ad": "",  # soft hyphen
        "\u2060": "",  # word joiner
        "\u0640": "",  # the stroke that stretches an Arabic word
    }
    # Hebrew and Arabic have marks for vowels, which dictionaries print and texts mostly do not.
    for code in [*range(0x0591, 0x05C8), *range(0x064B, 0x0653), 0x0670]:
        if unicodedata.combining(chr(code)):
            spellings[chr(code)] = ""
    half_width = range(0xFF66, 0xFFA0)
    full_width = range(0xFF10, 0xFF5B)
    ligatures = range(0xFB00, 0xFB07)
    for code in [*half_width, *full_width, *ligatures]:
        character = chr(code)
        if character.isalnum():
            spellings[character] = unicodedata.normalize("NFKC", character)
    return spellings


_SPELLINGS = str.maketrans(_plain_spellings())


def tokenize(text: str) -> list[str]:
    """The tokens of a text, as written."""
    tokens: list[str] = TOKEN.findall(text)
    return tokens


def normalize(word: str) -> str:
    """One spelling for words that look alike: composed accents, plain letters and hyphens."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word.translate(_SPELLINGS))


def key_of(phrase: str) -> str:
    """The spelling under which a word or phrase is looked up: `ice_cream` for "ice cream"."""
    return normalize(phrase if phrase.isalpha() else "_".join(phrase.split()))


def is_word(token: str) -> bool:
    """Whether a token is made of letters, with perhaps points, dashes and `_` among them."""
    return token.isalpha() or bool(_WORD.fullmatch(token))


def is_unspaced(token: str) -> bool:
    """Whether it has a character of a script that is written without spaces."""
    return not token.isascii() and bool(_IS_UNSPACED.search(token))


def headword_of(phrase: str) -> str:
    """A dictionary entry's tokens joined by `_`, as the same words in a text would be."""
    if phrase.isascii() and phrase.isalnum():
        return phrase
    tokens = tokenize(phrase.replace("_", " "))
    return "_".join(map(normalize, tokens)) or phrase
