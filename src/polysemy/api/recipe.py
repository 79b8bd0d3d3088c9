"""The keywords of `induce`, and the presets that fill them in.

Each part of a build declares its own settings. Users give them all as one flat set of keywords.
"""

from polysemy.induction.clustering import Clustering
from polysemy.induction.corpus_senses import Refinement
from polysemy.induction.headwords import Selection
from polysemy.induction.pipeline import DefaultSettings
from polysemy.induction.preparation import Preparation
from polysemy.induction.seeds import Seeding
from polysemy.sensegram.jobimtext import Features
from polysemy.sensegram.pipeline import ThesaurusSettings, ThesisSettings
from polysemy.senses.pooling import Pooling
from polysemy.support.errors import choose
from polysemy.support.settings import check
from polysemy.text.language import language_code
from polysemy.text.phrases import Phrasing
from polysemy.vectors.training import Training

SETTING_GROUPS = (
    Training,
    Phrasing,
    Preparation,
    Selection,
    Clustering,
    Seeding,
    Pooling,
    Refinement,
    Features,
    ThesaurusSettings,
)
"""The types that declare the settings, and hold their help."""


class Recipe(Preparation, ThesaurusSettings, DefaultSettings, ThesisSettings, total=False):
    whiten: bool
    """Use the default pipeline (a whitened space, refined on the corpus), not the thesis's."""


DEFAULT: Recipe = {
    "language": "en",
    "ignore": None,
    "seed": 1,
    "phrases": False,
    "phrase_threshold": 0.5,
    "lowercase": True,
    "min_count": 20,
    "skip_gram": False,
    "dimensions": 200,
    "training_window": 5,
    "negatives": 10,
    "epochs": 6,
    "sample": 1e-4,
    "learning_rate": 0.05,
    "sense_count": 50,
    "only_letters": True,
    "max_words": None,
    "graph": "frequent",
    "parser": None,
    "significance": "lmi",
    "feature_count": 2,
    "words_per_feature": 1_000,
    "features_per_word": 1_000,
    "shared_features": 2,
    "neighbours": 200,
    "edges": 15,
    "min_size": 6,
    "clustering": "whispers",
    "inflation": 1.4,
    "weighted": True,
    "split_collocations": True,
    "whiten": True,
    "granularity": "medium",
    "uses": 1_000,
    "examples": 0,
}
PRESETS: dict[str, Recipe] = {
    "default": {},
    "thesis": {
        "lowercase": False,
        "min_count": 5,
        "dimensions": 300,
        "training_window": 3,
        "negatives": 25,
        "epochs": 3,
        "sense_count": 100,
        "graph": "cosine",
        "edges": 200,
        "min_size": 5,
        "whiten": False,
    },
    "starter": {
        "ignore": r"(formula|codice)_\d.*",
        "epochs": 12,
        "sense_count": 100,
        "uses": 4_000,
    },
}


def recipe_of(preset: str, settings: Recipe) -> Recipe:
    """Every setting: as given, or else from the preset."""
    check(settings, Recipe, may_be_zero=("seed", "sample", "examples", "sense_count"))
    recipe = DEFAULT | choose("preset", preset, PRESETS) | settings
    recipe["language"] = language_code(recipe["language"])
    return recipe
