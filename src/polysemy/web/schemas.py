"""The shapes of requests and answers, from which the OpenAPI description is made."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from polysemy.api.methods import METHODS
from polysemy.tagging.tags import Status

MAX_WINDOW = 1_000
MAX_WORD = 200
MAX_TEXTS = 50_000
MAX_CORRECTIONS = 2_000
FROM_MODEL = [""]
"""Marks a field as having an example. The application fills in its default model's."""

Word = Annotated[str, Field(max_length=MAX_WORD)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Correction(Shape):
    """A use of a word, and its right sense."""

    text: str
    start: int
    end: int
    sense: str | None = Field(max_length=2 * MAX_WORD)
    """An id, a label or a name for a new sense; or null, if no sense fits."""


class Choices(Shape):
    """What every request to tag may choose."""

    model: str | None = None
    """A name from /api/models. Default: the first."""
    method: str | None = Field(None, description=f"default, contextual, {', '.join(METHODS)}.")
    window: int | None = Field(None, ge=1, le=MAX_WINDOW)
    """Tokens on each side that count as context."""
    min_confidence: float = Field(0, ge=0, le=1)
    """Give no sense below this probability."""
    force_choice: bool = False
    """Choose the likeliest sense even where none seems to fit."""
    details: bool = True
    """Include each tag's scores and clues. It is faster without."""
    corrections: list[Correction] | None = Field(None, max_length=MAX_CORRECTIONS)
    """Answer as if the model had been taught these. They affect this request alone."""

    def options(self) -> dict[str, Any]:
        """The keywords for the library."""
        own = {"model", "details", "text", "texts", "corrections", "count"}
        return self.model_dump(exclude=own, exclude_none=True)


class Tagging(Choices):
    word: Word | None = None
    """Tag only this word, wherever it occurs."""
    all_words: bool = False
    """Also tag words that have one sense."""


class TagRequest(Tagging):
    text: str = Field(examples=FROM_MODEL)


class BatchRequest(Tagging):
    texts: list[str] = Field(examples=FROM_MODEL, max_length=MAX_TEXTS)


class TargetRequest(Choices):
    text: str = Field(examples=FROM_MODEL)
    word: Word | None = Field(None, examples=FROM_MODEL)
    """The word, which is sought in the text; or its lemma, if a span is given."""
    span: tuple[int, int] | None = None
    """The word's start and end."""
    pos: str | None = None
    """n, v, a, r or a Universal tag."""


class UncertainRequest(Choices):
    word: Word = Field(examples=FROM_MODEL)
    count: int = Field(10, ge=1, le=100)
    """How many uses to list."""


class Clue(Shape):
    text: str
    start: int
    end: int


class Tag(Shape):
    start: int
    """Counts Unicode code points, as Python does."""
    end: int
    text: str
    status: Status
    """sense; none, if no listed sense fits; unsure, under min_confidence; or unknown."""
    sense: str | None
    """The sense's id; null unless the status is sense."""
    synset: str | None = None
    label: str | None
    confidence: float | None
    """The probability that the answer is right, whether it is a sense or none."""
    scores: dict[str, float] | None = None
    """Each sense's probability by its id, given that one fits; likeliest first."""
    clues: list[Clue] | None = None
    """The context words that decided, strongest first."""


class Sense(Shape):
    id: str
    word: str
    pos: str | None
    prior: float
    """The sense's share of the word's uses."""
    label: str
    named: bool = False
    """Whether the label was written for the sense, and so is worth showing beside its gloss."""
    synset: str | None
    offset: str | None
    """The synset in Princeton WordNet 3.0, such as 02084071-n."""
    ili: str | None
    """The meaning in the Collaborative Interlingual Index, such as i46360."""
    gloss: str | None
    members: list[str]
    """The dictionary's ids for this meaning, such as WordNet's keys."""
    examples: list[str]
    related: dict[str, float]
    """Words and their weights, heaviest first."""


class Tagged(Shape):
    tags: list[Tag]
    new_senses: list[Sense] | None = None
    """In /api/tag, the senses that the request's corrections named."""


class TaggedBatch(Shape):
    documents: list[Tagged]
    """One for each text, in order."""


class Use(Shape):
    text: str
    """A sentence of the server's corpus."""
    tag: Tag


class Uses(Shape):
    uses: list[Use]
    """The least certain first."""


class Neighbour(Shape):
    id: str
    word: str
    label: str
    cosine: float


class Examples(Shape):
    """Values for the fields of requests, with which every call succeeds on one model."""

    text: str
    texts: list[str]
    word: str
    sense: str
    prefix: str


class Model(Shape):
    name: str
    language: str
    words: int
    senses: int
    dictionary: bool
    """Whether the senses come from a dictionary; if not, they were induced."""
    corpus: bool
    """Whether the server has a corpus, from which /api/uncertain draws."""
    examples: Examples


class Problem(Shape):
    detail: str
    """The cause, and how to put it right."""
