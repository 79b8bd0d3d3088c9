"""From words as people write them to senses: through case, inflection and phrases."""

from bisect import bisect_left
from collections.abc import Sequence

from polysemy.support.arrays import Array, Memo
from polysemy.text.english import regular_bases
from polysemy.text.language import lemma_of
from polysemy.text.tokens import headword_of, normalize

Senses = tuple[int, ...]
Reading = tuple[str, str]
"""A headword that a word may stand for, and the part of speech that this implies, if any."""

_NOTHING: frozenset[str] = frozenset()


class Lexicon:
    def __init__(
        self, headwords: list[str], bounds: Array, pos: str, inflections: list[str], language: str
    ) -> None:
        self._headwords, self._bounds, self._pos = headwords, bounds, pos
        self._inflections, self._language = inflections, language
        self.has_pos = not pos.isspace()
        # An English wordnet lists its irregular forms and leaves the others to rules.
        self._by_rule = self.has_pos and language == "en" and bool(inflections)
        self.has_phrases = any("_" in headword for headword in headwords)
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
        listed = _continuing(self._inflections, token.lower() + "\t")
        for word in *_spellings(token), *(line.partition("\t")[0] for line in listed):
            if (at := self._place(word)) >= 0:
                return at
        return -1

    def only(self, senses: Senses, pos: str) -> Senses:
        if not (pos and self.has_pos):
            return senses
        return tuple([sense for sense in senses if self._pos[sense] in (pos, " ")])

    def longest(self, tokens: Sequence[str], first: int) -> tuple[int, Senses]:
        """The end and the senses of the longest entry of several tokens that starts here."""
        found: tuple[int, Senses] = first, ()
        readings = self._readings[tokens[first]]
        for last in range(first + 1, len(tokens)):
            readings = [
                (f"{start}_{word}", start_pos or pos)
                for start, start_pos in readings
                for word, pos in self._readings[tokens[last]]
                if word in self._next_words[start] and not (start_pos and pos)
            ]
            if not readings:
                break
            if senses := self._senses(readings):
                found = last + 1, senses
        return found

    def _of_token(self, token: str) -> Senses:
        own = () if self.has_pos else self._own(normalize(token))  # needs no lemmatiser
        return own or self._senses(self._readings[token])

    def _forms(self, token: str) -> frozenset[str]:
        """Everything that the token may stand for."""
        return frozenset(word for word, _ in self._readings[token])

    def _followers(self, token: str) -> frozenset[str]:
        """The words that follow this token in some entry."""
        words = _NOTHING.union(*map(self._next_words.__getitem__, self.forms[token]))
        return words or _NOTHING  # one shared object, which stays in the processor's cache

    def _words_after(self, start: str) -> frozenset[str]:
        return frozenset(r.partition("_")[0] for r in _continuing(self._headwords, start + "_"))

    def _read(self, token: str) -> list[Reading]:
        word = normalize(token)
        lowered = word.lower()
        readings = [(spelling, "") for spelling in _spellings(word)]
        for line in _continuing(self._inflections, lowered + "\t"):
            base, _, pos = line.partition("\t")
            readings.append((base, pos))
        if word.endswith("s") and len(word) > 2 and word[:-1].isupper():
            readings.append((word[:-1], ""))
        if self._by_rule:
            # A listed form is exempt from the rules: that is how WordNet keeps "seed" from "see".
            listed = {pos for _, pos in readings}
            bases = [base for base in regular_bases(lowered) if base[1] not in listed]
            is_known = any(self._place(word) >= 0 for word, _ in [*readings, *bases])
            readings += [base for base in bases if not is_known or self._entry(*base)]
        elif (lemma := lemma_of(lowered, self._language).lower()) != lowered:
            readings += [(spelling, "") for spelling in _spellings(lemma)]
        return readings

    def _senses(self, readings: list[Reading]) -> Senses:
        """Parts of speech let a form have several bases: "saw" is a noun, and a past tense."""
        entries = (self._entry(*reading) for reading in readings)
        if self.has_pos:
            return tuple(dict.fromkeys(sense for senses in entries for sense in senses))
        return next(filter(None, entries), ())

    def _own(self, word: str, pos: str = "") -> Senses:
        return next(filter(None, (self._entry(form, pos) for form in _spellings(word))), ())

    def _entry(self, headword: str, pos: str = "") -> Senses:
        if (at := self._place(headword)) < 0:
            return ()
        return self.only(tuple(range(self._bounds[at], self._bounds[at + 1])), pos)

    def _place(self, headword: str) -> int:
        at = bisect_left(self._headwords, headword)
        return at if at < len(self._headwords) and self._headwords[at] == headword else -1


def _spellings(word: str) -> list[str]:
    """Never the word in capitals, so that an entry for IT leaves "it" alone."""
    lowered = word.lower()
    capitalised = word if (first := word.capitalize()).isupper() else first
    return list(dict.fromkeys([word, lowered, lowered.replace("-", "_"), capitalised]))


def _continuing(lines: list[str], prefix: str) -> list[str]:
    """What follows the prefix in each of the sorted lines that have it."""
    start = bisect_left(lines, prefix)
    if start == len(lines) or not lines[start].startswith(prefix):
        return []
    end = bisect_left(lines, prefix + "\U0010ffff", start)
    return [line[len(prefix) :] for line in lines[start:end]]
