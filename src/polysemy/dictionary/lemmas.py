"""From lemmas as the makers of wordnets mark them up to the words that a text has."""

import regex

from polysemy.text.tokens import normalize

PLACEHOLDERS = ("GAP!", "PSEUDOGAP!")
"""These say that the language has no word for a meaning."""
DOUBT = regex.compile(r"^[!?]+")
ASIDE = regex.compile(r"\([^()]*\)|\[[^\[\]]*\]|\|\w+\|(?= )")
"""As in "martell (os)", "encender(se)", and Romanian's "[se] gândi" and "|se| rușina"."""
JOINT = regex.compile(r"(?<=\p{L})\+(?=[\p{Ll}\p{Lo}])")
"""Between a stem and its ending, as in 呼吸+する; but not the signs of C++."""
STRESS = regex.compile(r"(?<=[аеиоуыэюяіїє])\u0301", regex.IGNORECASE)
CHINESE_ENDINGS = ("+的", "+地")
"""A text often leaves these out."""
HEBREW_O_OR_U = regex.compile(r"(?<!ו\p{M}*)[\u05b9\u05bb](?!\p{M}*[או])(\p{M}*)")
HEBREW_I = regex.compile(r"\u05b4(?!\p{M}*י)(\p{M}*)")


def plain_lemmas(marked: str) -> list[str]:
    """The words that a lemma stands for: usually one, and none if it is a placeholder."""
    text = DOUBT.sub("", marked.replace("_", " ").strip())
    if text in PLACEHOLDERS:
        return []
    words = []
    for choice in ASIDE.sub("", STRESS.sub("", text)).split("|"):
        word = " ".join(choice.split())
        words.append(JOINT.sub("", word))
        if word.endswith(CHINESE_ENDINGS):
            words.append(JOINT.sub("", word[:-2]))
    return [word for word in words if word]


def fuller_spellings(word: str) -> list[str]:
    """Hebrew text has no vowel points, and writes some of those vowels with letters instead."""
    if word.isascii():
        return []
    with_o = HEBREW_O_OR_U.sub(r"\1ו", word)
    spellings = {normalize(with_o), normalize(HEBREW_I.sub(r"\1י", with_o))}
    return sorted(spellings - {normalize(word)})
