"""The command line: parse, call the library, render.

This module imports almost nothing, so that Ctrl-C is handled from the first moment.
"""

import signal
from collections.abc import Sequence

INTERRUPTED = 128 + signal.SIGINT


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status.

    Args:
        arguments: What follows `polysemy` on the command line. Default: this process's own.
    """
    was_interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal was_interrupted
        was_interrupted = True
        raise KeyboardInterrupt

    is_own_process = arguments is None
    handles_signal = is_own_process and signal.getsignal(signal.SIGINT) is not signal.SIG_IGN
    try:
        if handles_signal:
            signal.signal(signal.SIGINT, interrupt)
        from polysemy.cli.app import run_command

        return run_command(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:
        # A library that is interrupted while it is imported may raise an error of its own.
        if was_interrupted:
            return INTERRUPTED
        raise
    finally:
        if handles_signal:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is left to clean up
