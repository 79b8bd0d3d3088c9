"""Phrases against their own words: is "went to" one verb here, or two words?"""

from math import log
from typing import NamedTuple

import numpy as np

from polysemy.lexicon.function_words import BOUNDARY, CLASS_OF, CONTENT, class_at
from polysemy.lexicon.lexicon import Lexicon, Senses
from polysemy.lexicon.phrases import Phrase, opens_with_function_word
from polysemy.lexicon.targets import Place, candidates
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, Memo
from polysemy.tagging.decisions import Findings
from polysemy.tagging.names import is_usually_capitalised
from polysemy.tagging.regression import Features
from polysemy.text.document import Document
from polysemy.text.english import PARTICLES, PREPOSITIONS_TOO

NO_TARGET = -1


class Contest(NamedTuple):
    """A phrase, and the targets of a batch that stand for it and for its first content word."""

    document: Document
    phrase: Phrase
    target: int
    rival: int
    """`NO_TARGET` if none of its words has a sense."""


def place_of(phrase: Phrase) -> Place:
    return Place(phrase.first, phrase.last, phrase.senses)


def rival_of(document: Document, lexicon: Lexicon, phrase: Phrase) -> Place | None:
    """The phrase's first content word, read by itself."""
    for at in range(phrase.first, phrase.last):
        if CLASS_OF[document.tokens[at]] == CONTENT:
            senses = candidates(document, lexicon, at, at + 1)
            if senses:
                return Place(at, at + 1, senses)
    return None


def names_of(inventory: Inventory, document: Document, phrase: Phrase) -> tuple[str, str]:
    """The names under which `phrases.json` counts the phrase: anywhere, and in this frame.

    Only a phrase that ends in a function word has frames: "go to the", unlike "go to school".
    """
    word = inventory.words[phrase.senses[0]].lower()
    if phrase.particle is not None:
        return word.replace(" ", " … "), ""
    if class_at(document.tokens, phrase.last - 1) == CONTENT:
        return word, ""
    following = class_at(document.tokens, phrase.last)
    if following == CONTENT:
        token = document.tokens[phrase.last]
        following = f"<{inventory.usual_pos(token)}>" if token.islower() else "<name>"
    elif following not in ("<determiner>", BOUNDARY):
        following = "<other>"
    return word, f"{word} {following}"


def _record(name: str) -> tuple[int, int]:
    """How often SemCor has the phrase as a whole, and how often as its words."""
    counts = read_fitted("phrases")
    return counts["whole"].get(name, 0), counts["apart"].get(name, 0)


def phrase_features(findings: Findings, contests: list[Contest]) -> Features:
    """The evidence that each phrase is meant as a whole."""
    inventory = findings.batch.inventory
    targets = np.array([contest.target for contest in contests])
    rivals = np.array([contest.rival for contest in contests])
    has_rival = rivals != NO_TARGET

    cues = [_cues(inventory, contest.document, contest.phrase) for contest in contests]
    columns = np.array([list(own.values()) for own in cues], float).T
    features = dict(zip(cues[0], columns, strict=True))

    pos = inventory.pos[findings.batch.senses]  # (candidates,)
    verb_shares = findings.expected(pos == ord("v"))  # (targets,)
    noun_shares = findings.expected(pos == ord("n"))
    is_verb = verb_shares[targets]  # (contests,)
    is_noun = noun_shares[targets]
    leads = (findings.best_fits[targets] - findings.best_fits[rivals]) * has_rival
    literalness = inventory.derived(_literalness)
    literal = np.array([literalness[contest.phrase.senses] for contest in contests])
    return features | {
        "verb": is_verb,
        "noun": is_noun,
        "verb, but not its word": is_verb * (1 - verb_shares[rivals]) * has_rival,
        "noun, but its word a verb": is_noun * verb_shares[rivals] * has_rival,
        "fit": findings.best_fits[targets],
        "lead in fit": leads,
        # A literal phrase is right wherever its words are. A figure of speech needs its context.
        "literal noun": literal * is_noun,
        "figure that fits": (1 - literal) * findings.highest(findings.vector_fits)[targets],
    }


