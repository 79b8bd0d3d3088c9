"""The two sides of each row of speed.py.

A side is a function of the data folder. It prepares, and returns the work to be timed. The work
returns how many units it did. Peers are imported inside their sides, so that a row needs only its
own and none counts towards another's memory.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

import polysemy
from polysemy.support.arrays import unit
from polysemy.text.sources import read_documents

SCRATCH = TemporaryDirectory()
SKIPPED_LINES = 20_000
DIMENSIONS = 300
NEIGHBOURS = 200
CLUSTERED_WORDS = 15_000
BULK_LINES = 60_000
NLTK_ON_ALL = """
import sys, xml.etree.ElementTree as xml
from nltk.wsd import lesk
parts = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
for sentence in xml.parse(sys.argv[1]).iter("sentence"):
    words = [word.text for word in sentence]
    for word in sentence.iter("instance"):
        lesk(words, word.get("lemma"), parts[word.get("pos")])
"""


class Contest(NamedTuple):
    unit: str
    threads: int
    ours: Callable
    peer: Callable


def wikipedia_lines(data, count):
    documents = read_documents([data / "wikipedia"])
    return [document.text for document in islice(documents, SKIPPED_LINES, SKIPPED_LINES + count)]


def wikipedia_sentences(data, line_count):
    return [sentence for line in wikipedia_lines(data, line_count) for sentence in line.split(". ")]


def once(function, *arguments, **options):
    """Work that is one call, and one unit."""

    def work():
        function(*arguments, **options)
        return 1

    return work


def python_process(*arguments):
    """Work that is one whole run of Python."""
    command = [sys.executable, *map(str, arguments)]
    return once(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)


def real_vectors(size):
    """The starter's vectors, rotated into more dimensions, repeated up to `size` and jittered."""
    random = np.random.default_rng(0)
    source = unit(polysemy.load().vectors.matrix)  # (starter words, starter dimensions)
    rotation, _ = np.linalg.qr(random.normal(size=(DIMENSIONS, source.shape[1])))
    rotated = source @ rotation.T.astype(np.float32)  # (starter words, dimensions)
    repeated = rotated[np.arange(size) % len(rotated)]  # (size, dimensions)
    repeated += random.standard_normal((size, DIMENSIONS), np.float32) / 60
    return polysemy.WordVectors([str(number) for number in range(size)], unit(repeated))


# Building


def thesaurus(data, size):
    polysemy.Thesaurus.by_cosine(real_vectors(5_000))  # compiles the kernels
    return once(polysemy.Thesaurus.by_cosine, real_vectors(size))


def faiss_thesaurus(data, size):
    import faiss

    vectors = real_vectors(size)
    index = faiss.IndexFlatIP(DIMENSIONS)
    index.add(vectors.matrix)
    with_itself = NEIGHBOURS + 1
    if size < 50_000:  # where that is cheap, check that both sides find the same
        ours = polysemy.Thesaurus.by_cosine(vectors)
        cosines, _ = index.search(vectors.matrix, with_itself)
        assert np.allclose(ours.scores, cosines[:, 1:].ravel(), atol=1e-5)
    return once(index.search, vectors.matrix, with_itself)


def clustering(data, workers=1):
    from polysemy.api.recipe import recipe_of
    from polysemy.sensegram.ego import cluster_thesaurus

    graph = polysemy.Thesaurus.by_cosine(real_vectors(CLUSTERED_WORDS))

    def work():
        cluster_thesaurus(graph, recipe_of("thesis", {}), workers)
        return len(graph)

    return work


def networkx_clustering(data):
    import networkx
    from chinese_whispers import chinese_whispers

    graph = polysemy.Thesaurus.by_cosine(real_vectors(CLUSTERED_WORDS))
    neighbours_of = {word: graph[word] for word in graph.words}
    sample = list(neighbours_of.values())[::150]  # all of them would take too long

    def work():
        for nodes in sample:
            ego_network = networkx.Graph()
            ego_network.add_weighted_edges_from(
                (node, other, weight)
                for node in nodes
                for other, weight in neighbours_of[node].items()
                if other in nodes
            )
            chinese_whispers(ego_network, iterations=20, seed=1)
        return len(sample)

    return work


def vector_file(size):
    from polysemy.vectors.formats import write_vectors

    vectors = real_vectors(size)
    path = Path(SCRATCH.name, "vectors.txt")
    write_vectors(path, vectors.words, vectors.matrix.round(6))
    return path


def reading(data, size):
    return once(polysemy.WordVectors.read, vector_file(size))


def gensim_reading(data, size):
    from gensim.models import KeyedVectors

    return once(KeyedVectors.load_word2vec_format, vector_file(size))


# Tagging


def tagging(data, model_name=None, line_count=3_000):
    model = polysemy.load(model_name)
    texts = wikipedia_lines(data, line_count)
    return lambda: sum(len(tags) for tags in model.tag_many(texts))


def nltk_tagging(data):
    """NLTK's Lesk, on the words that we tag with WordNet."""
    from nltk.wsd import lesk

    texts = wikipedia_sentences(data, 1_000)
    tagged = polysemy.load("wordnet").tag_many(texts)
    words_of_texts = [[tag.text for tag in tags] for tags in tagged]

    def work():
        for text, words in zip(texts, words_of_texts, strict=True):
            tokens = text.split()
            for word in words:
                lesk(tokens, word)
        return sum(map(len, words_of_texts))

    return work


