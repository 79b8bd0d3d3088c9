"""An inventory with vectors, and the method that tags with it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from polysemy.api.definitions import with_definitions
from polysemy.api.methods import (
    METHODS,
    MethodOptions,
    configure,
    method_from_record,
    method_to_record,
)
from polysemy.display.plot import Plot, PlotOptions, plot
from polysemy.encoder.encoder import encoder_for, require_encoder
from polysemy.lexicon.targets import Target, Text, document_of
from polysemy.senses.edits import Edits
from polysemy.senses.inventory import Inventory
from polysemy.senses.lookup import look_up
from polysemy.senses.parts import Kind
from polysemy.senses.sense import Sense, SenseList
from polysemy.senses.stored import inventory_from_record, inventory_to_record
from polysemy.storage.folder import blaming_damage, read_record, write_record
from polysemy.support.arrays import Array, top, unit
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.tagging.batch import Method
from polysemy.tagging.encoder_only import EncoderOnly
from polysemy.tagging.lessons import Lessons
from polysemy.tagging.recall import Recall
from polysemy.tagging.tagger import Tagger
from polysemy.tagging.tags import Tag, TagList
from polysemy.teaching.curated import Curated
from polysemy.teaching.examples import ExampleSource, read_examples
from polysemy.text.document import Document
from polysemy.text.language import language_code
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD, Network
from polysemy.vectors.words import WordVectors

if TYPE_CHECKING:
    from polysemy.teaching.editing import Changes


@dataclass(frozen=True, eq=False, repr=False)
class SenseModel:
    """Senses, and a way to tell them apart in a text. `load`, `induce` and `embed` make one."""

    inventory: Inventory
    method: Method
    """The default method."""
    about: dict[str, Any] = field(default_factory=dict)
    """How the model was built."""
    edits: Edits = field(default_factory=Edits)
    """What a person has changed about the senses."""
    lessons: Lessons | None = None
    """What is kept of the examples that it was taught."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        """The model in this folder. `polysemy.load` also knows models by name."""
        record = read_record(folder)
        with blaming_damage(folder):
            inventory = with_definitions(inventory_from_record(record))
            method = method_from_record(record.part("method"))
            edits = Edits()
            if "edits" in record.settings:
                edits = Edits.from_record(record.part("edits"), inventory)
            lessons = None
            if "lessons" in record.settings:
                lessons = Lessons.from_record(record.part("lessons"))
            return cls(inventory, method, record.settings["about"], edits, lessons)

    def save(self, folder: StrPath, compact: bool = False) -> None:
        """Write the model.

        Args:
            folder: A new or empty folder, or one that holds a model, which is replaced.
            compact: Store vectors in a byte a number, and leave out the context vectors.
        """
        record = inventory_to_record(self.inventory)
        record.add_part("method", method_to_record(self.method))
        record.settings["about"] = self.about
        if self.edits:
            record.add_part("edits", self.edits.to_record())
        if self.lessons:
            record.add_part("lessons", self.lessons.to_record())
        if compact:
            record.arrays.pop("vocabulary.contexts", None)
            record = record.compacted()
        write_record(Path(folder), record)

    @property
    def kind(self) -> Kind:
        """Where the senses came from: "induced", "wordnet" or "glossary"."""
        return self.inventory.kind

    @property
    def vectors(self) -> WordVectors:
        """The word vectors."""
        return self.inventory.working_space.vectors

    def info(self) -> dict[str, Any]:
        """What the model holds, and how it was built."""
        sense_counts = np.diff(self.inventory.bounds)  # (headwords,)
        holdings = {
            "kind": self.kind.value,
            "language": self.inventory.language,
            "words": len(sense_counts),
            "ambiguous words": int((sense_counts > 1).sum()),
            "senses": int(sense_counts.sum()),
            "word vectors": len(self.vectors),
            "dimensions": self.vectors.matrix.shape[1],
        }
        if self.lessons:
            holdings["examples taught"] = len(self.lessons.by_people())
            holdings["sentences kept"] = sum(map(bool, self.lessons.sentences))
        return holdings | self.about

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """The word's senses, likeliest first; none for an unknown word.

        Args:
            word: A word or phrase, in any inflection. The senses of all its lemmas are listed,
                and their priors add up to 1.
            pos: Keep only this part of speech: n, v, a, r or a Universal tag.
        """
        return SenseList(look_up(self.inventory, word, pos))

    def is_named(self, sense: Sense) -> bool:
        """Whether the sense's label was written for it, and is no mere excerpt of its other texts.

        Args:
            sense: One of this model's senses.
        """
        grew_from_seeds = self.inventory.members is not None and not self.kind.is_dictionary
        return grew_from_seeds or sense.id in self.edits.renamed

    def similar(self, sense: Sense | str, count: int = 10) -> list[tuple[Sense, float]]:
        """The nearest other senses, with their cosines.

        Synonyms share one meaning, so only one of them is listed, and none of the sense's own.

        Args:
            sense: A sense, its id, or a synset's name.
            count: How many senses to return.
        """
        if not isinstance(count, Integral) or count < 1:
            raise PolysemyError(f"count must be a whole number above 0, not {count!r}.")
        inventory = self.inventory
        row = self._row(sense)
        direction = unit(inventory.vectors_of(row))
        of_meanings = inventory.meaning_vectors @ direction / self._meaning_lengths
        first_rows = self._first_row_of_each_meaning
        others = first_rows[inventory.meaning_of[first_rows] != inventory.meaning_of[row]]
        cosines = of_meanings[inventory.meaning_of[others]].clip(-1, 1)  # (other meanings,)
        return [
            (self._naming_sense(int(others[place])), float(cosines[place]))
            for place in top(cosines, count)
        ]

    def network(
        self,
        sense: Sense | str,
        lemma_threshold: float = LEMMA_THRESHOLD,
        sense_threshold: float = SENSE_THRESHOLD,
    ) -> list[tuple[Sense, float]]:
        """VecLesk's rel(S, δ1, δ2): the senses near both this one and its word, nearest first.

        Args:
            sense: A sense, its id, or a synset's name.
            lemma_threshold: δ1, the least cosine of a related sense with the word.
            sense_threshold: δ2, the least cosine of a related sense with the sense.
        """
        inventory = self.inventory
        asked = np.array([self._row(sense)])
        related = inventory.derived(Network).related(asked, lemma_threshold, sense_threshold)
        [(meanings, of_meanings)] = related
        senses = np.flatnonzero(np.isin(inventory.meaning_of, meanings))
        cosines = of_meanings[meanings.searchsorted(inventory.meaning_of[senses])]
        return [
            (inventory.views[int(senses[at])], float(cosines[at]))
            for at in top(cosines, len(senses))
        ]

    def plot(self, word: str, **options: Unpack[PlotOptions]) -> Plot:
        """The word's ego network, with one colour a sense.

        Args:
            word: The word to draw.
            **options: Those of `PlotOptions`.
        """
        return plot(self.inventory, self.network, word, **options)

    def to_gensim(self) -> Any:
        """The sense vectors as `KeyedVectors`, in the working space, each under its `Sense.key`."""
        from gensim.models import KeyedVectors

        from polysemy.sensegram.formats import sense_keys

        keyed = KeyedVectors(self.vectors.matrix.shape[1])
        keyed.add_vectors(sense_keys(self.inventory), self.inventory.vectors_of(slice(None)))
        return keyed

    def disambiguate(
        self,
        text: Text,
        word: str | None = None,
        *,
        span: tuple[int, int] | None = None,
        pos: str | None = None,
        min_confidence: float = 0,
        force_choice: bool = False,
        **options: Unpack[MethodOptions],
    ) -> Tag:
        """The sense of the word at `span`, or else where it first occurs.

        Args:
            text: The text that holds the word, or a list of its tokens.
            word: The word or phrase. With `span` it may be the lemma, or be left out.
            span: The word's first character, and the one after its last.
            pos: Choose only within this part of speech: n, v, a, r or a Universal tag.
            min_confidence: Under this probability, the tag has no sense.
            force_choice: Choose the likeliest sense even where none seems to fit.
            **options: The `method` and its options, as in `MethodOptions`.
        """
        tagger = self._tagger(min_confidence, force_choice, options)
        return next(tagger.targets([Target(document_of(text), word, span, pos)]))

    def disambiguate_many(
        self,
        targets: Iterable[Target],
        *,
        min_confidence: float = 0,
        force_choice: bool = False,
        **options: Unpack[MethodOptions],
    ) -> Iterator[Tag]:
        """A tag for each target, in order, streaming.

        Args:
            targets: The words and their texts. Keep those of one text together.
            min_confidence: Under this probability, a tag has no sense.
            force_choice: Choose the likeliest sense even where none seems to fit.
            **options: The `method` and its options, as in `MethodOptions`.
        """
        return self._tagger(min_confidence, force_choice, options).targets(targets)

    def tag(
        self,
        text: Text,
        *,
        word: str | None = None,
        all_words: bool = False,
        min_confidence: float = 0,
        force_choice: bool = False,
        **options: Unpack[MethodOptions],
    ) -> list[Tag]:
        """Tags for the text's ambiguous words, in order.

        Args:
            text: The text to tag, or a list of its tokens.
            word: Tag each occurrence of this word, and nothing else. It must occur.
            all_words: Also tag words that have one sense. A glossary always does.
            min_confidence: Under this probability, a tag has no sense.
            force_choice: Choose the likeliest sense even where none seems to fit.
            **options: The `method` and its options, as in `MethodOptions`.
        """
        document = document_of(text)
        tags = self._tagger(min_confidence, force_choice, options).text(document, word, all_words)
        return TagList(tags, document.text)

    def tag_many(
        self,
        texts: Iterable[Text],
        *,
        word: str | None = None,
        all_words: bool = False,
        min_confidence: float = 0,
        force_choice: bool = False,
        **options: Unpack[MethodOptions],
    ) -> Iterator[list[Tag]]:
        """`tag` for each text, streaming.

        Args:
            texts: The texts to tag.
            word: Tag each occurrence of this word, and nothing else. A text may lack it.
            all_words: Also tag words that have one sense. A glossary always does.
            min_confidence: Under this probability, a tag has no sense.
            force_choice: Choose the likeliest sense even where none seems to fit.
            **options: The `method` and its options, as in `MethodOptions`.
        """
        if isinstance(texts, str | Document):
            raise PolysemyError("tag_many takes several texts. For one, call tag.")
        tagger = self._tagger(min_confidence, force_choice, options)
        return tagger.texts(map(document_of, texts), word, all_words)

    def teach(
        self,
        examples: ExampleSource,
        *,
        keep_text: bool = False,
        method: str | None = None,
        encoder: str | None = None,
        language: str | None = None,
        encoding: str = "utf-8",
    ) -> Self:
        """A new model that has learned from labelled examples. Other words keep their tags.

        Args:
            examples: A table or JSON Lines with a text, a word and a sense in each row; the
                corrected output of `tag --format csv`; or an iterable of `Example`.
            keep_text: Keep each example's sentence in the model, and not only its vectors, so
                that any later encoder can read it.
            method: "contextual" insists that the encoder reads the examples too, and "default"
                leaves it out, which is quicker. Otherwise it reads them if its extra is installed.
            encoder: The contextual method's transformer, if it is not ours.
            language: The examples' language, if it is not the model's. See `for_language`.
            encoding: The encoding of the file.
        """
        from polysemy.teaching.teach import encoder_to_teach, taught  # tagging need not wait for it

        rows = read_examples(examples, encoding)
        model = self.for_language(language) if language else self
        if isinstance(model.method, EncoderOnly) and method in (None, "default"):
            method = "contextual"  # which is this model's default
        reader = encoder_to_teach(model.inventory.language, method, encoder)
        return model.with_curated(taught(model.curated, rows, reader, keep_text))

    def for_language(self, language: str) -> Self:
        """A glossary's model that finds and explains its terms in text of another language.

        Args:
            language: The ISO code of the text's language. The multilingual encoder will read it.
        """
        code = language_code(language)
        own = self.inventory.language
        if code == language_code(own):
            return self
        if self.kind is not Kind.GLOSSARY:
            raise PolysemyError(
                f"The model's words are in the language {own}, and only a glossary serves "
                f"another. For {code}, use the model wordnet:{code}."
            )
        require_encoder(code)
        inventory = replace(self.inventory, language=code)
        method = EncoderOnly(encoder=encoder_for(code))
        about = self.about | {"encoder": method.encoder}
        return replace(self, inventory=inventory, method=method, about=about)

    def rename(self, sense: Sense | str, label: str) -> Self:
        """A new model in which the sense has this label, and so do its synonyms in a wordnet.

        Args:
            sense: A sense, its id, or a synset's name.
            label: A few words, by which `teach` also knows the sense.
        """
        return self._edited(lambda changes: changes.rename(sense, label))

    def define(self, sense: Sense | str, definition: str) -> Self:
        """A new model in which the sense has this definition. A glossary also tags by it.

        Args:
            sense: A sense, its id, or a synset's name.
            definition: The text of its `gloss`.
        """
        return self._edited(lambda changes: changes.define(sense, definition))

    def merge(self, sense: Sense | str, other: Sense | str) -> Self:
        """A new model in which `sense` has all the uses and the examples of `other` too.

        Args:
            sense: The sense that stays, with its id and its label.
            other: A sense of the same word. Its id is never given to another.
        """
        return self._edited(lambda changes: changes.merge(sense, other))

    def drop(self, sense: Sense | str) -> Self:
        """A new model without the sense and its examples.

        Args:
            sense: A sense, its id, or a synset's name. The id is never given to another.
        """
        return self._edited(lambda changes: changes.drop(sense))

    def edit(self, table: StrPath, *, encoding: str = "utf-8") -> Self:
        """A new model with all the changes in a table, or else an error that names the row.

        Args:
            table: The output of `polysemy senses --all --format csv`, after editing.
            encoding: The encoding of the file.
        """
        from polysemy.teaching.sense_table import read_changes

        return self.with_curated(read_changes(self.curated, table, encoding).applied())

    @property
    def curated(self) -> Curated:
        """The parts that teaching and editing change."""
        return Curated(self.inventory, self.method, self.edits, self.lessons)

    def with_curated(self, curated: Curated) -> Self:
        """A model with these parts in place of its own."""
        return replace(self, **curated._asdict())

    @cached_property
    def recall(self) -> Recall | None:
        """The lessons, ready for tagging."""
        return Recall(self.inventory, self.lessons, self.edits.origins) if self.lessons else None

    def __repr__(self) -> str:
        return f"SenseModel({len(self.inventory):,} words, {len(self.inventory.ids):,} senses)"

    def _row(self, sense: Sense | str) -> int:
        return self.inventory.row_of(sense.id if isinstance(sense, Sense) else str(sense))

    def _tagger(self, min_confidence: float, force_choice: bool, options: MethodOptions) -> Tagger:
        method = configure(self.method, options, self.inventory.language)
        is_plain = type(method) in METHODS.values()  # the baseline and the papers' methods
        settings = (self.inventory, method, min_confidence, force_choice, is_plain)
        if options.get("method") in METHODS:  # asked for by name, each is as it was published
            return Tagger(*settings)
        return Tagger(*settings, self.edits.origins, self.recall)

    def _edited(self, ask: Callable[["Changes"], None]) -> Self:
        from polysemy.teaching.editing import Changes

        changes = Changes(self.curated)
        ask(changes)
        return self.with_curated(changes.applied())

    def _naming_sense(self, row: int) -> Sense:
        """The synonym after which this sense's synset is named, or else the sense itself."""
        sense = self.inventory.views[row]
        return self.inventory.views[self._row(sense.synset)] if sense.synset else sense

    @cached_property
    def _first_row_of_each_meaning(self) -> Array:
        _, first_rows = np.unique(self.inventory.meaning_of, return_index=True)
        return np.sort(first_rows)

    @cached_property
    def _meaning_lengths(self) -> Array:
        lengths: Array = np.maximum(np.linalg.norm(self.inventory.meaning_vectors, axis=1), 1e-20)
        return lengths
