"""A concordance: the uses of a word, grouped into new senses."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from polysemy.analysis.concordance import group_targets
from polysemy.analysis.grouping import Grain
from polysemy.analysis.use_vectors import View, use_vectors
from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.encoder.encoder import encoder_for
from polysemy.encoder.sources import own_encoders
from polysemy.lexicon.targets import Target
from polysemy.senses.inventory import Inventory
from polysemy.storage.fitted import read_fitted
from polysemy.support.errors import choose
from polysemy.support.files import StrPath
from polysemy.tagging.encoder_only import EncoderOnly
from polysemy.tagging.tags import Tag
from polysemy.text.language import language_code


def group(
    targets: Iterable[Target],
    *,
    model: SenseModel | StrPath | None = None,
    method: Literal["default", "contextual"] = "default",
    encoder: str | None = None,
    language: str | None = None,
) -> list[Tag]:
    """Group the uses of each word into new senses, with no number of groups given.

    Args:
        targets: The uses. They may be of several words, and each word is grouped alone.
        model: A model or its folder, which lends its word vectors. Default: the starter.
        method: "contextual" is more accurate, and needs the extra of that name.
        encoder: The contextual method's transformer: a Hugging Face name or a folder. By default,
            ours for the language.
        language: The text's ISO code. Default: the model's. Where the model has no word vectors
            for it, the multilingual encoder is used, whatever the method.

    Returns:
        A tag for each target, in order, whose sense is its group.
    """
    choose("method", method, dict.fromkeys(["default", "contextual"]))
    if not isinstance(model, SenseModel):
        model = load(model)
    inventory = in_language(model.inventory, language)
    has_vectors = inventory is model.inventory and not isinstance(model.method, EncoderOnly)
    encoder = encoder or encoder_for(inventory.language)
    if method == "contextual" or not has_vectors:
        setting = "contextual" if encoder in own_encoders() else "contextual, other encoder"
    else:
        setting = "default" if inventory.language == "en" else "default, other language"
    fitted = read_fitted("grouping")[setting]
    views = {name: View(**view) for name, view in fitted["views"].items()}
    if not has_vectors:
        del views["static"]
    vectors_of = partial(use_vectors, method=model.method, encoder=encoder, views=views)
    return group_targets(inventory, targets, vectors_of, Grain(**fitted["grain"]))


def in_language(inventory: Inventory, language: str | None) -> Inventory:
    """The inventory, finding the forms of words by this language's rules."""
    if language is None or language_code(language) == language_code(inventory.language):
        return inventory
    return replace(inventory, language=language_code(language), inflections=[])
