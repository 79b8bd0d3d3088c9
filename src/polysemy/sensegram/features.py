"""The contexts that JoBimText counts: neighbouring words, or syntactic dependencies."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError, missing_extra
from polysemy.support.progress import track
from polysemy.text.corpus import BREAK, Corpus
from polysemy.text.tokens import key_of

ARCS_AT_ONCE = 500_000

Events = Iterator[tuple[Array, Array]]
"""Features, and the words that were seen with them."""
Arc = tuple[str, str, str]
"""Head, relation and dependant."""


def trigrams(corpus: Corpus, word_of_form: Array) -> Events:
    """One feature for each word: the pair of words around it."""
    for left, words, right in _sides(corpus, word_of_form):
        yield left << 32 | right, words


def bigrams(corpus: Corpus, word_of_form: Array) -> Events:
    """Two features for each word: the word before it, and the word after it."""
    for left, words, right in _sides(corpus, word_of_form):
        yield 2 * left, words
        yield 2 * right + 1, words


def dependencies(
    corpus: Corpus, index: dict[str, int], lowercase: bool, parser: str | None
) -> Events:
    """Two features for each arc: one for its head, one for its dependant. `index` grows."""
    arcs = _parsed(corpus, parser) if parser else _annotated(corpus)
    relations: dict[str, int] = {}

    def number(word: str) -> int:
        return index.setdefault(key_of(word.lower() if lowercase else word), len(index))

    while True:
        rows = [
            (number(head), relations.setdefault(label, len(relations)), number(dependant))
            for head, label, dependant in islice(arcs, ARCS_AT_ONCE)
        ]
        if not rows:
            return
        heads, relation, dependants = np.array(rows).T
        # A feature packs the relation, its direction and the word at the other end.
        yield (2 * relation) << 32 | heads, dependants
        yield (2 * relation + 1) << 32 | dependants, heads


def _sides(corpus: Corpus, word_of_form: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Each word with its two neighbours, which are 0 at a passage's ends."""
    for _, ids in corpus.blocks():
        words = word_of_form[ids].astype(np.int64)
        positions = np.flatnonzero(ids != BREAK)
        yield words[positions - 1] + 1, words[positions], words[positions + 1] + 1


def _annotated(corpus: Corpus) -> Iterator[Arc]:
    from polysemy.text.treebanks import parse_sentence

    if corpus.trees is None:
        raise PolysemyError(
            "Dependency features need a corpus all in CoNLL-U, or a spaCy model to parse it "
            "(--parser en_core_web_sm)."
        )
    for number in range(len(corpus.trees)):
        sentence = parse_sentence(corpus.trees[number])
        forms = {word["id"]: word["form"] for word in sentence.words}
        for word in sentence.words:
            if word.get("head") in forms and word.get("deprel") != "punct":
                yield forms[word["head"]], str(word.get("deprel")), word["form"]


def _parsed(corpus: Corpus, parser: str) -> Iterator[Arc]:
    try:
        import spacy

        pipeline = spacy.load(parser, exclude=["ner", "lemmatizer"])
    except ImportError:
        raise missing_extra("spacy", "Parsing") from None
    except OSError:
        raise PolysemyError(f"spaCy lacks {parser}: python -m spacy download {parser}") from None
    passages = (corpus.passages[number] for number in range(len(corpus.passages)))
    for document in track(pipeline.pipe(passages, batch_size=32), "Parsing", len(corpus.passages)):
        for token in document:
            if token.head.i != token.i and not (token.is_punct or token.is_space):
                yield token.head.text, token.dep_, token.text
