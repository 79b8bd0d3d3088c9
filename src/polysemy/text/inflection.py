"""What an English word may be an inflection of."""

import re

from polysemy.text.language import is_ordinary, lemma_of

Base = tuple[str, str]
"""A lemma, and the part of speech that the inflection implies, if any."""

# A part of speech, and a pattern whose match is replaced to give the lemma.
_RULES = [
    (pos, re.compile(pattern + "$"), replacement)
    for pos, pattern, replacement in [
        ("n", "(?<!s)s", ""),  # "boss" is no plural
        ("n", "(s|x|z|ch|sh|o)es", r"\1"),
        ("n", "men", "man"),
        ("n", "ies", "y"),
        ("n", "(?<=[aelo])ves", "f"),
        ("n", "(?<=i)ves", "fe"),
        ("n", "(?<!s)sful", "ful"),
        ("n", "(s|x|z|ch|sh)esful", r"\1ful"),
        ("v", "(?<!s)s", ""),
        ("v", "(s|x|z|ch|sh|o)es", r"\1"),
        ("v", "ie[sd]", "y"),
        ("v", "ed|(?<!e)ing".replace("|", "$|"), "e"),
        ("v", "(ed|ing)", ""),
        ("v", r"([bdfgklmnprstvz])\1(ed|ing)", r"\1"),
        ("a", "(er|est)", ""),
        ("a", "(er|est)", "e"),
        ("a", "i(er|est)", "y"),
    ]
]
_LAST_LETTERS = tuple("sdgrtnl")
_NOT_TENSES = ("s", "ice", "eese", "ren", "xen", "i", "a", "ae", "im", "x", "er", "est")
"""How irregular plurals and comparatives end: mice, geese, children, fungi, larvae, better."""
_DOUBLES_ITS_END = re.compile("[^aeiouy]*[aeiou][bdgmnprt]")
"""Such a lemma doubles its last letter before an ending, so "hoped" is not of "hop"."""

# Each verb with its irregular forms. A lemmatiser gives one lemma for a form, and so misses those
# forms that are also words of their own, or that belong to two lemmas.
_IRREGULAR_VERBS = """bear:bore,borne,born beat:beaten bend:bent bind:bound bite:bit,bitten
break:broke,broken build:built burn:burnt cleave:cleft,clove dive:dove do:done draw:drew,drawn
drink:drank,drunk drive:drove,driven fall:fell,fallen feed:fed feel:felt find:found fly:flew,flown
freeze:froze,frozen give:given go:went,gone grind:ground grow:grown hang:hung hide:hid,hidden
know:known lay:laid lead:led leave:left lend:lent lie:lay,lain,lying light:lit lose:lost make:made
mean:meant meet:met pay:paid rend:rent ride:rode,ridden ring:rang,rung rise:rose,risen see:saw,seen
shake:shook,shaken shine:shone shoot:shot sing:sang,sung sink:sank,sunk sit:sat slay:slew,slain
sling:slung smell:smelt speak:spoke,spoken spell:spelt spend:spent spit:spat spring:sprang,sprung
steal:stole,stolen stick:stuck strike:struck,stricken swear:swore,sworn take:taken tear:tore,torn
think:thought tread:trod wake:woke wear:wore,worn weave:wove,woven win:won wind:wound
write:written"""
_IRREGULAR_NOUNS = """axis:axes basis:bases datum:data die:dice ellipsis:ellipses foot:feet
medium:media penny:pence person:people tooth:teeth"""


def _irregular_bases() -> dict[str, list[Base]]:
    bases: dict[str, list[Base]] = {}
    for pos, table in [("v", _IRREGULAR_VERBS), ("n", _IRREGULAR_NOUNS)]:
        for item in table.split():
            lemma, _, forms = item.partition(":")
            for form in forms.split(","):
                bases.setdefault(form, []).append((lemma, pos))
    return bases


_IRREGULAR = _irregular_bases()
_STRONG_VERBS = {lemma for bases in _IRREGULAR.values() for lemma, pos in bases if pos == "v"}


def regular_bases(word: str) -> list[Base]:
    """What the word could be a regular inflection of. Most of these are not words."""
    if not word.endswith(_LAST_LETTERS):
        return []
    bases = []
    for pos, pattern, replacement in _RULES:
        match = pattern.search(word)
        if not match:
            continue
        base = word[: match.start()] + match.expand(replacement)
        lacks_doubling = not replacement and match[0] != "s" and _DOUBLES_ITS_END.fullmatch(base)
        if len(base) > 1 and not lacks_doubling:
            bases.append((base, pos))
    return bases


def english_bases(word: str) -> list[Base]:
    """Every lemma that the word can have, for a model that does not know parts of speech."""
    lemma = lemma_of(word, "en").lower()
    regular = [(base, pos) for base, pos in regular_bases(word) if pos != "a"]
    if not is_ordinary(word, "en"):
        bases = regular
    elif lemma != word:
        bases = [(base, pos) for base, pos in regular if base == lemma or is_ordinary(base, "en")]
    else:
        # "building" is a word, and a form of a verb too. "news" and "morning" are only words.
        bases = [(base, pos) for base, pos in regular if word.endswith("ing") and _is_verb(base)]
    bases += _IRREGULAR.get(word, [])
    if lemma != word and all(base != lemma for base, _ in bases):
        bases.insert(0, (lemma, "" if word.endswith(_NOT_TENSES) else "v"))
    return bases


def _is_verb(lemma: str) -> bool:
    """Whether the lemmatiser knows a form of it that only a verb has."""
    if lemma in _STRONG_VERBS:
        return True
    stem = lemma.removesuffix("e")
    forms = [stem + "ed", lemma + lemma[-1] + "ed", lemma.removesuffix("y") + "ied"]
    return any(lemma_of(form, "en") == lemma for form in forms)
