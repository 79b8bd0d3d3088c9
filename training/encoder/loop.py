"""The training loop that every network shares: resumable, on a GPU if there is one."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, default_convert

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HAS_HALF = DEVICE.type == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
"""A CPU without these instructions is seventy times slower in half precision than in single."""
QUICKEST = torch.bfloat16 if HAS_HALF else torch.float32
WARM_UP = 0.06
CHECKPOINT_SECONDS = 600
REPORTS = 12

torch.backends.cuda.matmul.allow_tf32 = True
# cuDNN plans its attention anew for every shape, and no two batches have the same.
torch.backends.cuda.enable_cudnn_sdp(False)


def half_precision(enabled: bool = True) -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled and HAS_HALF)


def on_device(value: Any) -> Any:
    """Arrays as tensors on the device, also inside lists and named tuples."""
    value = default_convert(value)
    if isinstance(value, Tensor):
        return value.to(DEVICE, non_blocking=True)
    if isinstance(value, list):
        return [on_device(part) for part in value]
    if isinstance(value, tuple):
        return type(value)(*(on_device(part) for part in value))
    return value


def loaded(plans: Sequence[Any], make_batch: Callable[[Any], Any]) -> Iterator[Any]:
    """Each plan's batch on the device. Beside a GPU, other processes make them in advance."""
    on_gpu = DEVICE.type == "cuda"
    loader = DataLoader(
        plans,
        collate_fn=lambda one: default_convert(make_batch(one[0])),
        num_workers=min(3, os.cpu_count() or 1) if on_gpu else 0,
        pin_memory=on_gpu,
        multiprocessing_context="fork" if on_gpu else None,
    )
    return (on_device(batch) for batch in loader)


def fit(
    network: nn.Module,
    rates: list[dict[str, Any]],
    plans: Sequence[Any],
    make_batch: Callable[[Any], Any],
    checkpoint: Path,
) -> None:
    """Minimise `network.loss(batch)`, a step for each plan, going on from any checkpoint.

    Args:
        rates: The optimiser's groups of parameters, each with its highest learning rate.
    """
    optimiser = torch.optim.AdamW(rates, betas=(0.9, 0.98), weight_decay=0, fused=True)
    peaks = [group["lr"] for group in optimiser.param_groups]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(saved["network"])
        done = saved["steps"]
        if "optimiser" in saved:
            optimiser.load_state_dict(saved["optimiser"])
    network.train()
    started = time.monotonic()
    last_saved = started
    losses = []
    for step, batch in enumerate(loaded(plans[done:], make_batch), done + 1):
        progress = step / (len(plans) + 1)
        factor = min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = factor * peak
        loss = network.loss(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.detach())
        now = time.monotonic()
        if step == done + 50 or step % max(len(plans) // REPORTS, 1) == 0:
            mean = torch.stack(losses).mean()
            print(f"step {step}/{len(plans)}: loss {mean:.4f}, {now - started:.0f} s", flush=True)
            losses.clear()
        if step == len(plans):
            save(checkpoint, network=network.state_dict(), steps=step)
        elif now - last_saved > CHECKPOINT_SECONDS:
            state = optimiser.state_dict()
            save(checkpoint, network=network.state_dict(), steps=step, optimiser=state)
            last_saved = now
    network.eval()


def save(checkpoint: Path, **state: Any) -> None:
    """A run that is killed while saving leaves the last checkpoint whole."""
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    partial = checkpoint.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(checkpoint)
