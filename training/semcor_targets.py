"""SemCor, the development set for dictionary methods, from NLTK's XML copy."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from polysemy import Target
from polysemy.evaluation.all_words_data import Word, instances_of

POS_OF_DIGIT = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
"""By the first digit of a sense key's `lexsn`."""


class TaggedDocument(NamedTuple):
    targets: list[Target]
    gold: list[set[str]]
    """Each target's right sense keys."""
    key_counts: Counter[str]


def documents(folder, raw=False, step=1):
    """Every `step`th fully tagged document. `raw` targets have no lemma or part of speech."""
    for path in sorted(Path(folder).glob("brown[12]/tagfiles/*.xml"))[::step]:
        sentences, keys_by_id = _read(path)
        instances = list(instances_of(sentences, {id: [id] for id in keys_by_id}, raw))
        yield TaggedDocument(
            targets=[instance.target for instance in instances],
            gold=[keys_by_id[instance.id] for instance in instances],
            key_counts=Counter(key for keys in keys_by_id.values() for key in keys),
        )


def _read(path):
    """The words of each sentence, and the sense keys of each tagged word by its id."""
    sentences = []
    keys_by_id = {}
    for sentence in ElementTree.parse(path).iter("s"):
        words = []
        for element in sentence:
            lemma = element.get("lemma")
            senses = element.get("lexsn", "")
            id = None
            pos = None
            if lemma and senses[:1].isdigit() and not element.get("pn"):  # "pn" marks a name
                id = str(len(keys_by_id))
                pos = POS_OF_DIGIT[senses[0]]
                keys_by_id[id] = {f"{lemma}%{sense}" for sense in senses.split(";")}
            text = " ".join((element.text or "").replace("_", " ").split())
            if text:
                words.append(Word(text, id, lemma, pos))
        sentences.append(words)
    return sentences, keys_by_id
