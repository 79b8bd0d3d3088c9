"""Running the application on a socket."""

import multiprocessing
import os
import socket
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from ipaddress import ip_address

import numpy as np
import uvicorn

from polysemy.api.examples import Examples
from polysemy.api.model import SenseModel
from polysemy.api.uses import Sentences
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import core_count, single_threaded_blas
from polysemy.support.progress import logger
from polysemy.web.app import create_app
from polysemy.web.guard import ANY_HOST


def run_server(
    models: Mapping[str, SenseModel],
    host: str,
    port: int,
    allowed_hosts: Sequence[str],
    max_body: int,
    max_work: int,
    workers: int,
    examples: Mapping[str, Examples],
    sentences: Mapping[str, Sentences],
) -> None:
    """Serve until interrupted. The arguments are those of `polysemy serve`."""
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        is_loopback = ip_address(address).is_loopback
        hosts = [host, *allowed_hosts] if is_loopback or allowed_hosts else [ANY_HOST]
        app = create_app(models, hosts, max_body, max_work, examples, sentences)
        if not is_loopback:
            logger.warning("Anyone who can reach this machine can use the server: it has no login.")
        # h11, unlike httptools, limits the size of headers.
        config = uvicorn.Config(
            app, http="h11", ws="none", log_level="warning", timeout_graceful_shutdown=5
        )
        with single_threaded_blas():  # requests are small and many: its threads would only collide
            _fork_workers(core_count(workers) - 1, models.values(), config, listener)
            logger.info("Serving %s at %s (Ctrl+C stops)", ", ".join(models), _url(address, port))
            uvicorn.Server(config).run([listener])


class _Worker(uvicorn.Server):
    """A further process on the same socket. It stops when the first is gone, however it went."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._parent = os.getpid()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or os.getppid() != self._parent

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with suppress(KeyboardInterrupt):
            super().run(sockets)


def _fork_workers(
    count: int, models: Iterable[SenseModel], config: uvicorn.Config, listener: socket.socket
) -> None:
    if not count:
        return
    if "fork" not in multiprocessing.get_all_start_methods():
        raise PolysemyError("This system cannot fork processes. Leave out --workers.")
    # Filled before the fork, the table is held once, and all workers round its numbers alike.
    for model in models:
        model.inventory.working_space.table(np.arange(len(model.vectors)))
    forking = multiprocessing.get_context("fork")
    for _ in range(count):
        forking.Process(target=_Worker(config).run, args=([listener],), daemon=True).start()


def _url(address: str, port: int) -> str:
    is_ipv6 = ":" in address
    return f"http://[{address}]:{port}" if is_ipv6 else f"http://{address}:{port}"


def _listening(host: str, port: int) -> socket.socket:
    if not host:
        raise PolysemyError("--host is empty. For every interface, give 0.0.0.0.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        message = str(getattr(error, "strerror", None) or error)
        reason = message.partition(" (")[0].rstrip(".")  # the brackets only repeat the address
        raise PolysemyError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from None
    # Without this, the second half of each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