def _literalness(inventory: Inventory) -> Memo[Senses, float]:
    """The cosine of a phrase's words with its nearest sense, which is low for "red tape"."""

    def literalness(senses: Senses) -> float:
        [words] = inventory.working_space.phrases([inventory.words[senses[0]]])
        return float((inventory.vectors_of(np.array(senses)) @ words).max())

    return Memo(literalness, 20_000)


def _cues(inventory: Inventory, document: Document, phrase: Phrase) -> dict[str, float]:
    """What the phrase's record and the grammar around it say."""
    tokens = document.tokens
    end = phrase.last - 1 if phrase.particle is None else phrase.particle
    last_word = tokens[end].lower()
    following = class_at(tokens, end + 1)
    anywhere, in_frame = names_of(inventory, document, phrase)
    whole, apart = _record(anywhere)
    share = (whole + 0.5) / (whole + apart + 1)
    whole_in_frame, apart_in_frame = _record(in_frame)
    share = (whole_in_frame + 2 * share) / (whole_in_frame + apart_in_frame + 2)

    is_particle = last_word in PARTICLES and last_word not in ("in", "on")
    is_particle = is_particle or phrase.particle is not None
    is_preposition = not is_particle and CLASS_OF[last_word] != CONTENT
    opens_with_grammar = opens_with_function_word(document, phrase)
    space = inventory.working_space
    rows = space.vectors.rows([tokens[at] for at in phrase.tokens])
    return {
        "record": log(share / (1 - share)),
        "no record": whole + apart == 0,
        "split": phrase.particle is not None,
        "split by a verb": (
            phrase.particle is not None
            and _usual_pos(inventory, tokens, end - 1) == "v"
            and class_at(tokens, end - 2) != "<determiner>"
        ),
        "long": phrase.last - phrase.first > 2,
        "opens with grammar": opens_with_grammar,
        "opens with grammar, then noun": (
            opens_with_grammar and _usual_pos(inventory, tokens, end + 1) == "n"
        ),
        "opens with adjective": _usual_pos(inventory, tokens, phrase.first) == "a",
        "rarity": space.salience[rows].max(),
        "particle": is_particle,
        "particle or preposition, then determiner": (
            last_word in PREPOSITIONS_TOO and following == "<determiner>"
        ),
        "preposition": is_preposition,
        "preposition, then determiner": is_preposition and following == "<determiner>",
        "preposition, then content": is_preposition and following == CONTENT,
        "grammar, then stop": (is_particle or is_preposition) and following == BOUNDARY,
        "then content": following == CONTENT,
        **_name_cues(inventory, document, phrase),
    }


def _name_cues(inventory: Inventory, document: Document, phrase: Phrase) -> dict[str, bool]:
    """People write "new york" for the city, but "red river" is a river that is red."""
    words = [document.tokens[at] for at in phrase.tokens]
    is_name = all(inventory.capitalised[row] > 0.5 for row in phrase.senses)
    lacks_capitals = is_name and all(word == word.lower() for word in words)
    is_description = lacks_capitals and all(_is_ordinary(inventory, word) for word in words)
    return {
        "name": is_name and not lacks_capitals,
        "name without capitals": lacks_capitals,
        "name in ordinary words": is_description and not document.text.islower(),
    }


def _is_ordinary(inventory: Inventory, word: str) -> bool:
    """Whether the word is grammar, or has an entry and is mostly written without a capital."""
    is_listed = bool(inventory.lexicon.of_token[word])
    return CLASS_OF[word] != CONTENT or (is_listed and not is_usually_capitalised(word))


def _usual_pos(inventory: Inventory, tokens: list[str], at: int) -> str | None:
    """None unless a content word stands here."""
    return inventory.usual_pos(tokens[at]) if class_at(tokens, at) == CONTENT else None


def winners(contests: list[Contest], probabilities: Array) -> list[tuple[Contest, float]]:
    """One document's likely phrases, without overlaps: the longer first, and then the likelier."""
    pairs = zip(contests, probabilities.tolist(), strict=True)
    likely = [(contest, chance) for contest, chance in pairs if chance > 0.5]
    likely.sort(key=lambda pair: (-len(pair[0].phrase.tokens), -pair[1]))
    taken: set[int] = set()
    chosen = []
    for contest, chance in likely:
        if taken.isdisjoint(contest.phrase.tokens):
            taken.update(contest.phrase.tokens)
            chosen.append((contest, chance))
    return chosen
