"""Lemmas and stems in any language; where a language has none, a word is its own."""

from collections.abc import Iterable
from functools import cache

import Stemmer

from polysemy.support.errors import PolysemyError

_CODES = """afr:af als:sq amh:am ara:ar arb:ar aze:az bel:be ben:bn bod:bo bos:bs bre:br bul:bg
cat:ca ces:cs chi:zh cmn:zh cym:cy cze:cs dan:da deu:de dut:nl ell:el eng:en epo:eo est:et eus:eu
fao:fo fas:fa fin:fi fra:fr fre:fr fry:fy ger:de gla:gd gle:ga glg:gl glv:gv gre:el guj:gu hat:ht
hau:ha heb:he hin:hi hrv:hr hun:hu hye:hy ibo:ig ido:io ina:ia ind:id isl:is ita:it jav:jv jpn:ja
kan:kn kat:ka kaz:kk khm:km kir:ky kor:ko kur:ku lao:lo lat:la lav:lv lit:lt ltz:lb mal:ml mar:mr
mkd:mk mlg:mg mlt:mt mon:mn mri:mi msa:ms mya:my nav:nv nep:ne nld:nl nno:nn no:nb nob:nb nor:nb
oci:oc pan:pa pes:fa pol:pl por:pt pus:ps que:qu roh:rm ron:ro rus:ru san:sa sh:hbs sin:si slk:sk
slv:sl sme:se som:so spa:es sqi:sq srd:sc srp:sr sun:su swa:sw swe:sv tam:ta tat:tt tel:te tgk:tg
tgl:tl tha:th tuk:tk tur:tr uig:ug ukr:uk urd:ur uzb:uz vie:vi vol:vo xho:xh yid:yi yor:yo zho:zh
zsm:ms zul:zu"""
SHORT_CODES = {pair.partition(":")[0]: pair.partition(":")[2] for pair in _CODES.split()}
"""Wordnets name a language by three letters. Here it has one code, of two letters if it can."""
LEMMATISERS = {"bs": "hbs", "hr": "hbs", "sr": "hbs"}
STEMMERS = {"bs": "sr", "hbs": "sr", "hr": "sr", "ms": "id", "nb": "no", "nn": "no"}


def language_code(language: str) -> str:
    """`pt` for "pt-BR" and for "por"."""
    code = language.lower().replace("_", "-").partition("-")[0]
    if not (code.isalpha() and 2 <= len(code) <= 3):
        raise PolysemyError(
            f"Name the language by its ISO code, such as en or ru: not {language!r}."
        )
    return SHORT_CODES.get(code, code)


def lemma_of(word: str, language: str) -> str:
    """The word's dictionary form: "mouse" for "mice"."""
    lemmatiser = _lemmatiser(language)
    if not (word.isalpha() and lemmatiser):
        return word
    from simplemma import lemmatize

    return lemmatize(word, lemmatiser)


def has_lemmas(language: str) -> bool:
    return _lemmatiser(language) is not None


def is_ordinary(word: str, language: str) -> bool:
    """Whether the language has this word. In a language without a word list, any word may be."""
    if not word.isalpha():
        return False
    lemmatiser = _lemmatiser(language)
    if not lemmatiser:
        return True
    from simplemma import is_known

    return is_known(word, lemmatiser)


def stems_of(words: Iterable[str], language: str) -> list[str]:
    """Each word's stem, in lower case."""
    # The stemmer refuses lone surrogates, which the round trip replaces.
    lowered = [word.lower().encode(errors="replace").decode() for word in words]
    code = SHORT_CODES.get(language, language)
    try:
        stemmer = Stemmer.Stemmer(STEMMERS.get(code, code), maxCacheSize=0)
    except KeyError:
        return lowered
    stems: list[str] = stemmer.stemWords(lowered)
    return stems


@cache
def _lemmatiser(language: str) -> str | None:
    """simplemma's code for the language, if it has its lemmas."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = SHORT_CODES.get(language, language)
    code = LEMMATISERS.get(code, code)
    return code if code in SUPPORTED_LANGUAGES else None
