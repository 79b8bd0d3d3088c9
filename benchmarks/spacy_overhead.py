"""The time that the component adds to a spaCy pipeline.

python benchmarks/spacy_overhead.py TEXT_FILE [--model M] [--pipeline en_core_web_sm]

Every round reads new paragraphs, so the component's caches help no more than they would in use.
The rest of the pipeline runs first and the component then runs on its documents.
"""

import argparse
import time
from itertools import islice

import spacy
from threadpoolctl import threadpool_limits

from polysemy.text.sources import read_documents


def timed(lazy_docs):
    """The documents, and the CPU seconds that it took to make them."""
    started = time.process_time()
    docs = list(lazy_docs)
    return docs, time.process_time() - started


def overhead(alone, added):
    return f"{alone:.2f} s + {added:.2f} s = +{added / alone:.1%}"


def main(settings):
    nlp = spacy.load(settings.pipeline)
    component = nlp.add_pipe("polysemy", config={"model": settings.model})
    _, opening = timed(map(nlp, ["The first text opens the model."]))
    print(f"opening the model: {opening:.2f} s")

    paragraphs = (document.text for document in read_documents([settings.text]) if document.text)
    total_alone = 0
    total_added = 0
    for _ in range(settings.rounds):
        texts = list(islice(paragraphs, settings.paragraphs))
        if settings.singly:
            docs, alone = timed(nlp(text, disable=["polysemy"]) for text in texts)
            _, added = timed(map(component, docs))
        else:
            docs, alone = timed(nlp.pipe(texts, disable=["polysemy"]))
            _, added = timed(component.pipe(docs))
        tokens = [token for doc in docs for token in doc]
        with_sense = sum(token._.sense_id is not None for token in tokens)
        print(f"{len(tokens):,} tokens, {with_sense:,} with a sense: {overhead(alone, added)}")
        total_alone += alone
        total_added += added
    print(f"in all: {overhead(total_alone, total_added)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("--model", default="starter")
    parser.add_argument("--pipeline", default="en_core_web_sm")
    parser.add_argument("--singly", action="store_true", help="nlp(text), not nlp.pipe")
    parser.add_argument("--paragraphs", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=5)
    with threadpool_limits(1):  # CPU time would count BLAS's idle threads
        main(parser.parse_args())
