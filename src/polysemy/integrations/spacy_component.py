"""The spaCy component "polysemy". spaCy imports this at every start, so the rest waits."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from weakref import WeakSet

from spacy.language import Language
from spacy.tokens import Doc, Token

from polysemy.support.errors import PolysemyError
from polysemy.text.document import Document

if TYPE_CHECKING:
    from polysemy.api.model import SenseModel
    from polysemy.senses.inventory import Inventory
    from polysemy.senses.sense import Sense

VERDICT = "polysemy_verdict"
"""A token's model, sense id and confidence, as plain data that can cross between processes."""

_components: "WeakSet[SenseTagger]" = WeakSet()
_inventories: "dict[str, Inventory]" = {}
"""By fingerprint. They are kept, because documents may outlive their pipeline."""


class Opened(NamedTuple):
    model: "SenseModel"
    fingerprint: str


class SenseTagger:
    """Sets `token._.sense`, from the tokens, lemmas, tags and sentences that spaCy found."""

    def __init__(self, source: str | None, options: dict[str, Any]) -> None:
        self.source, self.options = source, options
        _components.add(self)
        Token.set_extension(VERDICT, default=None, force=True)
        for name, getter in GETTERS.items():
            Token.set_extension(name, getter=getter, force=True)

    @cached_property
    def opened(self) -> Opened:
        """Opened at first use: a saved pipeline is configured before its own copy is named."""
        from polysemy.api.loading import load

        model = load(self.source)
        digest = hashlib.sha256(model.inventory.ids.utf8.data)
        digest.update(model.inventory.meaning_vectors[:1_000].tobytes())
        digest.update(model.inventory.priors.tobytes())
        _inventories.setdefault(fingerprint := digest.hexdigest()[:12], model.inventory)
        return Opened(model, fingerprint)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """The model makes its own batches, by tokens, so `batch_size` is not needed."""
        model, fingerprint = self.opened
        readings, copies = tee((doc, *_read(doc)) for doc in docs)
        tagged = model.tag_many((document for _, document, _ in copies), **self.options)
        for tags, (doc, document, starts) in zip(tagged, readings, strict=True):
            for tag in tags:
                if tag.sense:
                    for start in starts[slice(*document.tokens_in(tag.start, tag.end))]:
                        # Where `token._` keeps it; going through `token._` costs far more.
                        key: Any = "._.", VERDICT, start, None
                        doc.user_data[key] = fingerprint, tag.sense.id, tag.confidence
            yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.opened.model.save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.source = str(Path(path).absolute())
        vars(self).pop("opened", None)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process maps the model's files for itself."""
        return type(self), (self.source, self.options)


@Language.factory(
    "polysemy",
    assigns=["token._.sense", "token._.sense_id", "token._.sense_confidence"],
    default_config={
        "model": None,
        "all_words": True,
        "min_confidence": 0.0,
        "method": None,
        "window": None,
    },
)
def make_tagger(
    nlp: Language,
    name: str,
    model: str | None,
    all_words: bool,
    min_confidence: float,
    method: str | None,
    window: int | None,
) -> SenseTagger:
    options = {"all_words": all_words, "min_confidence": min_confidence}
    return SenseTagger(model, options | {"method": method, "window": window})


def _read(doc: Doc) -> tuple[Document, list[int]]:
    """The document without spaCy's tokens of white space, and where each token starts."""
    table = doc.to_array(["IS_SPACE", "ORTH", "LEMMA", "POS", "IDX", "SENT_START"])
    sentence_numbers = (table[:, -1] == 1).cumsum()[visible := table[:, 0] == 0].tolist()
    _, words, lemmas, tags, starts, _ = table[visible].T.tolist()
    name_of = doc.vocab.strings.__getitem__
    document = Document.from_tokens(
        list(map(name_of, words)),
        text=doc.text,
        lemmas=list(map(name_of, lemmas)) if any(lemmas) else None,
        tags=list(map(name_of, tags)) if any(tags) else None,
        sentences=_changes(sentence_numbers) if doc.has_annotation("SENT_START") else None,
    )
    return document, starts


def _changes(numbers: list[int]) -> list[int]:
    return [at for at in range(1, len(numbers)) if numbers[at] != numbers[at - 1]]


def _verdict(token: Token) -> Any:
    return token._.get(VERDICT) or (None, None, None)


def _sense(token: Token) -> "Sense | None":
    fingerprint, id, _ = _verdict(token)
    if id is None:
        return None
    # Under `n_process` only the workers have opened the model so far.
    if fingerprint not in _inventories and not any(_has(c, fingerprint) for c in list(_components)):
        raise PolysemyError(
            "This document was tagged by a model that is not loaded. "
            "Load its pipeline, or read token._.sense_id."
        )
    inventory = _inventories[fingerprint]
    return inventory.views[inventory.row_of(id)]


def _has(component: SenseTagger, fingerprint: str) -> bool:
    try:
        return component.opened.fingerprint == fingerprint
    except PolysemyError:  # another pipeline's fault, which it reports when it is run
        return False


def _sense_id(token: Token) -> Any:
    return _verdict(token)[1]


def _sense_confidence(token: Token) -> Any:
    return _verdict(token)[2]


GETTERS = {"sense": _sense, "sense_id": _sense_id, "sense_confidence": _sense_confidence}
