"""Giving an English wordnet what was learned about its synsets from annotated text."""

from polysemy.encoder.synsets import ENCODING, name_vectors, space_name, synset_vectors
from polysemy.senses.interlingual import MIN_KNOWN
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import read_fitted
from polysemy.tagging.batch import Method
from polysemy.tagging.glosses import GlossContext
from polysemy.tagging.learned import LearnedContext
from polysemy.tagging.predictor import shipped_predictor


def with_predictor(inventory: Inventory, glosses: GlossContext) -> tuple[Inventory, Method]:
    """The inventory and its default method; as they came, unless the predictor knows them."""
    if inventory.kind is not Kind.WORDNET or inventory.language != "en":
        return inventory, glosses
    vectors = synset_vectors(inventory)
    if vectors.any(axis=1).mean() < MIN_KNOWN:
        return inventory, glosses
    weights = read_fitted("learned-weights")
    method = LearnedContext(glosses, shipped_predictor(), space_name(), name_vectors(), weights)
    return inventory.with_encoding(ENCODING, space_name(), vectors), method
