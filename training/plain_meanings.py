"""Fit the weights that merge a dictionary's senses into plain meanings.

python -m training.plain_meanings DATA

Two WordNet senses have one plain meaning if the map in DATA/sense-tagged gives them one Oxford
sense. Senses that the map leaves out teach nothing. The meanings in training/meanings are taken as
they are written.
"""

import sys
import tarfile
from collections import defaultdict
from pathlib import Path

import numpy as np

import polysemy
from polysemy.dictionary.plain_meanings import SYNSET_FEATURES, Rivals, pair_features
from polysemy.encoder.sources import digest_of
from polysemy.senses.interlingual import digests
from polysemy.storage.fitted import DATA, write_fitted
from training.decisions import regress
from training.written import written_meanings

THRESHOLD = 0.55
"""Two groups of senses are one if their pairs are on average this likely to be. It was chosen on
the everyday sentences."""
GLOSSARY_SHARE = 0.2
"""Of a word's pairs of senses in other dictionaries, which split less finely, so many are one."""


def oxford_senses(data):
    """The Oxford senses that each WordNet key is mapped to."""
    with tarfile.open(data / "sense-tagged/masc-noad.tar.xz") as tar:
        lines = tar.extractfile("masc-noad/manual_map.txt").read().decode().splitlines()
    senses = defaultdict(set)
    for line in lines:
        oxford, keys = line.split("\t")
        for key in keys.split(","):
            senses[key].add(oxford)
    return senses


def write_listed():
    """Ship which keys each written meaning has, and return the file's digest."""
    meanings = [own.keys for meanings in written_meanings().values() for own in meanings]
    keys = [key for own in meanings for key in own]
    numbers = np.arange(len(meanings), dtype=np.int32).repeat([len(own) for own in meanings])
    path = DATA / "plain-meanings.npz"
    np.savez_compressed(path, keys=digests(keys), meanings=numbers)
    return digest_of(path)


def main(data):
    inventory = polysemy.load("wordnet").inventory
    senses_of_key = oxford_senses(data)
    senses = [senses_of_key[key] for key in inventory.ids]
    rivals = Rivals(inventory)
    pairs = list(zip(rivals.first.tolist(), rivals.second.tolist(), strict=True))
    is_mapped = np.array([bool(senses[one] and senses[other]) for one, other in pairs])
    is_same = np.array([bool(senses[one] & senses[other]) for one, other in pairs])[is_mapped]
    # Without this, the few verbs that have dozens of senses would decide everything.
    importance = 1 / rivals.sizes[is_mapped]

    features, _ = pair_features(inventory, rivals)
    with_synsets = {name: values[is_mapped] for name, values in features.items()}
    without = {name: values for name, values in with_synsets.items() if name not in SYNSET_FEATURES}
    fitted = {
        "synsets": regress("synsets", [with_synsets], is_same, importance=importance),
        "definitions": regress("definitions", [without], is_same, share=GLOSSARY_SHARE),
        "threshold": THRESHOLD,
    }
    write_fitted("plain-meanings", fitted | {"listed digest": write_listed()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
