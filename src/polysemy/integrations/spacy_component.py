"""The spaCy component "polysemy". spaCy imports this at every start, so the rest waits."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from weakref import WeakSet

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token

from polysemy.integrations.archive import Unpacked, packed
from polysemy.support.errors import PolysemyError
from polysemy.text.document import Document

if TYPE_CHECKING:
    from polysemy.api.model import SenseModel
    from polysemy.senses.inventory import Inventory
    from polysemy.senses.sense import Sense
    from polysemy.tagging.tags import Tag

VERDICT = "polysemy_verdict"
"""A token's model, sense id, confidence and status, as data that can cross between processes."""

_components: "WeakSet[SenseTagger]" = WeakSet()
_inventories: "dict[str, Inventory]" = {}
"""By fingerprint. They are kept, because documents may outlive their pipeline."""


class Opened(NamedTuple):
    model: "SenseModel"
    fingerprint: str


class Converted(NamedTuple):
    """A spaCy document beside our own."""

    doc: Doc
    document: Document
    starts: list[int]
    """The character at which each of our tokens starts."""


class SenseTagger:
    """Sets `token._.sense`, from the tokens, lemmas, tags and sentences that spaCy found.

    Args:
        source: What `polysemy.load` takes.
        options: Keywords for `SenseModel.tag_many`.
    """

    def __init__(self, source: str | None, options: dict[str, Any]) -> None:
        self.source = source
        self.options = options
        self._unpacked: Unpacked | None = None
        _components.add(self)
        Token.set_extension(VERDICT, default=None, force=True)
        for name, getter in GETTERS.items():
            Token.set_extension(name, getter=getter, force=True)

    @cached_property
    def opened(self) -> Opened:
        """Opened at first use: a saved pipeline is configured before its own copy is named."""
        from polysemy.api.loading import load

        model = load(self.source)
        fingerprint = _fingerprint(model)
        _inventories.setdefault(fingerprint, model.inventory)
        return Opened(model, fingerprint)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Tag documents in place, and yield them in order.

        Args:
            docs: The documents.
            batch_size: Not used, because the model makes its own batches, by tokens.
        """
        model, fingerprint = self.opened
        # The model reads a batch ahead, and `tee` keeps the documents until their tags arrive.
        to_tag, to_annotate = tee(map(_convert, docs))
        tagged = model.tag_many((converted.document for converted in to_tag), **self.options)
        for tags, converted in zip(tagged, to_annotate, strict=True):
            _annotate(converted, tags, fingerprint)
            yield converted.doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save a copy of the model.

        Args:
            path: The folder to write.
            exclude: Not used, because the model is the component's only part.
        """
        self.opened.model.save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Use a saved model from now on.

        Args:
            path: The folder that `to_disk` wrote.
            exclude: Not used.
        """
        self.source = str(Path(path).absolute())
        self._unpacked = None
        vars(self).pop("opened", None)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """A copy of the model. The options are in the pipeline's config, as usual in spaCy.

        Args:
            exclude: Not used.
        """
        return packed(self.to_disk)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Use a serialised model from now on.

        Args:
            bytes_data: What `to_bytes` returned.
            exclude: Not used.
        """
        unpacked = Unpacked(bytes_data)
        self.from_disk(unpacked.folder)
        self._unpacked = unpacked
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process maps the model's files for itself, unless they are only temporary."""
        model_bytes = self.to_bytes() if self._unpacked else None
        return type(self), (self.source, self.options), model_bytes

    def __setstate__(self, model_bytes: bytes) -> None:
        self.from_bytes(model_bytes)


