"""Write the offsets of Princeton WordNet 3.0, so that they are known beside any copy of it."""

from pathlib import Path

import cyclopts
import numpy as np

from polysemy.dictionary import installed
from polysemy.dictionary.wordnet import read_wordnet
from polysemy.senses.interlingual import SYNSET_COUNTS
from polysemy.storage.fitted import DATA


def write_offsets(wordnet: Path) -> None:
    """Write offsets.npz.

    Args:
        wordnet: NLTK's copy of WordNet 3.0, which has Princeton's own offsets.
    """
    if installed.digest(wordnet) != installed.SHA256:
        raise SystemExit(f"{wordnet} is not NLTK's copy of WordNet 3.0.")
    _, places = read_wordnet(wordnet)
    offsets = [int(id[:-2]) for pos in SYNSET_COUNTS for id in places if id[-1] == pos]
    # The gaps between offsets compress to a third of the size of the offsets themselves.
    np.savez_compressed(DATA / "offsets.npz", gaps=np.diff(offsets, prepend=0).astype(np.int32))


if __name__ == "__main__":
    cyclopts.run(write_offsets)
