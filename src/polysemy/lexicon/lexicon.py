"""From words as people write them to senses: through case, inflection and phrases."""

from bisect import bisect_left
from collections.abc import Sequence

from polysemy.support.arrays import Array, Memo
from polysemy.text.english import regular_bases
from polysemy.text.language import lemma_of
from polysemy.text.tokens import headword_of, normalize

Senses = tuple[int, ...]
"""Rows of the inventory."""
Reading = tuple[str, str]
"""A headword that a word may stand for, and the part of speech that this implies, if any."""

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
    """

    def __init__(
        self, headwords: list[str], bounds: Array, pos: str, inflections: list[str], language: str
    ) -> None:
        self._headwords = headwords
        self._bounds = bounds
        self._pos = pos
        self._inflections = inflections
        self._language = language
        self.has_pos = not pos.isspace()
        self.has_phrases = any("_" in headword for headword in headwords)
        # An English wordnet lists its irregular forms and leaves the others to rules.
        self._by_rule = self.has_pos and language == "en" and bool(inflections)

        # These are asked about every token of a text, so they remember their answers.
        self.of_token = Memo(self._of_token)
        self.forms = Memo(self._forms)
        self.followers = Memo(self._followers)
        self._readings = Memo(self._read)
        self._next_words = Memo(self._words_after)

    def of_lemma(self, lemma: str, pos: str = "") -> Senses:
        """The senses of a word's own entry or, failing that, of what it is a form of."""
        return self._own(headword_of(lemma), pos) or self.of_phrase(lemma, pos)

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
        for word in _spellings(token) + lemmas:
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
        end = first
        found: Senses = ()
        readings = self._readings[tokens[first]]
        for last in range(first + 1, len(tokens)):
            readings = self._extended(readings, tokens[last])
            if not readings:
                break
            senses = self._senses(readings)
            if senses:
                end = last + 1
                found = senses
        return end, found

    def _extended(self, starts: list[Reading], token: str) -> list[Reading]:
        """The readings of a phrase, one token longer, that still begin some entry."""
        longer = []
        for start, start_pos in starts:
            next_words = self._next_words[start]
            for word, pos in self._readings[token]:
                # Only one word of a phrase is inflected: "gave up", "ice creams".
                if word in next_words and not (start_pos and pos):
                    longer.append((f"{start}_{word}", start_pos or pos))
        return longer

    def _of_token(self, token: str) -> Senses:
        if not self.has_pos:
            own = self._own(normalize(token))
            if own:
                return own  # without waiting for a lemmatiser
        return self._senses(self._readings[token])

    def _forms(self, token: str) -> frozenset[str]:
        """Everything that the token may stand for."""
        return frozenset(word for word, _ in self._readings[token])

    def _followers(self, token: str) -> frozenset[str]:
        """The words that follow this token in some entry."""
        of_each_form = [self._next_words[form] for form in self.forms[token]]
        words = _NOTHING.union(*of_each_form)
        return words or _NOTHING  # one shared object, which stays in the processor's cache

    def _words_after(self, start: str) -> frozenset[str]:
        endings = _continuing(self._headwords, start + "_")
        return frozenset(ending.partition("_")[0] for ending in endings)

    def _read(self, token: str) -> list[Reading]:
        """The token's own spellings, and then the lemmas that it may be a form of."""
        word = normalize(token)
        lowered = word.lower()
        readings = [(spelling, "") for spelling in _spellings(word)]
        readings += self._listed_readings(lowered)
        is_plural_acronym = word.endswith("s") and len(word) > 2 and word[:-1].isupper()
        if is_plural_acronym:
            readings.append((word[:-1], ""))
        if self._by_rule:
            return readings + self._regular_readings(lowered, readings)
        lemma = lemma_of(lowered, self._language).lower()
        if lemma != lowered:
            readings += [(spelling, "") for spelling in _spellings(lemma)]
        return readings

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
        is_known = any(self._place(word) >= 0 for word, _ in readings + bases)
        if not is_known:
            return bases  # one of them may still be part of a phrase
        return [(base, pos) for base, pos in bases if self._entry(base, pos)]

    def _senses(self, readings: list[Reading]) -> Senses:
        """Parts of speech let a form have several bases: "saw" is a noun, and a past tense."""
        senses: list[int] = []
        for headword, pos in readings:
            entry = self._entry(headword, pos)
            if entry and not self.has_pos:
                return entry
            senses += entry
        return tuple(dict.fromkeys(senses))

    def _own(self, word: str, pos: str = "") -> Senses:
        """The senses of the first spelling that has an entry."""
        for spelling in _spellings(word):
            senses = self._entry(spelling, pos)
            if senses:
                return senses
        return ()

    def _entry(self, headword: str, pos: str = "") -> Senses:
        place = self._place(headword)
        if place < 0:
            return ()
        senses = range(self._bounds[place], self._bounds[place + 1])
        return self.only(tuple(senses), pos)

    def _place(self, headword: str) -> int:
        """Where this very spelling is among the headwords, or else -1."""
        place = bisect_left(self._headwords, headword)
        if place < len(self._headwords) and self._headwords[place] == headword:
            return place
        return -1


def _spellings(word: str) -> list[str]:
    """The spellings to look a word up under, its own first."""
    lowered = word.lower()
    spellings = [word, lowered, lowered.replace("-", "_")]
    capitalised = word.capitalize()
    # Never the word in capitals, so that an entry for IT leaves "it" alone, and one for A "a".
    if not capitalised.isupper():
        spellings.append(capitalised)
    return list(dict.fromkeys(spellings))


def _continuing(lines: list[str], prefix: str) -> list[str]:
    """What follows the prefix in each of the sorted lines that have it."""
    start = bisect_left(lines, prefix)
    if start == len(lines) or not lines[start].startswith(prefix):
        return []
    end = bisect_left(lines, prefix + "\U0010ffff", start)  # the last character of all
    return [line[len(prefix) :] for line in lines[start:end]]