def bulk_command(data, format, workers=2):
    path = Path(SCRATCH.name, "text.txt")
    path.write_text("\n".join(wikipedia_lines(data, BULK_LINES)))
    return python_process(
        "-m", "polysemy", "tag", "-i", path, "--format", format, "--workers", workers
    )


def bulk_library(data):
    return once(tagging(data, line_count=BULK_LINES))


def single_calls(model, data):
    """Sentences, each with its first ambiguous word."""
    texts = wikipedia_sentences(data, 300)
    tagged = zip(texts, model.tag_many(texts), strict=True)
    return [(text, tags[0].text) for text, tags in tagged if tags]


def each_call(disambiguate, calls):
    def work():
        for text, word in calls:
            disambiguate(text, word)
        return len(calls)

    return work


def one_call(data):
    model = polysemy.load()
    return each_call(model.disambiguate, single_calls(model, data))


def gensim_call(data):
    """The loop that one would write by hand: the sense nearest to the context's mean vector."""
    from gensim.models import KeyedVectors

    model = polysemy.load()
    calls = single_calls(model, data)
    words = KeyedVectors(model.vectors.matrix.shape[1])
    words.add_vectors(model.vectors.words, model.vectors.matrix)
    senses = model.to_gensim()
    sense_keys = {}
    for _, word in calls:
        sense_keys[word] = [sense.key for sense in model.senses(word)]

    def disambiguate(text, word):
        known = [words[token] for token in text.lower().split() if token in words and token != word]
        context = np.mean(known or [np.ones(words.vector_size)], axis=0)

        def cosine(key):
            return context @ senses[key] / np.linalg.norm(context) / np.linalg.norm(senses[key])

        return max(sense_keys[word], key=cosine)

    return each_call(disambiguate, calls)


def search(data, algorithm):
    """Extended Lesk on the first document of SemEval-2007 task 7."""
    from polysemy.evaluation.all_words_data import read_data

    instances = read_data(data / "semeval2007-task7").instances
    first_document = instances[0].target.text
    targets = [instance.target for instance in instances if instance.target.text is first_document]
    model = polysemy.load("wordnet")

    def tag(**options):
        tags = model.disambiguate_many(targets, method="extended-lesk", search=algorithm, **options)
        return list(tags)

    tag(flights=1)  # compiles the kernels and fills the caches
    return once(tag)


# Whole processes


def all_words_process(data):
    return python_process("-m", "polysemy", "evaluate", "raganato", data / "raganato")


def nltk_all_words_process(data):
    return python_process("-c", NLTK_ON_ALL, data / "raganato/ALL/ALL.data.xml")


def sentence_process(data):
    return python_process("-m", "polysemy", "tag", "The mouse sat on the bank of the river")


def nltk_sentence_process(data):
    program = "from nltk.wsd import lesk; lesk('The mouse sat on the bank'.split(), 'bank')"
    return python_process("-c", program)


CONTESTS = {
    "thesaurus-10k": Contest(
        unit="build",
        threads=2,
        ours=partial(thesaurus, size=10_000),
        peer=partial(faiss_thesaurus, size=10_000),
    ),
    "thesaurus-100k": Contest(
        unit="build",
        threads=2,
        ours=partial(thesaurus, size=100_000),
        peer=partial(faiss_thesaurus, size=100_000),
    ),
    "clustering": Contest(unit="ego network", threads=1, ours=clustering, peer=networkx_clustering),
    "reading-5k": Contest(
        unit="file",
        threads=1,
        ours=partial(reading, size=5_000),
        peer=partial(gensim_reading, size=5_000),
    ),
    "reading-50k": Contest(
        unit="file",
        threads=1,
        ours=partial(reading, size=50_000),
        peer=partial(gensim_reading, size=50_000),
    ),
    "tag-induced": Contest(unit="target", threads=1, ours=tagging, peer=nltk_tagging),
    "tag-wordnet": Contest(
        unit="target",
        threads=1,
        ours=partial(tagging, model_name="wordnet", line_count=1_000),
        peer=nltk_tagging,
    ),
    "one-call": Contest(unit="call", threads=1, ours=one_call, peer=gensim_call),
    "search": Contest(
        unit="document",
        threads=1,
        ours=partial(search, algorithm="annealing"),
        peer=partial(search, algorithm="cuckoo"),
    ),
    "command-sentence": Contest(
        unit="process", threads=2, ours=sentence_process, peer=nltk_sentence_process
    ),
    "command-all": Contest(
        unit="process", threads=2, ours=all_words_process, peer=nltk_all_words_process
    ),
    "two-workers-clustering": Contest(
        unit="ego network", threads=2, ours=partial(clustering, workers=2), peer=clustering
    ),
    "two-workers-tagging": Contest(
        unit="file",
        threads=2,
        ours=partial(bulk_command, format="inline"),
        peer=partial(bulk_command, format="inline", workers=1),
    ),
    "command-jsonl": Contest(
        unit="file", threads=2, ours=partial(bulk_command, format="jsonl"), peer=bulk_library
    ),
}
