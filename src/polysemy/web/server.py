"""Running the application on a socket."""

import socket
from collections.abc import Mapping, Sequence
from ipaddress import ip_address

import uvicorn
from threadpoolctl import threadpool_limits

from polysemy.errors import PolysemyError
from polysemy.model.model import SenseModel
from polysemy.progress import logger
from polysemy.web.app import MAX_BODY, create_app
from polysemy.web.guard import ANY_HOST


def run_server(
    models: Mapping[str, SenseModel],
    host: str,
    port: int,
    allowed_hosts: Sequence[str],
    max_body: int = MAX_BODY,
) -> None:
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        private = ip_address(address).is_loopback
        hosts = [host, *allowed_hosts] if private or allowed_hosts else [ANY_HOST]
        app = create_app(models, hosts, max_body)
        if not private:
            logger.warning("Anyone who can reach this machine can use the server: it has no login.")
        url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        logger.info("Serving %s at %s (API: %s/docs). Ctrl+C stops.", ", ".join(models), url, url)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5)
        with threadpool_limits(1):  # requests are small and many: BLAS's own threads only collide
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    if not host:
        raise PolysemyError("--host is empty. For every interface, give 0.0.0.0.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
        raise PolysemyError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from None
    # Without this, the second half of each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
