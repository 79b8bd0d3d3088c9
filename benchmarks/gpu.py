"""Time the exact thesaurus, and transformers of our encoders' shapes, on a GPU.

python benchmarks/gpu.py
"""

import time

import numpy as np
import torch
from transformers import BertConfig, BertModel

from polysemy.vectors.gpu import DeviceVectors

DIMENSIONS = 300
NEIGHBOURS = 200
SHAPES = {"english": (6, 384), "multilingual": (12, 384), "english-base": (12, 768)}
SENTENCES = 2_048
PIECES = 32


def timed(work, *arguments):
    torch.cuda.synchronize()
    started = time.perf_counter()
    result = work(*arguments)
    torch.cuda.synchronize()
    return time.perf_counter() - started, result


def clustered_vectors(size):
    """Unit vectors that lie in loose groups, as words do."""
    torch.manual_seed(0)
    centres = torch.randn(size // 100, DIMENSIONS, device="cuda")
    groups = torch.randint(len(centres), (size,), device="cuda")
    vectors = centres[groups] + torch.randn(size, DIMENSIONS, device="cuda")
    return torch.nn.functional.normalize(vectors).cpu().numpy()


def ours(vectors):
    neighbours, _ = DeviceVectors(vectors, "cuda").nearest(NEIGHBOURS)
    return neighbours


def plain(vectors):
    """Products in single precision and `topk`. Each word's nearest is itself."""
    matrix = torch.tensor(vectors, device="cuda")
    found = [(block @ matrix.T).topk(NEIGHBOURS + 1).indices for block in matrix.split(2_048)]
    return torch.cat(found)[:, 1:].cpu().numpy()


def thesaurus():
    warm_up = clustered_vectors(10_000)
    ours(warm_up)
    plain(warm_up)
    for size in (100_000, 1_000_000):
        vectors = clustered_vectors(size)
        our_seconds, found = timed(ours, vectors)
        plain_seconds, exact = timed(plain, vectors)
        recall = np.mean([np.isin(exact[row], found[row]).mean() for row in range(0, size, 100)])
        print(
            f"{size:,} words: {our_seconds:.2f} s, plain PyTorch {plain_seconds:.2f} s, "
            f"ratio {plain_seconds / our_seconds:.1f}, recall {recall:.5f}",
            flush=True,
        )


@torch.no_grad()
def encoders():
    """Weights do not change the time, so these are random."""
    ids = torch.randint(30_000, (SENTENCES, PIECES), device="cuda")
    for name, (layers, width) in SHAPES.items():
        config = BertConfig(
            num_hidden_layers=layers, hidden_size=width, intermediate_size=4 * width
        )
        network = BertModel(config).to("cuda", torch.bfloat16).eval()
        seconds = min(timed(network, ids)[0] for _ in range(5))
        print(f"{name}: {ids.numel() / seconds:,.0f} pieces a second", flush=True)


if __name__ == "__main__":
    print(torch.cuda.get_device_name())
    thesaurus()
    encoders()
