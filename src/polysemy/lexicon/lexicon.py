"""From words as people write them to senses: through case, inflection and phrases."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from polysemy.lexicon.aliases import Aliases
from polysemy.lexicon.spelling import (
    acronym_singulars,
    folded,
    is_symbol,
    may_spell,
    spellings,
    without_accents,
)
from polysemy.support.arrays import Array, Memo, Strings
from polysemy.text import japanese
from polysemy.text.endings import other_bases
from polysemy.text.inflection import english_bases, regular_bases
from polysemy.text.language import has_lemmas, is_ordinary, lemma_of, stems_of
from polysemy.text.tokens import headword_of, is_unspaced, normalize

Senses = tuple[int, ...]
"""Rows of the inventory."""
Reading = tuple[str, str]
"""A headword that a word may stand for, and the part of speech that this implies, if any."""

SHORTEST_STEM = 4
"""Too many words share a shorter stem by chance."""
_NOTHING: frozenset[str] = frozenset()


class Lexicon:
    """Finds the senses that a written word or phrase may have.

    Args:
        headwords: Sorted, with `_` between the words of a phrase.
        bounds: Headword h has the senses from `bounds[h]` up to `bounds[h + 1]`.
        pos: One letter a sense: its part of speech, or a space if it has none.
        inflections: Sorted lines of an irregular form, its lemma and its part of speech,
            separated by tabs.
        language: The ISO code that chooses the lemmatiser.
        words: Each sense's word as its dictionary spells it, capitals included.
        is_glossary: Whether the entries are terms, whose capitals tell them from plain words.
        aliases: The senses' other names.
        is_induced: Whether the senses come from a corpus, whatever parts of speech they have.
    """

    def __init__(
        self,
        headwords: list[str],
        bounds: Array,
        pos: str,
        inflections: list[str],
        language: str,
        words: Strings,
        is_glossary: bool = False,
        aliases: Aliases | None = None,
        is_induced: bool = False,
    ) -> None:
        self._headwords = headwords
        self._aliases = aliases or {}
        self._names = sorted({*headwords, *aliases}) if aliases else headwords
        self._bounds = bounds
        self._pos = pos
        self._inflections = inflections
        self._words = words
        self.language = language
        self.is_glossary = is_glossary
        self.has_pos = not pos.isspace()
        self.has_phrases = any("_" in name for name in self._names)
        # An English wordnet lists its irregular forms and leaves the others to rules.
        self._by_rule = self.has_pos and language == "en" and bool(inflections)
        is_wordnet = self.has_pos and not (is_glossary or is_induced)
        self.is_english_wordnet = is_wordnet and language == "en"
        self.is_other_wordnet = is_wordnet and language != "en"

        # These are asked about every token of a text, so they remember their answers.
        self.of_token = Memo(self._of_token)
        self.forms = Memo(self._forms)
        self.phrase_forms = Memo(self._phrase_forms)
        self.followers = Memo(self._followers)
        self._readings = Memo(self._read)
        self._phrase_readings = Memo(self._read_in_phrase)
        self._next_words = Memo(self._words_after)

    def of_lemma(self, lemma: str, pos: str = "") -> Senses:
        """The senses of a word's own entry or, failing that, of what it is a form of."""
        return self._own(headword_of(lemma), pos) or self.of_phrase(lemma, pos)

    def spelled_as(self, senses: Senses, word: str) -> Senses:
        """Those of the senses whose word has exactly this spelling."""
        return tuple([sense for sense in senses if self._words[sense] == word])

    def without_symbols(self, senses: Senses, word: str) -> Senses:
        """The senses, less those of acronyms and symbols that are not spelled as this word is."""
        spelled = [(sense, self._words[sense]) for sense in senses]
        return tuple([sense for sense, own in spelled if own == word or not is_symbol(own)])

    def of_phrase(self, phrase: str, pos: str = "") -> Senses:
        """The senses that a word or phrase in a text may have."""
        words = headword_of(phrase).split("_")
        if len(words) == 1:
            return self.only(self.of_token[words[0]], pos)
        end, senses = self.longest(words, 0)
        return self.only(senses, pos) if end == len(words) else ()

    def headword(self, token: str) -> int:
        """The place of the token's own headword or of one that lists it as a form, or else -1."""
        lemmas = [lemma for lemma, _ in self._listed_readings(token.lower())]
        for word in spellings(token) + lemmas:
            place = self._place(word)
            if place >= 0:
                return place
        return -1

    def only(self, senses: Senses, pos: str) -> Senses:
        """The senses that can have this part of speech; all of them if it is empty."""
        if not (pos and self.has_pos):
            return senses
        return tuple([sense for sense in senses if self._pos[sense] in (pos, " ")])

    def longest(self, tokens: Sequence[str], first: int) -> tuple[int, Senses]:
        """The end and the senses of the longest entry of several tokens that starts here."""
        phrases = self.phrases(tokens, first)
        return phrases[-1] if phrases else (first, ())

    def phrases(self, tokens: Sequence[str], first: int) -> list[tuple[int, Senses]]:
        """The end and the senses of each entry of several tokens that starts here."""
        found = []
        readings = self._phrase_readings[tokens[first]]
        inflected: dict[int, Senses] = {}
        for last in range(first + 1, len(tokens)):
            if self.language == "ja":
                for end, ending, pos in japanese.endings_at(tokens, last):
                    lemmas = [("_".join([stem, *ending]), pos) for stem, _ in readings]
                    inflected[end] = inflected.get(end, ()) + self._senses(lemmas)
            readings = self._extended(readings, tokens[last])
            if not readings:
                break
            senses = self._senses(readings)
            if senses:
                found.append((last + 1, senses))
        if not inflected:
            return found
        for end, senses in found:
            inflected[end] = senses + inflected.get(end, ())
        return sorted((end, tuple(dict.fromkeys(own))) for end, own in inflected.items() if own)

    def _extended(self, starts: list[Reading], token: str) -> list[Reading]:
        """The readings of a phrase, one token longer, that still begin some entry."""
        longer = []
        for start, start_pos in starts:
            if start_pos and token == ".":
                continue  # "Mrs." is no plural of "Mr."
            next_words = self._next_words[start]
            for word, pos in self._phrase_readings[token]:
                # Only one word of a phrase is inflected: "gave up", "ice creams".
                if word.partition("_")[0] in next_words and not (start_pos and pos):
                    longer.append((f"{start}_{word}", start_pos or pos))
        return longer

    def _of_token(self, token: str) -> Senses:
        word = normalize(token)
        if is_unspaced(word) and "_" in headword_of(word):  # another tokeniser's word
            return self.of_phrase(word)
        if self.is_glossary:
            return self._terms(word)
        if not self.has_pos:
            return self._induced(word)

        own = self._senses([(spelling, "") for spelling in spellings(word)])
        if len(word) > 1 and word.isupper() and self.spelled_as(own, word):
            return own  # "AIDS" is no plural
        senses = self._senses(self._readings[token])
        if not word.islower():
            return senses
        # A symbol shows its capitals in the plural, so "was" is not Washington.
        plain = [sense for sense in senses if sense in own or not is_symbol(self._words[sense])]
        return tuple(plain) or senses

    def _induced(self, word: str) -> Senses:
        """A form that has senses of its own got them from all its uses, whatever their lemmas."""
        own = self._own(word)  # without waiting for a lemmatiser
        listed = self._listed_readings(word.lower())
        return own or self._senses(listed) or self._senses(self._readings[word])

    def _terms(self, word: str) -> Senses:
        """The senses of the term that is spelled so, or else of those that it is a form of."""
        readings = self._readings[word] + [(word.upper(), "")]
        own_spellings = spellings(word)
        own: list[int] = []
        others: list[int] = []
        for headword, pos in readings:
            for sense in self._entry(headword, pos):
                implied_pos = "" if self._pos[sense] == "v" else pos
                term = self._aliases.get(headword, {}).get(sense) or self._words[sense]
                if may_spell(word, term, implied_pos, self.language):
                    (own if headword in own_spellings else others).append(sense)
        if word.isupper():  # "IT" is the acronym, where the glossary has "it" too
            own = list(self._entry(word)) or own
        senses = own + others if self.has_pos else own or others
        return tuple(dict.fromkeys(senses))

    def _forms(self, token: str) -> frozenset[str]:
        """Everything that the token may stand for."""
        return frozenset(word for word, _ in self._readings[token])

    def _phrase_forms(self, token: str) -> frozenset[str]:
        """Every word of an entry that may be, or may begin, this token."""
        return frozenset(word.partition("_")[0] for word, _ in self._phrase_readings[token])

    def _followers(self, token: str) -> frozenset[str]:
        """The words that follow this token in some entry."""
        of_each_form = [self._next_words[form] for form, _ in self._phrase_readings[token]]
        words = _NOTHING.union(*of_each_form)
        return words or _NOTHING  # one shared object, which stays in the processor's cache

    def _words_after(self, start: str) -> frozenset[str]:
        endings = _continuing(self._names, start + "_")
        return frozenset(ending.partition("_")[0] for ending in endings)

    def _read(self, token: str) -> list[Reading]:
        """The token's own spellings, and then the lemmas that it may be a form of."""
        word = normalize(token)
        readings = self._as_written(word)
        if any(self._place(name) >= 0 or name in self._aliases for name, _ in readings):
            return readings
        if self.language == "en" and not word.isascii():
            readings += self._as_written(without_accents(word))
        if "-" in word.strip("-") and not self.is_glossary:  # co-operate, to-day
            readings += self._as_written(word.replace("-", ""))
        for form in dict.fromkeys(form for form, _ in readings):
            variants = self._accented.get(folded(form), [])
            if variants and self._may_lack_accents(word):
                readings += [(variant, "") for variant in variants]
        if self.language != "en" and (self.has_pos or self.is_glossary):
            readings += self._with_same_stem(word)
        return list(dict.fromkeys(readings))

    def _with_same_stem(self, word: str) -> list[Reading]:
        """The last resort, for a form that no lemmatiser knows, such as a new compound's plural."""
        is_name = not word.islower() and self.language != "de"
        if is_name or (has_lemmas(self.language) and is_ordinary(word, self.language)):
            return []
        [stem] = stems_of([word], self.language)
        names = self._by_stem.get(stem, []) if len(stem) >= SHORTEST_STEM else []
        return [(name, "") for name in names]

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        words = [name for name in self._names if name.isalpha() and name.islower()]
        by_stem: dict[str, list[str]] = {}
        for word, stem in zip(words, stems_of(words, self.language), strict=True):
            by_stem.setdefault(stem, []).append(word)
        return by_stem

    def _may_lack_accents(self, word: str) -> bool:
        """English drops accents, and so do capitals. Elsewhere they tell words apart."""
        if self.language == "en":
            return True
        is_bare = word == without_accents(word)
        return is_bare and (word.isupper() or not is_ordinary(word, self.language))

    def _as_written(self, word: str) -> list[Reading]:
        """The readings that keep the word's letters and accents."""
        lowered = word.lower()
        readings = [(spelling, "") for spelling in spellings(word)]
        readings += self._listed_readings(lowered)
        for singular in acronym_singulars(word):
            readings += [(singular, "n"), (singular.lower(), "n")]
        if self._by_rule:
            return readings + self._regular_readings(lowered, readings)

        start, hyphen, _ = lowered.rpartition("-")
        for lemma, pos in self._lemmas(word.rpartition("-")[2]):
            readings += [(spelling, pos) for spelling in spellings(start + hyphen + lemma)]
        return readings

    def _lemmas(self, word: str) -> list[Reading]:
        form = word.lower()
        if self.language == "en":
            return english_bases(form)
        # In German, "Karten" is a noun's plural, and "karten" a verb.
        lemmas = [lemma_of(own, self.language).lower() for own in dict.fromkeys([form, word])]
        readings = [(lemma, "") for lemma in dict.fromkeys(lemmas) if lemma != form]
        if self.is_other_wordnet or self.is_glossary:
            bases = other_bases(form, self.language)
            readings += [(base, pos) for base, pos in bases if self.has_pos or pos == "n"]
        return readings

    def _read_in_phrase(self, token: str) -> list[Reading]:
        """The rest of a phrase says what is meant, so case counts for nothing in it: "c++"."""
        readings = self._readings[token]
        in_capitals = normalize(token).upper()
        if self.is_glossary and (in_capitals, "") not in readings:
            return [*readings, (in_capitals, "")]
        return readings

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        """The words of entries that have accents or a ß, under their folded spellings."""
        unusual = [word for word in self._names if not word.isascii()]
        by_folded: dict[str, list[str]] = {}
        for word in dict.fromkeys("_".join(unusual).split("_")):
            if folded(word) != word.lower():
                by_folded.setdefault(folded(word), []).append(word)
        return by_folded

    def _listed_readings(self, form: str) -> list[Reading]:
        """The lemmas for which the dictionary lists this irregular form."""
        readings = []
        for line in _continuing(self._inflections, form + "\t"):
            lemma, _, pos = line.partition("\t")
            readings.append((lemma, pos))
        return readings

    def _regular_readings(self, form: str, readings: list[Reading]) -> list[Reading]:
        """What English's regular endings add to the readings found so far."""
        # A listed form is exempt from the rules: that is how WordNet keeps "seed" from "see".
        listed = {pos for _, pos in readings}
        bases = [(base, pos) for base, pos in regular_bases(form) if pos not in listed]
        if "-" in form:
            bases += [(base.replace("-", "_"), pos) for base, pos in bases]
        is_known = any(self._place(word) >= 0 for word, _ in readings + bases)
        if not is_known:
            return bases  # one of them may still be part of a phrase
        return [(base, pos) for base, pos in bases if self._entry(base, pos)]

    def _senses(self, readings: list[Reading]) -> Senses:
        """The senses of all the readings: "saw" is a noun, and a past tense."""
        senses: list[int] = []
        for headword, pos in readings:
            senses += self._entry(headword, pos)
        return tuple(dict.fromkeys(senses))

    def _own(self, word: str, pos: str = "") -> Senses:
        """The senses of the first spelling that has an entry."""
        for spelling in spellings(word):
            senses = self._entry(spelling, pos)
            if senses:
                return senses
        return ()

    def _entry(self, headword: str, pos: str = "") -> Senses:
        place = self._place(headword)
        senses = tuple(range(self._bounds[place], self._bounds[place + 1])) if place >= 0 else ()
        if headword in self._aliases:
            senses = tuple(dict.fromkeys([*senses, *self._aliases[headword]]))
        return self.only(senses, pos)

    def _place(self, headword: str) -> int:
        """Where this very spelling is among the headwords, or else -1."""
        place = bisect_left(self._headwords, headword)
        if place < len(self._headwords) and self._headwords[place] == headword:
            return place
        return -1


def _continuing(lines: list[str], prefix: str) -> list[str]:
    """What follows the prefix in each of the sorted lines that have it."""
    start = bisect_left(lines, prefix)
    if start == len(lines) or not lines[start].startswith(prefix):
        return []
    end = bisect_left(lines, prefix + "\U0010ffff", start)  # the last character of all
    return [line[len(prefix) :] for line in lines[start:end]]
