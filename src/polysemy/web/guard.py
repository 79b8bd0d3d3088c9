"""What every request passes before the application sees it."""

from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from polysemy.web.answer import refusal

ANY_HOST = "*"
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
SAFE_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]


@dataclass(frozen=True)
class Guard:
    """ASGI middleware that checks the host and the body, and adds the safe headers."""

    app: ASGIApp
    hosts: Collection[str]
    max_body: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *SAFE_HEADERS]
            await send(message)

        request = Request(scope, receive)
        try:
            self._check_host(request.headers)
            body = await self._body(request)
        except HTTPException as error:
            return await refusal(error.status_code, error.detail)(scope, receive, send_safely)
        except ClientDisconnect:
            return None

        # The body has been read here, so the application gets it again as its first message.
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send_safely)

    def _check_host(self, headers: Headers) -> None:
        """Any web page can point a name of its own at this machine, but not an address."""
        host = headers.get("host", "localhost")
        if not (ANY_HOST in self.hosts or self._is_known(host)):
            raise HTTPException(
                400, f"This server does not answer to {host!r}. Start it with --allow-host NAME."
            )

    def _is_known(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in ("localhost", *map(str.lower, self.hosts)):
                ip_address(name)
        except ValueError:  # malformed, or neither a known name nor an address
            return False
        return True

    async def _body(self, request: Request) -> bytes:
        declared_size = request.headers.get("content-length", "")
        if declared_size.isdecimal():
            self._check_size(int(declared_size))
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            self._check_size(len(body))
        # Other sites' pages can post forms here unasked, but not JSON.
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if body and media_type != "application/json":
            raise HTTPException(415, "Send JSON, with the header Content-Type: application/json.")
        return bytes(body)

    def _check_size(self, size: int) -> None:
        if size > self.max_body:
            raise HTTPException(
                413,
                f"The request is larger than {self.max_body:,} bytes. "
                "Split it, or start the server with a higher --max-body.",
            )
