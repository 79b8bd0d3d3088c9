"""Samples of uses that are made up, so that the right answer about them is known."""

from itertools import chain

import numpy as np

from polysemy.analysis.samples import Sample, one_sentence


def sample_of(word, sides):
    """From each side's sentences, each with the place of the word's first character."""
    uses = list(chain.from_iterable(sides))
    documents = [one_sentence(sentence) for sentence, _ in uses]
    firsts = [
        document.tokens_in(start, start + 1)[0]
        for document, (_, start) in zip(documents, uses, strict=True)
    ]
    counts = [len(own) for own in sides]
    side_of = np.arange(len(sides)).repeat(counts)
    return Sample(word, 1, counts, side_of, documents, firsts, [(None, None)] * len(uses))


def renamed(sample, word):
    """The uses with this word in place of their own, which gives it a meaning that it never had."""
    lines = map(sample.line, range(len(sample.firsts)))
    uses = [(text[:start] + word + text[end:], start) for text, start, end, *_ in lines]
    return sample_of(word, [uses])


def joined(first, second):
    """The uses of both, on one side."""
    lines = [sample.line(use) for sample in (first, second) for use in range(len(sample.firsts))]
    return sample_of(first.word, [[(line.text, line.start) for line in lines]])