@Language.factory(
    "polysemy",
    assigns=[
        "token._.sense",
        "token._.sense_id",
        "token._.sense_confidence",
        "token._.sense_status",
    ],
    default_config={
        "model": None,
        "all_words": True,
        "min_confidence": 0.0,
        "force_choice": False,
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
    force_choice: bool,
    method: str | None,
    window: int | None,
) -> SenseTagger:
    """Make the component, for `nlp.add_pipe("polysemy", config=...)`.

    Args:
        nlp: The pipeline.
        name: The component's name in it.
        model: A model folder or "wordnet". Default: the English starter.
        all_words: Also tag words that have one sense.
        min_confidence: Give no sense below this probability.
        force_choice: Choose the likeliest sense even where none seems to fit.
        method: As for `SenseModel.tag`. Default: the model's own.
        window: Tokens on each side that count as context. Default: the method's own.
    """
    options = {
        "all_words": all_words,
        "min_confidence": min_confidence,
        "force_choice": force_choice,
        "method": method,
        "window": window,
    }
    return SenseTagger(model, options)


def _convert(doc: Doc) -> Converted:
    """The document without spaCy's tokens of white space. Arrays are far quicker than tokens."""
    is_visible = doc.to_array("IS_SPACE") == 0  # (tokens,)
    columns = doc.to_array(["ORTH", "LEMMA", "POS", "IDX"])[is_visible]  # (visible tokens, 4)
    words, lemmas, tags, starts = columns.T.tolist()

    sentences = None
    if doc.has_annotation("SENT_START"):
        # A sentence may start with white space, so its first visible token is found by number.
        sentence_numbers = (doc.to_array("SENT_START") == 1).cumsum()[is_visible]
        sentences = (np.flatnonzero(np.diff(sentence_numbers)) + 1).tolist()

    strings = doc.vocab.strings
    document = Document.from_tokens(
        [strings[word] for word in words],
        text=doc.text,
        lemmas=[strings[lemma] for lemma in lemmas] if any(lemmas) else None,
        tags=[strings[tag] for tag in tags] if any(tags) else None,
        sentences=sentences,
    )
    return Converted(doc, document, starts)


def _annotate(converted: Converted, tags: "list[Tag]", fingerprint: str) -> None:
    """Give each token of each tag its verdict."""
    for tag in tags:
        verdict = (fingerprint, tag.sense and tag.sense.id, tag.confidence, tag.status)
        first, end = converted.document.tokens_in(tag.start, tag.end)
        for start in converted.starts[first:end]:
            # Where `token._` keeps it; going through `token._` costs far more.
            key: Any = ("._.", VERDICT, start, None)
            converted.doc.user_data[key] = verdict


def _fingerprint(model: "SenseModel") -> str:
    """Tells models apart, and is the same in every process and for every copy of one."""
    inventory = model.inventory
    digest = hashlib.sha256(inventory.ids.utf8.data)
    digest.update(inventory.meaning_vectors[:1_000].tobytes())
    digest.update(inventory.priors.tobytes())
    if model.edits:  # a label or a definition may be all that differs
        for texts in filter(None, [inventory.meanings.labels, inventory.meanings.glosses]):
            digest.update(texts.utf8.data)
    return digest.hexdigest()[:12]


def _verdict(token: Token) -> Any:
    verdict = tuple(token._.get(VERDICT) or (None, None, None, None))
    return verdict if len(verdict) == 4 else (*verdict, "sense")  # as 0.1.0 saved it


def _sense(token: Token) -> "Sense | None":
    fingerprint, sense_id, _, _ = _verdict(token)
    if sense_id is None:
        return None
    # Under `n_process` only the workers have opened the model so far.
    is_loaded = fingerprint in _inventories or any(
        _has_model(component, fingerprint) for component in list(_components)
    )
    if not is_loaded:
        raise PolysemyError(
            "This document was tagged by a model that is not loaded. "
            "Load its pipeline, or read token._.sense_id."
        )
    inventory = _inventories[fingerprint]
    return inventory.views[inventory.row_of(sense_id)]


def _has_model(component: SenseTagger, fingerprint: str) -> bool:
    try:
        return component.opened.fingerprint == fingerprint
    except PolysemyError:  # another pipeline's fault, which it reports when it is run
        return False


def _sense_id(token: Token) -> Any:
    _, sense_id, _, _ = _verdict(token)
    return sense_id


def _sense_confidence(token: Token) -> Any:
    _, _, confidence, _ = _verdict(token)
    return confidence


def _sense_status(token: Token) -> Any:
    _, _, _, status = _verdict(token)
    return status


GETTERS = {
    "sense": _sense,
    "sense_id": _sense_id,
    "sense_confidence": _sense_confidence,
    "sense_status": _sense_status,
}
