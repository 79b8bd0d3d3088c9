"""Opening a model by its folder or its name."""

import os
from pathlib import Path

from polysemy.api.model import SenseModel
from polysemy.storage.fitted import STARTER
from polysemy.storage.folder import is_model
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath


def load(model: StrPath | None = None) -> SenseModel:
    """Open a model.

    Args:
        model: A model's folder, "wordnet"; "wordnet-coarse", which has WordNet's senses merged
            into plain meanings; another language's wordnet, as in "wordnet:es"; or "starter", the
            English model that ships in the package and is the default.
            A model in a folder of such a name comes first.
    """
    if model is None:
        return SenseModel.open(STARTER)
    if not isinstance(model, str | os.PathLike):
        raise PolysemyError(f"A model is named by its folder, not by {type(model).__name__}.")
    folder = Path(model)
    if model == "starter" and not is_model(folder):
        return SenseModel.open(STARTER)
    if model in ("wordnet", "wordnet-coarse") and not is_model(folder):
        # Other models open without waiting for the dictionary readers to be imported.
        from polysemy.api.cached_wordnet import load_wordnet

        return load_wordnet(is_coarse=model != "wordnet")
    if isinstance(model, str) and model.startswith("wordnet:") and not is_model(folder):
        from polysemy.api.cached_wordnet import load_translation

        return load_translation(model)
    return SenseModel.open(folder)
