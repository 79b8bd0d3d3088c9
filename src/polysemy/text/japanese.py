"""The conjugation of Japanese verbs and adjectives, read backwards."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

LONGEST_ENDING = 14

_POLITE = "ま(?:せんでした|しょう|した|して|せん|す)"
_NEGATIVE = "な(?:かった|ければ|くて|い|く)"
_TE_AUXILIARY = f"(?:い(?:{_POLITE}|{_NEGATIVE}|る|た|て)|ください)?"
_AFTER_I_STEM = f"{_POLITE}|た(?:かった|い|く)|ながら|なさい|そう|(?=、)|$"
_AFTER_E_STEM = f"{_POLITE}|{_NEGATIVE}|て{_TE_AUXILIARY}|たら|たり|る|た"
"""What follows the stem of a verb such as 食べる, and so that of any passive or causative."""
_AFTER_A_STEM = f"{_NEGATIVE}|ず|[れせ](?:{_AFTER_E_STEM}|(?=、))"
_AFTER_T = f"て{_TE_AUXILIARY}|た[らり]?|$"
_AFTER_D = f"で{_TE_AUXILIARY}|だ[らり]?|$"

# The dictionary form's last kana; its a, i, e and o stems; and its stem before て or で.
_FIVE_STEP_VERBS = [
    ("う", "わいえお", "っ", _AFTER_T),
    ("く", "かきけこ", "い", _AFTER_T),
    ("ぐ", "がぎげご", "い", _AFTER_D),
    ("す", "さしせそ", "し", _AFTER_T),
    ("つ", "たちてと", "っ", _AFTER_T),
    ("ぬ", "なにねの", "ん", _AFTER_D),
    ("ぶ", "ばびべぼ", "ん", _AFTER_D),
    ("む", "まみめも", "ん", _AFTER_D),
    ("る", "らりれろ", "っ", _AFTER_T),
]


class Rule(NamedTuple):
    inflected: re.Pattern[str]
    ending: str
    """That of the dictionary form."""
    pos: str


def _rules() -> Iterator[Rule]:
    for ending, stems, euphonic, after_euphonic in _FIVE_STEP_VERBS:
        a, i, e, o = list(stems)
        forms = [
            f"{euphonic}(?:{after_euphonic})",
            f"{a}(?:{_AFTER_A_STEM})",
            f"{i}(?:{_AFTER_I_STEM})",
            f"{e}(?:ば|る|{_POLITE}|{_NEGATIVE})",
            f"{o}う",
        ]
        yield Rule(re.compile("|".join(forms)), ending, "v")
    after_stem = f"{_AFTER_I_STEM}|{_AFTER_E_STEM}|よう"
    one_step = f"{after_stem}|れば|ず|(?:られ|させ)(?:{_AFTER_E_STEM})"
    yield Rule(re.compile(one_step), "る", "v")
    suru = f"し(?:{after_stem})|さ(?:{_AFTER_A_STEM})|すれば|でき(?:{_AFTER_E_STEM})"
    yield Rule(re.compile(suru), "する", "v")
    yield Rule(re.compile(f"かっ(?:たら?|$)|ければ|く(?:{_NEGATIVE}|て)?|そう|すぎる"), "い", "a")


_RULES = list(_rules())
_GOING = Rule(re.compile(f"っ(?:{_AFTER_T})"), "く", "v")
"""行く alone has 行った where other verbs in く have いた."""


def is_hiragana(token: str) -> bool:
    return len(token) == 1 and "ぁ" <= token <= "ゖ"


def is_katakana(token: str) -> bool:
    return len(token) == 1 and ("ァ" <= token <= "ヺ" or token == "ー")


def endings_at(tokens: Sequence[str], at: int) -> Iterator[tuple[int, str, str]]:
    """Each inflection that may start at this token: its end, the lemma's ending, and its class."""
    following = tokens[at : at + LONGEST_ENDING]
    kana = "".join(takewhile(is_hiragana, following))
    if not kana:
        return
    text = kana + "".join(following[len(kana) : len(kana) + 1])  # so that $ is the true end
    for rule in [*_RULES, _GOING] if tokens[at - 1] == "行" else _RULES:
        match = rule.inflected.match(text)
        if match and match.end():
            yield at + match.end(), rule.ending, rule.pos
