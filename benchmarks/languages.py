"""Other languages: XL-WSD's test sets, everyday sentences as raw text, and speed.

python -m benchmarks.languages xl-wsd FOLDER [--part dev]
python -m benchmarks.languages everyday [TABLE]
python -m benchmarks.languages speed MODEL TEXT

languages.tsv, beside this script, has sentences with one word in brackets and the synsets that
are right for it. It is model-labelled, and nothing was trained or tuned on it.
"""

import resource
import time
from itertools import groupby
from pathlib import Path
from statistics import mean

from cyclopts import App

import polysemy
from training.glossary_data import read_bracketed

SENTENCES = Path(__file__).with_suffix(".tsv")

app = App(name="python -m benchmarks.languages", help=__doc__)


@app.command
def xl_wsd(folder: Path, part: str = "test") -> None:
    """F1 for each language, with its inventory.tab as the dictionary."""
    scores = []
    print("language\tinstances\tF1\tfirst sense")
    for language in sorted(own for own in folder.iterdir() if own.is_dir()):
        model = polysemy.embed(next(language.glob("inventory.tab*")))
        report = polysemy.evaluate("raganato", next(language.glob(f"{part}.data.xml*")), model)
        own, first = (100 * report.rows[name]["F"] for name in ("system", "first sense"))
        scores.append((own, first))
        print(f"{language.name}\t{report.instances}\t{own:.1f}\t{first:.1f}", flush=True)
    print("mean\t\t{:.1f}\t{:.1f}".format(*map(mean, zip(*scores, strict=True))))


@app.command
def everyday(table: Path = SENTENCES, suffix: str = "") -> None:
    """How often `tag` finds the word by itself, and gives it a right sense."""
    for language, cases in groupby(read_bracketed(table), lambda case: case[1]["language"]):
        model = polysemy.load(f"wordnet:{language}{suffix}")
        hits = []
        for target, row in cases:
            tags = model.tag(target.text, all_words=True)
            senses = [tag.sense for tag in tags if (tag.start, tag.end) == target.span]
            answers = [sense.synset if sense else "none" for sense in senses]
            hits.append(any(answer in row["synsets"].split() for answer in answers))
            if not hits[-1]:
                print(f"  {row['sentence']}  {' '.join(answers) or 'not found'}")
        print(f"{language}: {sum(hits)} of {len(hits)}")


@app.command
def speed(model: str, text: Path, lines: int = 500) -> None:
    """Targets a second of processor time once the model is warm, and the most memory used."""
    opened = polysemy.load(model)
    texts = text.read_text(encoding="utf-8").splitlines()[:lines]
    opened.tag(" ".join(texts[:3]))
    started = time.process_time()
    targets = sum(map(len, opened.tag_many(texts)))
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{targets:,} targets, {targets / seconds:,.0f} a second, {peak:.2f} GB")


if __name__ == "__main__":
    app()
