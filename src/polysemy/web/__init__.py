"""The HTTP API and the explorer. They need the extra `web`."""

MAX_BODY = 1_000_000
"""The default limit on a request, in bytes."""
MAX_WORK = 500_000
"""The default limit on the work of a request, in the steps that `web.work` counts."""
