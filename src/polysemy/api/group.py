"""A concordance: the uses of a word, grouped into new senses."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from polysemy.analysis.concordance import group_targets
from polysemy.analysis.grouping import Grain
from polysemy.analysis.use_vectors import View, use_vectors
from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.encoder.sources import own_encoders
from polysemy.lexicon.targets import Target
from polysemy.storage.fitted import read_fitted
from polysemy.support.errors import choose
from polysemy.support.files import StrPath
from polysemy.tagging.tags import Tag


def group(
    targets: Iterable[Target],
    *,
    model: SenseModel | StrPath | None = None,
    method: Literal["default", "contextual"] = "default",
    encoder: str = DEFAULT_ENCODER,
) -> list[Tag]:
    """Group the uses of each word into new senses, with no number of groups given.

    Args:
        targets: The uses. They may be of several words, and each word is grouped alone.
        model: A model or its folder, which lends its word vectors. Default: the starter.
        method: "contextual" is more accurate, and needs the extra of that name.
        encoder: The contextual method's transformer: a Hugging Face name or a folder.

    Returns:
        A tag for each target, in order, whose sense is its group.
    """
    choose("method", method, dict.fromkeys(["default", "contextual"]))
    if not isinstance(model, SenseModel):
        model = load(model)
    if method == "contextual":
        setting = "contextual" if encoder in own_encoders() else "contextual, other encoder"
    else:
        setting = "default" if model.inventory.language == "en" else "default, other language"
    fitted = read_fitted("grouping")[setting]
    views = {name: View(**view) for name, view in fitted["views"].items()}
    vectors_of = partial(use_vectors, method=model.method, encoder=encoder, views=views)
    return group_targets(model.inventory, targets, vectors_of, Grain(**fitted["grain"]))
