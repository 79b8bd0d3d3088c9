"""Copy what the trainers made into the package's data folder."""

import shutil
from pathlib import Path

import numpy as np
from cyclopts import App
from huggingface_hub import hf_hub_download

from polysemy.encoder.sources import BASE_FILES, digest_of
from polysemy.senses.interlingual import definition_digests, digests
from polysemy.storage.fitted import DATA, read_fitted, write_fitted
from training.encoder import packing
from training.encoder.prepare import NAME_KEYS
from training.encoder.wordnet import WordNet

FINENESS = 8

app = App(name="python -m training.encoder.ship", help=__doc__)


@app.command
def synsets(teacher: Path) -> None:
    """Start a new sense space. Every encoder, and the predictor, must then be shipped again."""
    wordnet = WordNet()
    vectors = np.load(teacher / "synsets.npy").astype(np.float32)
    rows = range(len(vectors))
    arrays = {
        "vectors": vectors,
        "keys": digests(wordnet.keys[wordnet.senses_of[synset][0]] for synset in rows),
        "definitions": definition_digests(concept.definition for concept in wordnet.concepts),
    }
    packing.write(DATA / "synsets.npz", arrays, FINENESS)
    names = vectors[[wordnet.synset_of[wordnet.sense(key)] for key in NAME_KEYS]]
    about = {
        "space": digest_of(DATA / "synsets.npz"),
        "encoders": {},
        "names": names.astype(float).round(4).tolist(),
    }
    write_fitted("encoders", about)


@app.command
def encoder(name: str, folder: Path, *, base: str, capitals: bool = True) -> None:
    """Ship a student's adapter, with the revision of the base that the hub serves now."""
    adapter = shutil.copyfile(folder / "adapter.npz", DATA / f"encoder-{name}.npz")
    weights = Path(hf_hub_download(base, BASE_FILES[-1]))
    about = {
        "base": base,
        "revision": weights.parent.name,
        "base digest": digest_of(weights),
        "adapter digest": digest_of(adapter),
        "capitals": capitals,
    }
    shipped = read_fitted("encoders")
    write_fitted("encoders", shipped | {"encoders": shipped["encoders"] | {name: about}})


@app.command
def predictor(folder: Path) -> None:
    """Ship the default method's network."""
    shipped = shutil.copyfile(folder / "predictor.npz", DATA / "predictor.npz")
    write_fitted("encoders", read_fitted("encoders") | {"predictor digest": digest_of(shipped)})


if __name__ == "__main__":
    app()
