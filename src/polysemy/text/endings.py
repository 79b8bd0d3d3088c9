"""Regular endings in languages other than English.

The lemmatiser gives one lemma for a form, so Spanish "toca", which is a noun, never leads to the
verb "tocar". These rules offer the other readings, most of which are not words.
"""

from functools import cache

from polysemy.text.inflection import Base

SHORTEST_STEM = 3
"""In letters of an alphabet. One Korean syllable is enough."""

# Each rule has a part of speech, some endings, and what takes their place in the lemma.
_IBERIAN = "n:s,es> v:a,as,an,o,e>ar v:e,es,en,o>er,ir v:ado,ada,ados,adas>ar v:ido,ida>er,ir"
_RULES = {
    "ca": "n:s> n:es>a v:a,es,en,o,at,ada>ar",
    "es": f"{_IBERIAN} a:a,as,os>o",
    "eu": "n:a,ak,ek,en,an,ean,ko,eko,ra,era,tik,etik,ari,aren,arekin,etan> n:k,n,ri,ren,rekin>",
    "fr": "n:s,x> a:e,s,es> v:e,es,ent,é,ée,és,ées,ant>er v:i,is,it,ie>ir",
    "gl": f"{_IBERIAN} a:a,as,os>o",
    "it": "n:e>a n:i>o,e a:a,e,i>o v:a,o,i,ato,ata,ati,ate>are v:e,o,i>ere,ire",
    "ko": "n:은,는,이,가,을,를,의,에,에서,에게,에는> "
    "n:로,으로,와,과,도,만,들,들이,들은,들을,이다,입니다> "
    "v:고,는,는다,습니다,었다,았다,었어요,았어요,어요,아요,어서,아서,지,면,으면>다 "
    "v:합니다,했다,했습니다,했어요,한다,해요,해서>하다 "
    "a:고,은,습니다,어요,아요>다 a:한,합니다,해요>하다",
    "nl": "n:s,en> a:e> v:t>en",
    "pt": f"{_IBERIAN} a:a,as,os>o v:am>ar v:em>er,ir",
}


def other_bases(word: str, language: str) -> list[Base]:
    """What the word could be a regular inflection of."""
    shortest = 1 if language == "ko" else SHORTEST_STEM
    return [
        (word.removesuffix(ending) + replacement, pos)
        for pos, ending, replacement in _rules(language)
        if word.endswith(ending) and len(word) - len(ending) >= shortest
    ]


@cache
def _rules(language: str) -> list[tuple[str, str, str]]:
    rules = []
    for rule in _RULES.get(language, "").split():
        pos, _, change = rule.partition(":")
        endings, replacements = (part.split(",") for part in change.split(">"))
        rules += [(pos, old, new) for old in endings for new in replacements]
    return rules
