"""The evidence that a capitalised word is a name that the dictionary does not list."""

import re
from math import log

import numpy as np

from polysemy.lexicon.function_words import CLASS_OF, CONTENT, class_at
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, Memo, bounds_of, ranges
from polysemy.tagging.batch import Batch
from polysemy.tagging.decisions import Findings
from polysemy.tagging.regression import Features
from polysemy.text.document import Document

USUAL_CAPITALS = 5
"""The percentage of capitals that is assumed for a word that `capitals.json` does not list."""
PERSON = "%1:18:"
"""In the key of each of WordNet's nouns for people."""
GROUP = "%1:14:"
PLACE = "%1:15:"
YEARS = re.compile(r"\([^()]*\d\d[^()]*\)$")
ENDS_SENTENCE = frozenset(".!?…:;\"“”'‘’`([*-–—•>#|")
TITLES = frozenset({"Mr", "Mrs", "Ms", "Dr", "Prof", "St"})
HEADING_REACH = 5


def _is_capitalised(token: str) -> bool:
    is_plain_word = token.isalpha() and CLASS_OF[token] == CONTENT
    return is_plain_word and token[0].isupper() and not token.isupper()


IS_CAPITALISED = Memo(_is_capitalised, 50_000)


def capitalised_targets(batch: Batch) -> Array:
    """The targets of one word that could be names."""
    tokens = batch.tokens
    has_capital = np.array([IS_CAPITALISED[tokens[at]] for at in batch.first.tolist()])
    targets = np.flatnonzero(has_capital & (batch.last - batch.first == 1))
    if batch.inventory.lexicon.is_glossary:
        # Contracts capitalise their terms, so only a word that mostly is a name can be one.
        return targets[[is_usually_capitalised(tokens[at]) for at in batch.first[targets].tolist()]]
    return targets


def is_usually_capitalised(word: str) -> bool:
    """Whether English text mostly gives the word a capital inside a sentence."""
    return bool(read_fitted("capitals").get(word.lower(), 0) > 50)


def name_features(findings: Findings, targets: Array) -> Features:
    batch = findings.batch
    written = np.array(_written_cues(batch, targets), float)  # (targets, cues)
    usually_capital, is_inside, after_capital, before_capital, after_determiner = written.T

    sizes = np.diff(batch.bounds)[targets]
    candidates = ranges(batch.bounds[targets], batch.bounds[targets + 1])
    starts = bounds_of(sizes)[:-1]
    senses = batch.senses[candidates]
    kinds = batch.inventory.derived(_kinds_of_senses)
    of_senses = np.array([kinds[row] for row in senses.tolist()], bool)  # (candidates, kinds)
    is_proper, is_given, is_surname, is_title = of_senses.T

    def share(is_counted: Array) -> Array:
        return np.add.reduceat(findings.probabilities[candidates] * is_counted, starts)

    plain = share(~is_proper) > 0.5  # (targets,)
    tallies = batch.inventory.tallies[senses]
    thing_tallies = tallies * (is_proper & ~is_given & ~is_surname)
    features = {
        "plain sense": plain,
        "plain sense, inside": plain * is_inside,
        "title, inside": plain * is_inside * (share(is_title) > 0.5),
        "frequent sense, inside": plain * is_inside * share(np.log1p(tallies)),
        "plain sense, first, usually capital": plain * (1 - is_inside) * usually_capital,
        "after capital": after_capital,
        "before capital": before_capital * is_inside,
        "first, before capital": before_capital * (1 - is_inside),
        "first, before capital, usually capital": before_capital
        * (1 - is_inside)
        * usually_capital,
        "after determiner": after_determiner,
        "given name": share(is_given) > 0.5,
        "may be given name": np.maximum.reduceat(is_given, starts) * usually_capital.clip(0),
        "surname after capital": (share(is_surname) > 0.5) * after_capital,
        "known thing": np.log1p(np.maximum.reduceat(thing_tallies, starts)),
        "best fit": findings.best_fits[targets],
    }
    if findings.names is not None:
        features["name fit"] = findings.names[targets]
    return features


def _written_cues(batch: Batch, targets: Array) -> list[tuple[float, ...]]:
    """How often each word has a capital, and what the words beside it say about this one."""
    percentages = read_fitted("capitals")
    documents = [batch.documents[number] for number in batch.document_of[targets].tolist()]
    places = (batch.first[targets] - batch.low[targets]).tolist()
    cues: list[tuple[float, ...]] = []
    for document, at in zip(documents, places, strict=True):
        tokens = document.tokens
        percentage = percentages.get(tokens[at].lower(), USUAL_CAPITALS)
        is_telling = not _is_heading(tokens, at)
        after_title = at > 1 and tokens[at - 1] == "." and tokens[at - 2] in TITLES
        is_inside = is_telling and (after_title or not _opens_line(document, at))
        after_capital = after_title or (is_inside and IS_CAPITALISED[tokens[at - 1]])
        has_next = at + 1 < len(tokens) and not _opens_line(document, at + 1)
        cues.append(
            (
                log(percentage / (100 - percentage)),
                is_inside,
                after_capital,
                is_telling and has_next and IS_CAPITALISED[tokens[at + 1]],
                class_at(tokens, at - 1) == "<determiner>",
            )
        )
    return cues


def _opens_line(document: Document, at: int) -> bool:
    """Whether any word would have a capital here, after a full stop, a mark or a line break."""
    if at == 0 or document.tokens[at - 1] in ENDS_SENTENCE:
        return True
    offsets = document.offsets
    return "\n" in document.text[offsets[2 * at - 1] : offsets[2 * at]]


def _is_heading(tokens: list[str], at: int) -> bool:
    """Whether all the content words around have capitals, as in a title."""
    around = tokens[max(at - HEADING_REACH, 0) : at + HEADING_REACH + 1]
    words = [token for token in around if CLASS_OF[token] == CONTENT and token.isalpha()]
    return len(words) >= 3 and not any(word.islower() for word in words)


def _kinds_of_senses(inventory: Inventory) -> Memo[int, tuple[bool, bool, bool, bool]]:
    """Whether each sense is a name; a given name; a surname; or a title, such as Mayor."""
    lexicon = inventory.lexicon

    def is_person(row: int) -> bool:
        return inventory.words[row][:1].isupper() and PERSON in inventory.ids[row]

    def kinds(row: int) -> tuple[bool, bool, bool, bool]:
        word = inventory.words[row]
        if not is_person(row):
            is_title = any(field in inventory.ids[row] for field in (PERSON, GROUP, PLACE))
            return word[:1].isupper(), False, False, is_title
        longer = [lexicon.longest([word, follower], 0) for follower in lexicon.followers[word]]
        namesakes = [senses[0] for _, senses in longer if senses and is_person(senses[0])]
        is_given_name = any(_has_lived(inventory, namesake) for namesake in namesakes)
        return True, is_given_name, _has_lived(inventory, row) and not is_given_name, False

    return Memo(kinds)


def _has_lived(inventory: Inventory, row: int) -> bool:
    """Whether the sense's definition ends in years, as those of WordNet's individuals do."""
    return bool(YEARS.search(inventory.views[row].gloss or ""))
