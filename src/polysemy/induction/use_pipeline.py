"""The pipeline that needs no word2vec: senses from a network's vectors of each word's uses."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from polysemy.encoder.encoder import load_encoder
from polysemy.encoder.synsets import ENCODING
from polysemy.induction.corpus_senses import Refinement
from polysemy.induction.corpus_vectors import mean_uses, with_own_words
from polysemy.induction.drafts import with_ids, with_labels
from polysemy.induction.form_groups import FormGroups, group_forms
from polysemy.induction.headwords import Selection, too_few_uses
from polysemy.induction.pipeline import WHITENING_WITH_CORPUS
from polysemy.induction.placing import FINENESS
from polysemy.induction.preparation import Build
from polysemy.induction.reading import ReadUses, by_encoder, by_predictor, read_uses
from polysemy.induction.sampling import sample_uses
from polysemy.induction.senses_of_uses import Placing, as_drafts
from polysemy.induction.substitutes import Substitutes
from polysemy.induction.uses import Uses
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array
from polysemy.tagging.placed import PlacedContext
from polysemy.tagging.weighted import WeightedContext
from polysemy.text.corpus import Corpus
from polysemy.text.phrases import Phrasing
from polysemy.vectors.space import Space

USES_FOR_A_VECTOR = 20


class UseSettings(Phrasing, Selection, Refinement, total=False):
    """All that this pipeline reads."""

    language: str


class Base(NamedTuple):
    """A model to build on, whose senses are the seeds."""

    senses: Inventory
    method: PlacedContext


@dataclass(frozen=True)
class UsePipeline:
    """It needs a base, an encoder or both. Without an encoder, the base's predictor reads."""

    settings: UseSettings
    build: Build
    corpus: Corpus
    base: Base | None
    encoder: str | None

    def find_senses(self) -> tuple[Inventory, WeightedContext]:
        settings = self.settings
        seeds = self.base.senses if self.base else None
        forms = group_forms(self.corpus, seeds, settings["language"], settings)
        if not forms.groups:
            raise too_few_uses(settings)
        read = self._read(self._chances(forms))
        uses, substitutes, method = self._on_base(self.base) if self.base else self._afresh(read)
        assert method.projection is not None
        fineness = FINENESS[settings["granularity"]]
        if not self.base:
            # Contexts that were fitted to this corpus predict the word, and not its sense.
            fineness = fineness._replace(context_share=0)
        placing = Placing(
            uses,
            read,
            forms,
            method.projection,
            seeds,
            substitutes,
            fineness,
            settings["examples"],
        )
        found = placing.find(settings["sense_count"], self.build.workers)
        if not found:
            raise too_few_uses(settings)
        drafts = replace(as_drafts(found, seeds, settings["language"]), space=uses.space)
        return with_labels(with_ids(drafts), self.build.workers), method

    def _chances(self, forms: FormGroups) -> Array:
        """Each form's chance to be read. Without a base, a word gets its vector by being read."""
        chances = forms.chances(self.settings["uses"])
        if self.base:
            return chances
        _, counts, word_of_form = self.corpus.vocabulary(True, self.settings["min_count"])
        has_vector = word_of_form >= 0
        for_a_vector = USES_FOR_A_VECTOR / counts[word_of_form[has_vector]]
        chances[has_vector] = chances[has_vector].clip(for_a_vector)
        return chances

    def _read(self, chances: Array) -> ReadUses:
        sample = sample_uses(self.corpus, chances, self.settings["seed"])
        if not len(sample.positions):
            raise too_few_uses(self.settings)
        identity: object
        if self.encoder:
            reader = partial(by_encoder, self.encoder)
            identity = load_encoder(self.encoder).identity
        else:
            assert self.base is not None
            reader = partial(by_predictor, self.base.method.predictor, self.base.senses)
            identity = self.base.method.predictor.words
        inputs = self.corpus.forms, self.corpus.ids, sample.positions, identity
        return self.build.stages.result(
            "uses",
            ReadUses,
            inputs,
            lambda: read_uses(self.corpus, sample, reader, self.build.workers),
        )

    def _on_base(self, base: Base) -> tuple[Uses, Substitutes, WeightedContext]:
        settings = self.settings
        assert base.method.projection is not None
        space = with_own_words(
            base.senses.working_space,
            base.method.projection,
            self.corpus,
            settings["min_count"],
            settings["seed"],
        )
        meanings = base.senses.meanings
        substitutes = Substitutes(meanings.encodings[ENCODING].rows, base.senses.meaning_vectors)
        return self._uses(space), substitutes, base.method

    def _afresh(self, read: ReadUses) -> tuple[Uses, Substitutes, WeightedContext]:
        vectors = mean_uses(self.corpus, read)
        # Uses share a direction, which would remain in a vocabulary that is too small to whiten.
        centred = replace(vectors, matrix=vectors.matrix - vectors.frequencies @ vectors.matrix)
        uses = self._uses(Space.whitened(centred, WHITENING_WITH_CORPUS))
        projection, _ = uses.learn_projection()
        substitutes = Substitutes(vectors.matrix, uses.space[vectors.rows(vectors.words)])
        return uses, substitutes, WeightedContext(projection=projection)

    def _uses(self, space: Space) -> Uses:
        return Uses(self.corpus, space, self.settings["seed"], self.settings["ignore"])
