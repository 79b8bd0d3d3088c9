"""SemCor, the development set for dictionary methods, from NLTK's XML copy."""

from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from polysemy.evaluation.all_words_data import Word, instances_of


def documents(folder, raw=False):
    """Each fully tagged document's targets, their gold keys, and its count of each key."""
    for path in sorted(Path(folder).glob("brown[12]/tagfiles/*.xml")):
        sentences, gold = [], {}
        for sentence in ElementTree.parse(path).iter("s"):
            sentences.append([])
            for element in sentence:
                id, lemma, senses = None, element.get("lemma"), element.get("lexsn", "")
                if lemma and senses[:1].isdigit() and not element.get("pn"):
                    id = str(len(gold))
                    gold[id] = {f"{lemma}%{sense}" for sense in senses.split(";")}
                pos = " nvara"[int(senses[0])] if id else None
                if text := " ".join((element.text or "").replace("_", " ").split()):
                    sentences[-1].append(Word(text, id, lemma, pos))
        instances = list(instances_of(sentences, {id: [id] for id in gold}, raw))
        counts = Counter(key for keys in gold.values() for key in keys)
        yield [i.target for i in instances], [gold[i.id] for i in instances], counts
