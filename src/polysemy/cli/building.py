"""`polysemy induce`, `embed` and `export`."""

from pathlib import Path
from typing import Literal, Unpack

from docstring_parser import parse_from_object

import polysemy
from polysemy.api.export import export_network
from polysemy.api.recipe import DEFAULT, SETTING_GROUPS, Recipe
from polysemy.cli.options import (
    CorpusToLearn,
    Device,
    Encoding,
    Field,
    Flag,
    Output,
    Scheduler,
    Workers,
)
from polysemy.cli.outputs import check_output, save
from polysemy.induction.work_folder import discard, reported_on_failure
from polysemy.sensegram.export import export_model
from polysemy.text.corpus import without_folders
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD


def _document_settings() -> None:
    """A `TypedDict` forgets its bases, and with them the help for the settings that it inherits."""
    defaults = dict(DEFAULT)
    helps = {}
    for group in SETTING_GROUPS:
        for setting in parse_from_object(group).params:
            helps[setting.arg_name] = setting.description
    lines = [f"    {name}: {text} Default: {defaults[name]}." for name, text in helps.items()]
    Recipe.__doc__ = "Settings.\n\nAttributes:\n" + "\n".join(lines)


_document_settings()


def induce(
    corpus: list[Path] | None = None,
    /,
    *,
    output: Output,
    preset: Literal["default", "thesis", "starter"] = "default",
    method: Literal["default", "contextual"] = "default",
    from_scratch: Flag = False,
    vectors: str | None = None,
    context_vectors: str | None = None,
    counts: str | None = None,
    thesaurus: str | None = None,
    inventory: str | None = None,
    compact: Flag = False,
    force: Flag = False,
    update: Flag = False,
    encoding: Encoding = "utf-8",
    field: Field = "text",
    workers: Workers = None,
    scheduler: Scheduler = None,
    device: Device = None,
    work: Path | None = None,
    **settings: Unpack[Recipe],
) -> None:
    """Find the senses of words in a corpus, or in word vectors.

    Args:
        corpus: Files or folders of plain text, tables, JSON or CoNLL-U, compressed or not.
        preset: The values of the settings that you do not give.
        method: contextual finds the senses among a transformer's vectors of the uses.
        from_scratch: Learn from the corpus alone, without the starter's vectors and senses.
        vectors: Ready word vectors, instead of training them: a file, or a model's folder.
        context_vectors: word2vec's context vectors, for the probability method.
        counts: Lines of word and count, for vectors that are not in order of frequency.
        thesaurus: A ready thesaurus: lines of word, neighbour and score.
        work: Keep finished stages here for good. Default: OUTPUT.work, until the model is saved.
        inventory: Ready senses: a file of clusters or of sense vectors.
        compact: Store vectors at a quarter of the size.
        force: Replace the model that is already in the output folder.
        update: Replace that model, but keep its ids, edits and lessons.
    """
    inputs = [*(corpus or ()), vectors, context_vectors, counts, thesaurus, inventory, work]
    earlier = check_output(output, force, update, *inputs)
    beside = Path(f"{Path(output).resolve()}.work")
    model = polysemy.induce(
        without_folders(corpus, [output, beside]) if corpus else None,
        vectors=vectors,
        context_vectors=context_vectors,
        counts=counts,
        thesaurus=thesaurus,
        inventory=inventory,
        preset=preset,
        method=method,
        from_scratch=from_scratch,
        update=earlier,
        encoding=encoding,
        field=field,
        workers=workers,
        scheduler=scheduler,
        device=device,
        work=work or beside,
        **settings,
    )
    with reported_on_failure(work or beside):
        save(model, output, compact)
    if work is None:
        discard(beside)


def embed(
    dictionary: str,
    /,
    *,
    output: Output,
    corpus: CorpusToLearn = None,
    vectors: str | None = None,
    counts: str | None = None,
    language: str | None = None,
    granularity: Literal["fine", "coarse"] = "fine",
    sense_counts: bool = True,
    learned: bool = True,
    compact: Flag = False,
    force: Flag = False,
    update: Flag = False,
    encoding: Encoding = "utf-8",
    field: Field = "text",
    workers: Workers = None,
) -> None:
    """Make a model of a dictionary's senses.

    Args:
        dictionary: A glossary (CSV, TSV, xlsx, JSON), a WordNet folder, WN-LMF or an OMW file.
        vectors: A file of word vectors, or a model's folder. Default: the starter's for English,
            and for any other language the multilingual encoder instead.
        counts: Lines of word and count, for vectors that are not in order of frequency.
        language: The ISO code of the text to be tagged. Default: what the file says, or en.
        granularity: coarse merges the senses that have one plain meaning.
        sense_counts: Use the dictionary's counts and order of senses.
        learned: For an English wordnet, add the network that learned from annotated text.
        compact: Store vectors at a quarter of the size.
        force: Replace the model that is already in the output folder.
        update: Replace that model, but keep its ids, edits and lessons.
    """
    earlier = check_output(output, force, update, dictionary, vectors, counts, *corpus or ())
    model = polysemy.embed(
        dictionary,
        corpus=without_folders(corpus, [output]) if corpus else None,
        vectors=vectors,
        counts=counts,
        language=language,
        granularity=granularity,
        sense_counts=sense_counts,
        learned=learned,
        update=earlier,
        encoding=encoding,
        field=field,
        workers=workers,
    )
    save(model, output, compact)


def export(
    model: str,
    folder: Path,
    /,
    *,
    network: Flag = False,
    lemma_threshold: float = LEMMA_THRESHOLD,
    sense_threshold: float = SENSE_THRESHOLD,
    device: Device = None,
) -> None:
    """Write a model as SenseGram's files, which gensim also reads.

    Args:
        model: A model folder, starter or wordnet.
        folder: A new or empty folder.
        network: Write VecLesk's generated network of senses instead.
        lemma_threshold: The network's δ1.
        sense_threshold: The network's δ2.
    """
    inventory = polysemy.load(model).inventory
    if network:
        export_network(inventory, folder, lemma_threshold, sense_threshold, device)
    else:
        export_model(inventory, folder)
