"""How much a few examples teach, and how long teaching takes.

python -m benchmarks.teaching [CORPUS]

homonyms.tsv, beside this script, has six sentences for each of some clearly distinct meanings. It
is model-written and model-labelled, and nothing was fitted on it. The glossary defines each sense
only as "meaning 1", "meaning 2" and so on, so the examples are all that the model has.

With an English corpus, it instead times the teaching of 1,000 and of 10,000 of its sentences.
"""

import sys
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import mean

import polysemy
from polysemy.text.sentences import quote
from polysemy.text.sources import read_documents
from training.glossary_data import read_bracketed

METHODS = ("default", "contextual")
SENTENCES = 6
SIZES = (1_000, 10_000)


def read_meanings():
    """Each word's meanings, each as its examples."""
    meanings = defaultdict(lambda: defaultdict(list))
    for target, row in read_bracketed(Path(__file__).with_name("homonyms.tsv")):
        meanings[row["word"]][row["meaning"]].append((target.text, target.span))
    return [
        (
            word,
            number,
            [polysemy.Example(text, word, f"{word}#{number}", span) for text, span in own],
        )
        for word, of_word in meanings.items()
        for number, own in enumerate(of_word.values(), 1)
    ]


def print_recalls():
    """Each run of sentences is taught in turn, and the meaning's others are scored."""
    meanings = read_meanings()
    rows = [{"word": word, "definition": f"meaning {number}"} for word, number, _ in meanings]
    model = polysemy.embed(rows)
    print(f"{len(model.inventory)} words, {len(meanings)} meanings")
    for count in 1, 3, 5:
        recalls = defaultdict(list)
        for turn in range(SENTENCES):
            turned = [own[turn:] + own[:turn] for _, _, own in meanings]
            taught = model.teach([example for own in turned for example in own[:count]])
            tests = [example for own in turned for example in own[count:]]
            for method in METHODS:
                report = polysemy.evaluate("labelled", tests, taught, method=method)
                recalls[method].append(report.rows["system"]["mean recall"])
        figures = ", ".join(f"{method} {mean(recalls[method]):.3f}" for method in METHODS)
        print(f"mean recall, {count} a sense: {figures}")


def examples_in(corpus, model):
    """A use from each document, with the sense that the model gives it."""
    for document in read_documents([corpus]):
        tags = [tag for tag in model.tag(document, force_choice=True) if tag.sense]
        if tags:
            tag = tags[len(tags) // 2]
            sentence, start = quote(document, tag.start, tag.end)
            yield polysemy.Example(sentence, None, tag.sense.id, (start, start + len(tag.text)))


def print_times(corpus):
    examples = list(islice(examples_in(corpus, polysemy.load()), max(SIZES)))
    for method in METHODS:
        polysemy.load().teach(examples[:1], method=method)  # opens the networks
        for size in SIZES:
            model = polysemy.load()
            started = time.process_time()
            model.teach(examples[:size], method=method)
            seconds = time.process_time() - started
            print(f"{len(examples[:size]):,} examples, {method}: {seconds:.1f} CPU seconds")


if __name__ == "__main__":
    if sys.argv[1:]:
        print_times(sys.argv[1])
    else:
        print_recalls()
