"""The closed classes and regular endings of English."""

_CLASSES = {
    "<determiner>": "a an the this that these those my your his her its our their each every "
    "another any some no either neither whose 's",
    "<subject>": "i you he she it we they who",
    "<object>": "me him us them whom myself yourself himself herself itself ourselves "
    "yourselves themselves oneself",
    "<be>": "be am is are was were been being 'm 're isn't aren't wasn't weren't ain't",
    "<have>": "have has had having 've hasn't haven't hadn't",
    "<modal>": "can cannot could may might must shall should will would 'll 'd do does did "
    "can't couldn't won't wouldn't shouldn't mustn't don't doesn't didn't",
}
_GRAMMAR = """about above after against and as at because before below between both but by down
during for from how if in into nor not n't of off on or out over so than then there here through to
too under until up very what when where which while why with all few more most other such just only
own same yours hers ours theirs"""
_VAGUE = """across along although among around behind beneath beside beyond despite onto per since
though toward towards unless upon via whereas whether within without many much several also mine
anybody anyone anything everybody everyone everything nobody none nothing somebody someone
something"""

FUNCTION_WORDS = {word: word for word in f"{_GRAMMAR} {_VAGUE}".split()} | {
    word: name for name, words in _CLASSES.items() for word in words.split()
}
"""Each function word's class; most are a class of their own."""

STOP_WORDS = FUNCTION_WORDS.keys() - _VAGUE.split()
"""The function words that say nothing even in a definition, as "someone" or "without" does."""

ALSO_NOUNS = frozenset({"being", "can", "might", "mine", "must", "will"})

_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
}
_RULES = [(pos, *rule.split(":")) for pos, rules in _ENDINGS.items() for rule in rules.split()]


def regular_bases(word: str) -> list[tuple[str, str]]:
    """What the word could be a regular inflection of, each with its part of speech."""
    return [
        (word.removesuffix(ending) + replacement, pos)
        for pos, ending, replacement in _RULES
        if word.endswith(ending) and len(word) > len(ending) + 1 - len(replacement)
        if not (ending == "s" and word.endswith("ss"))
    ]
