"""The trainers, end to end, on a toy language in which "bank" follows its neighbour."""

from types import SimpleNamespace

import numpy as np
import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from polysemy.encoder.sources import merge  # noqa: E402
from polysemy.lexicon.targets import Place  # noqa: E402
from polysemy.storage.record import Record  # noqa: E402
from polysemy.tagging.batch import Batch  # noqa: E402
from polysemy.tagging.predictor import Prediction, Predictor  # noqa: E402
from polysemy.text.document import Document  # noqa: E402
from training.encoder import labelling, loop, predictor, reader, student, teacher  # noqa: E402
from training.encoder.dataset import DEVELOPMENT, Dataset, Source  # noqa: E402
from training.encoder.labels import Labels  # noqa: E402

WORDS = ["bank", "river", "money", "the", "shore", "lender", "a", "Bank", "thing"]
BANK, RIVER, MONEY, THE, SHORE, LENDER = range(6)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *(w for w in WORDS if w.islower())]
    transformers.BertTokenizer({piece: id for id, piece in enumerate(pieces)}).save_pretrained(
        folder / "base"
    )
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        initializer_range=0.2,
    )
    transformers.BertModel(config).save_pretrained(folder / "base")

    sources = np.repeat([*DEVELOPMENT, Source.SEMCOR, Source.CORPUS], [2, 2, 2, 40, 20])
    senses = np.arange(len(sources)) % 2
    sentences = [[THE, (RIVER, MONEY)[sense], BANK] for sense in senses]
    sentences += [[THE, THE, word] for word in (SHORE, LENDER, 8)]
    labelled = np.flatnonzero(sources != Source.CORPUS)
    Dataset(
        spellings=np.frombuffer("\n".join(f" {word}" for word in WORDS).encode(), np.uint8),
        spelling_bounds=np.array([0] + [2] * len(WORDS)),
        spelling_synsets=np.array([0, 1]),
        spelling_counts=np.zeros(2),
        tokens=np.array(sentences, np.int32).ravel(),
        sentence_bounds=3 * np.arange(len(sentences) + 1),
        sources=np.append(sources, [Source.DEFINITION] * 3),
        continues=np.zeros(len(sentences), bool),
        described=np.append(np.full(len(sources), -1), [0, 1, 2]),
        targets=3 * labelled + 2,
        target_weights=np.ones(len(labelled), np.float32),
        target_lemmas=0 * labelled,
        candidate_bounds=2 * np.arange(len(labelled) + 1),
        candidate_synsets=np.tile([0, 1], len(labelled)),
        candidate_counts=np.zeros(2 * len(labelled), np.float32),
        candidate_is_gold=(senses[labelled, None] == [0, 1]).ravel(),
        link_bounds=np.array([0, 1, 1, 2]),
        links=np.array([2, 0]),
        lexicographer_files=np.zeros(3, int),
    ).write(folder / "data.npz")

    base = str(folder / "base")
    recipe = teacher.Recipe(
        base, base, dimensions=8, passes=15, batch=50, use_rate=5e-3, head_rate=5e-3
    )
    teacher.train(folder / "data.npz", folder / "teacher", recipe)
    return folder


def test_the_teacher_labels_unlabelled_uses(folder):
    dataset = Dataset.read(folder / "data.npz")
    uses = np.load(folder / "teacher/labels.npy")[3 * dataset.sentences_of(Source.CORPUS) + 2]
    synsets = np.load(folder / "teacher/synsets.npy")
    assert (uses @ synsets[:2].T).argmax(axis=1).tolist() == [0, 1] * 10


def test_an_encoders_labels_reach_their_own_tokens_and_are_not_made_twice(
    folder, tmp_path, monkeypatch
):
    class ByWord:
        identity = "by word"
        passages = 0

        def encode(self, passages):
            self.passages += len(passages)
            words = [WORDS.index(word.strip()) for own in passages for word in own.spellings]
            return SimpleNamespace(uses=np.eye(8)[words])

    monkeypatch.setattr(labelling, "ROUND", 6)
    np.save(tmp_path / "synsets.npy", -np.eye(8)[:3])
    encoder = ByWord()
    labelling.label(folder / "data.npz", tmp_path, encoder, rounds=2)
    labelling.label(folder / "data.npz", tmp_path, encoder, rounds=99)
    assert encoder.passages == 20

    dataset = Dataset.read(folder / "data.npz")
    labels = Labels(dataset, tmp_path)
    unlabelled = np.flatnonzero(dataset.tokens_from(Source.CORPUS))
    assert labels.vectors(unlabelled).argmax(1).tolist() == dataset.tokens[unlabelled].tolist()
    known = dataset.targets[dataset.targets_of(Source.SEMCOR)]
    assert labels.vectors(known).argmin(1).tolist() == [0, 1] * 20


