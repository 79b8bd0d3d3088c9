"""Counting the work that a request asks for, before any of it is done.

The size of a body says little about that: in WordNet, the four bytes of "cut " bring 75 candidate
senses, and some methods compare each of them with every word of the window. Work is counted in
steps. One step is what the default method spends on a token, or on one of its candidates.
"""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.exceptions import HTTPException

from polysemy.api.methods import MethodOptions, configure
from polysemy.api.model import SenseModel
from polysemy.sensegram.strategies import Similarity
from polysemy.tagging.contextual import Contextual
from polysemy.text.document import Document
from polysemy.web.schemas import Choices


class Cost(NamedTuple):
    """The steps that a method takes."""

    of_token: float = 1
    of_candidate: float = 1


COSTS = {
    # To find the clues, the transformer reads a sentence again for each of its content words.
    "contextual": Cost(of_token=200, of_candidate=2),
    # The Lesk methods hold a set of words for each candidate, and these sets grow in this order.
    "lesk": Cost(of_candidate=4),
    "extended-lesk": Cost(of_candidate=10),
    "veclesk": Cost(of_candidate=40),
}
STEPS_OF_TEXT = 5
"""For each text of a batch, even an empty one."""
CHARACTERS_IN_STEP = 20
"""Long tokens and white space take some reading too."""
STEPS_OF_COMPARISON = 3
"""The thesis's methods hold a vector for each pair of a candidate and a token of its window."""
ANSWER_BYTES_OF_STEP = 50
"""The limit on an answer is this many bytes for each step of the limit on work."""


def cost_of(model: SenseModel, method: str | None, window: int | None, token_count: int) -> Cost:
    """The cost of a method with this window, which is never wider than all the tokens."""
    options = MethodOptions()
    if method is not None:
        options["method"] = method
    usual = configure(model.method, options)
    if isinstance(usual, Similarity):
        width = min(window or usual.window, token_count)
        return Cost(of_candidate=STEPS_OF_COMPARISON * width)

    is_contextual = isinstance(usual, Contextual)  # it is the default where there are no vectors
    cost = COSTS.get("contextual" if is_contextual else method or "default", Cost())
    usual_window = getattr(usual, "window", None)
    if not (window and usual_window):
        return cost
    widening = max(min(window, token_count) / usual_window, 1)
    return cost._replace(of_candidate=cost.of_candidate * widening)


def count_work(
    model: SenseModel, documents: Sequence[Document], choices: Choices, max_work: int
) -> float:
    """The steps that tagging takes at most. The request is refused as soon as they are too many.

    Every word counts, even if one is asked about, because the others may be read as its context.
    """
    token_count = sum(len(document.tokens) for document in documents)
    cost = cost_of(model, choices.method, choices.window, token_count)
    senses_of = model.inventory.lexicon.of_token
    steps = 0.0
    # A correction is read, but its words are not scored.
    taught = [Document(correction.text) for correction in choices.corrections or []]
    for number, document in enumerate([*documents, *taught]):
        steps += STEPS_OF_TEXT + len(document.text) / CHARACTERS_IN_STEP
        steps += cost.of_token * len(document.tokens)
        for token in document.tokens if number < len(documents) else ():
            if steps > max_work:
                break
            steps += cost.of_candidate * len(senses_of[token])
        if steps > max_work:
            raise HTTPException(
                413,
                f"This is more work than one request may ask for ({max_work:,} steps). "
                "Split the text, choose a quicker method or a narrower window, "
                "or start the server with a higher --max-work.",
            )
    return steps
