"""The HTTP API and the explorer. They need the extra `web`."""

MAX_BODY = 1_000_000
"""The default limit on a request, in bytes."""