@pytest.mark.parametrize("rank", [0, 4])
def test_a_student_learns_and_its_adapter_holds_what_it_learned(folder, rank, capsys):
    output = folder / f"student-{rank}"
    recipe = student.Recipe(
        str(folder / "base"), passes=30, batch=100, rate=5e-3, rank=rank, fineness=30
    )
    student.train(folder / "data.npz", folder / "teacher", output, recipe)
    assert "one sentence: DEV_SEMCOR 1.0000" in capsys.readouterr().out

    base = transformers.BertModel.from_pretrained(folder / "base").state_dict()
    adapter = Record({}, dict(np.load(output / "adapter.npz")))
    merged = merge({name: value.numpy() for name, value in base.items()}, adapter)
    trained = torch.load(output / "student.pt")["network"]
    layer = "encoder.layer.0.output.dense"
    if rank:
        parts = f"reader.{layer}.parametrizations.weight"
        expected = base[f"{layer}.weight"] + trained[f"{parts}.0.up"] @ trained[f"{parts}.0.down"]
    else:
        expected = trained[f"reader.{layer}.weight"]
    change = (expected - base[f"{layer}.weight"]).abs().max()
    assert np.abs(merged[f"{layer}.weight"] - expected.numpy()).max() < 0.1 * change


def test_a_reader_joins_a_space_and_another_goes_on_from_its_adapter(folder, monkeypatch, capsys):
    class Ignorant:
        def encode(self, passages):
            return SimpleNamespace(uses=np.tile(np.eye(8, dtype="f4")[3:6], (len(passages), 1)))

    def shipped(name):
        if name == "synsets":
            return Record({}, {"vectors": np.eye(8, dtype=np.float32)[:3]})
        return Record({}, dict(np.load(folder / "first/adapter.npz")))

    base = str(folder / "base")
    monkeypatch.setattr(reader, "read_fitted_arrays", shipped)
    monkeypatch.setattr(reader, "load_encoder", lambda name: Ignorant())
    monkeypatch.setattr(reader, "own_encoders", lambda: {"first": {"base": base}})
    settings = {"scale": 10, "frozen": 0, "batch": 50, "imitation": 0, "fineness": 30}
    recipe = reader.Recipe(base=base, passes=15, rate=5e-3, head_rate=5e-3, **settings)
    reader.train(folder / "data.npz", folder / "first", recipe)
    assert "DEV_SEMCOR 1.0000" in capsys.readouterr().out

    recipe = reader.Recipe(start="first", rate=0, head_rate=0, **settings)
    reader.train(folder / "data.npz", folder / "second", recipe)
    assert "DEV_SEMCOR 1.0000" in capsys.readouterr().out


def test_the_predictor_in_numpy_is_the_one_that_was_trained(folder, toy, capsys):
    recipe = predictor.Recipe(
        width=8, hidden=16, window=3, steps=60, batch=32, rate=0.02, fineness=50
    )
    predictor.train(folder / "data.npz", folder / "teacher", folder / "fast", recipe)
    assert "DEV_SEMCOR 1.0000" in capsys.readouterr().out

    dataset = Dataset.read(folder / "data.npz")
    network = predictor.Predictor(dataset, Labels(dataset, folder / "teacher"), recipe).eval()
    network.load_state_dict(torch.load(folder / "fast/predictor.pt")["network"])
    shipped = Predictor.from_record(Record({}, dict(np.load(folder / "fast/predictor.npz"))))
    documents = [Document("the river bank"), Document("the money bank")]
    batch = Batch(toy.inventory, documents, [[Place(2, 3, (0,))]] * 2)
    expected = network(torch.tensor([2, 5])).detach().numpy()
    assert np.allclose(Prediction(shipped, batch, 99).uses(), expected, atol=0.02)


def test_a_run_that_was_cut_short_ends_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    class Network(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.value = torch.nn.Parameter(torch.zeros(1))
            self.steps = 0

        def loss(self, batch):
            self.steps += 1
            return (self.value - batch).square().sum()

    def run(name, make_batch=int):
        network = Network()
        rates = [{"params": network.parameters(), "lr": 0.1}]
        loop.fit(network, rates, range(20), make_batch, tmp_path / name)
        return network

    with pytest.raises(ZeroDivisionError):
        run("broken.pt", lambda step: step + 0 // (12 - step))
    resumed = run("broken.pt")
    assert resumed.steps == 8
    assert resumed.value == run("whole.pt").value
