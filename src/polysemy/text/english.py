"""The closed classes of English."""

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


def _classes_by_word() -> dict[str, str]:
    classes = {word: word for word in _GRAMMAR.split() + _VAGUE.split()}
    for name, words in _CLASSES.items():
        classes.update(dict.fromkeys(words.split(), name))
    return classes


FUNCTION_WORDS = _classes_by_word()
"""Each function word's class; most are a class of their own."""

STOP_WORDS = FUNCTION_WORDS.keys() - _VAGUE.split()
"""The function words that say nothing even in a definition, as "someone" or "without" does."""

ALSO_NOUNS = frozenset({"being", "can", "might", "mine", "must", "will"})

PREFIXES = frozenset(
    {"anti", "counter", "extra", "hyper", "inter", "intra", "macro", "mega", "meta", "micro", "mid"}
    | {"mini", "multi", "neo", "non", "post", "pre", "pro", "pseudo", "quasi", "semi", "sub"}
    | {"super", "trans", "ultra", "vice"}
)
"""These are not words of their own when a hyphen follows."""

ALSO_VERBS = frozenset({"have", "has", "had", "having", "do", "does", "did"})

ALSO_MODIFIERS = frozenset(
    {"also", "few", "here", "just", "many", "more", "most", "much", "only", "other", "own", "same"}
    | {"several", "such", "then", "too", "very"}
)
"""Function words that a wordnet describes as well as it does any adjective or adverb."""

PREPOSITIONS_TOO = frozenset({"around", "down", "in", "off", "on", "over", "through", "up"})
PARTICLES = PREPOSITIONS_TOO | {"apart", "aside", "away", "back", "out", "together"}
"""The last words of those phrasal verbs that an object can split."""
