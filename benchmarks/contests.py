"""The two sides of each row of speed.py. A side prepares, and returns the work to be timed."""

import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import polysemy
from polysemy.support.arrays import unit
from polysemy.text.sources import read_documents

SCRATCH = TemporaryDirectory()
NLTK_ON_ALL = """
import sys, xml.etree.ElementTree as xml
from nltk.wsd import lesk
parts = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
for sentence in xml.parse(sys.argv[1]).iter("sentence"):
    words = [word.text for word in sentence]
    for word in sentence.iter("instance"):
        lesk(words, word.get("lemma"), parts[word.get("pos")])
"""


def lines(data, count):
    return [d.text for d in islice(read_documents([data / "wikipedia"]), 20_000, 20_000 + count)]


def once(function, *arguments, **options):
    return lambda: (function(*arguments, **options), 1)[1]


def command(*arguments):
    return once(
        subprocess.run,
        [sys.executable, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        check=True,
    )


def real_vectors(size, dimensions=300):
    """The starter's vectors, turned into more dimensions and, beyond their number, jittered."""
    random, source = np.random.default_rng(0), unit(polysemy.load().vectors.matrix)
    turned = source @ np.linalg.qr(random.normal(size=(dimensions, source.shape[1])))[0].T.astype(
        "f"
    )
    matrix = (
        turned[np.arange(size) % len(turned)] + random.standard_normal((size, dimensions), "f") / 60
    )
    return polysemy.WordVectors(list(map(str, range(size))), unit(matrix))


def thesaurus(_, size, **options):
    polysemy.Thesaurus.by_cosine(real_vectors(5_000), **options)
    return once(polysemy.Thesaurus.by_cosine, real_vectors(size), **options)


def faiss_thesaurus(_, size):
    import faiss

    vectors, index = real_vectors(size), faiss.IndexFlatIP(300)
    index.add(vectors.matrix)
    if size < 50_000:
        ours, theirs = polysemy.Thesaurus.by_cosine(vectors), index.search(vectors.matrix, 201)
        assert np.allclose(ours.scores, theirs[0][:, 1:].ravel(), atol=1e-5)
    return once(index.search, vectors.matrix, 201)


def torch_thesaurus(_, size):
    import torch

    matrix = torch.tensor(real_vectors(size).matrix, device="cuda")
    return lambda: bool([(rows @ matrix.T).topk(201).indices.cpu() for rows in matrix.split(2_048)])


def clustering(_, workers=1):
    from polysemy.induction.recipe import recipe_of

    from polysemy.sensegram.ego import cluster_thesaurus

    graph = polysemy.Thesaurus.by_cosine(real_vectors(15_000))
    return lambda: cluster_thesaurus(graph, recipe_of("thesis", {}), workers) and len(graph)


def networkx_clustering(_):
    import networkx
    from chinese_whispers import chinese_whispers

    found = polysemy.Thesaurus.by_cosine(real_vectors(15_000))
    graph = {word: found[word] for word in found.words}

    def work():
        for nodes in list(graph.values())[::150]:
            ego = networkx.Graph()
            ego.add_weighted_edges_from(
                (a, b, w) for a in nodes for b, w in graph[a].items() if b in nodes
            )
            chinese_whispers(ego, iterations=20, seed=1)
        return len(graph) / 150

    return work


def reading(_, size, gensim=False):
    from gensim.models import KeyedVectors

    from polysemy.vectors.formats import write_vectors

    vectors, path = real_vectors(size), Path(SCRATCH.name, "vectors.txt")
    write_vectors(path, vectors.words, vectors.matrix.round(6))
    return once(KeyedVectors.load_word2vec_format if gensim else polysemy.WordVectors.read, path)


def tagging(data, model=None, count=3_000):
    opened, texts = polysemy.load(model), lines(data, count)
    return lambda: sum(map(len, opened.tag_many(texts)))


def nltk_tagging(data):
    from nltk.wsd import lesk

    texts = [sentence for line in lines(data, 1_000) for sentence in line.split(". ")]
    words = [[tag.text for tag in tags] for tags in polysemy.load("wordnet").tag_many(texts)]
    jobs = list(zip(texts, words, strict=True))
    return lambda: len(
        [lesk(tokens, word) for text, own in jobs for tokens in [text.split()] for word in own]
    )


def bulk(data, format, workers=2, count=60_000):
    path = Path(SCRATCH.name, "text.txt")
    path.write_text("\n".join(lines(data, count)))
    return command("-m", "polysemy", "tag", "-i", path, "--format", format, "--workers", workers)


def library_bulk(data):
    return once(tagging(data, count=60_000))


def single_calls(data):
    model, texts = polysemy.load(), [s for line in lines(data, 300) for s in line.split(". ")]
    return model, [
        (text, tags[0].text)
        for text, tags in zip(texts, model.tag_many(texts), strict=True)
        if tags
    ]


def one_call(data):
    model, calls = single_calls(data)
    return lambda: len([model.disambiguate(text, word) for text, word in calls])


def gensim_call(data):
    from gensim.models import KeyedVectors

    model, calls = single_calls(data)
    words, senses = KeyedVectors(200), model.to_gensim()
    words.add_vectors(model.vectors.words, model.vectors.matrix)
    keys = {word: [sense.key for sense in model.senses(word)] for _, word in calls}

    def disambiguate(text, word):
        known = [words[token] for token in text.lower().split() if token in words and token != word]
        mean = np.mean(known or [np.ones(200)], axis=0)
        return max(
            keys[word],
            key=lambda k: mean @ senses[k] / np.linalg.norm(mean) / np.linalg.norm(senses[k]),
        )

    return lambda: len([disambiguate(*call) for call in calls])


def search(data, algorithm):
    from polysemy.evaluation.all_words_data import read_data

    targets = [instance.target for instance in read_data(data / "semeval2007-task7").instances]
    model, first = polysemy.load("wordnet"), [t for t in targets if t.text is targets[0].text]
    list(model.disambiguate_many(first, method="extended-lesk", search=algorithm, flights=1))
    return lambda: bool(
        list(model.disambiguate_many(first, method="extended-lesk", search=algorithm))
    )


def whole_process(data):
    return command("-m", "polysemy", "evaluate", "raganato", data / "raganato")


def nltk_process(data):
    return command("-c", NLTK_ON_ALL, data / "raganato/ALL/ALL.data.xml")


def sentence(_):
    return command("-m", "polysemy", "tag", "The mouse sat on the bank of the river")


def nltk_sentence(_):
    return command(
        "-c", "from nltk.wsd import lesk; lesk('The mouse sat on the bank'.split(), 'bank')"
    )


def sized(side, size, **options):
    return partial(side, size=size, **options)


CONTESTS = {
    "thesaurus-10k": ("build", 2, sized(thesaurus, 10_000), sized(faiss_thesaurus, 10_000)),
    "thesaurus-100k": ("build", 2, sized(thesaurus, 100_000), sized(faiss_thesaurus, 100_000)),
    "gpu": ("build", 16, sized(thesaurus, 10**6, device="cuda"), sized(torch_thesaurus, 10**6)),
    "clustering": ("ego network", 1, clustering, networkx_clustering),
    "reading-5k": ("file", 1, sized(reading, 5_000), sized(reading, 5_000, gensim=True)),
    "reading-50k": ("file", 1, sized(reading, 50_000), sized(reading, 50_000, gensim=True)),
    "tag-induced": ("target", 1, tagging, nltk_tagging),
    "tag-wordnet": ("target", 1, partial(tagging, model="wordnet", count=1_000), nltk_tagging),
    "one-call": ("call", 1, one_call, gensim_call),
    "search": (
        "document",
        1,
        partial(search, algorithm="annealing"),
        partial(search, algorithm="cuckoo"),
    ),
    "command-sentence": ("process", 2, sentence, nltk_sentence),
    "command-all": ("process", 2, whole_process, nltk_process),
    "two-workers-clustering": ("ego network", 2, partial(clustering, workers=2), clustering),
    "two-workers-tagging": (
        "file",
        2,
        partial(bulk, format="inline"),
        partial(bulk, format="inline", workers=1),
    ),
    "command-jsonl": ("file", 2, partial(bulk, format="jsonl"), library_bulk),
}
