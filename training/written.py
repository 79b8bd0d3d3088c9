"""The model-written plain meanings in training/meanings, each with its label and its sentences."""

import csv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from polysemy.encoder.encoder import DEFAULT_ENCODER, Passage, load_encoder, spellings_of
from polysemy.text.document import Document
from training.glossary_data import bracketed

FOLDER = Path(__file__).parent / "meanings"


class Meaning(NamedTuple):
    word: str
    pos: str
    """n, v, a, r or name."""
    keys: list[str]
    """WordNet's senses that have this meaning, the most typical first. A new one has none."""
    commonness: int
    """3 for a main meaning, 2 for one that everyone knows, and 1 for a rare one."""
    label: str
    definition: str
    """Only for a meaning that WordNet lacks."""
    targets: list


def written_meanings():
    """Each word's meanings."""
    meanings = defaultdict(list)
    for path in sorted(FOLDER.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                sentences = filter(None, row["sentences"].split("|"))
                meaning = Meaning(
                    row["word"],
                    row["pos"],
                    row["keys"].split(),
                    int(row["commonness"]),
                    row["label"],
                    row["definition"],
                    [bracketed(sentence) for sentence in sentences],
                )
                meanings[meaning.word].append(meaning)
    return dict(meanings)


def definition_vectors(meanings):
    """Where the definitions of these new meanings lie in the sense space."""
    texts = [Document(f"{meaning.label}: {meaning.definition}") for meaning in meanings]
    passages = [Passage(spellings_of(text), []) for text in texts]
    return load_encoder(DEFAULT_ENCODER).encode(passages).definitions


def use_vectors(targets):
    """Where these targets' uses lie in the sense space."""
    passages = []
    for target in targets:
        document = Document(target.text)
        passages.append(Passage(spellings_of(document), [document.tokens_in(*target.span)]))
    return load_encoder(DEFAULT_ENCODER).encode(passages).uses
