"""A line on standard error while a long run works."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from . import _core

QUIET_SECONDS = 2.0
REDRAW_SECONDS = 0.25
# Where a line cannot be drawn over, as in a log.
LOG_SECONDS = 15.0


def status(watch: _core.Watch, seconds: float) -> str:
    done = f"{watch.actions:,} actions" if watch.actions else "getting ready"
    return f"automaze: {done}, {seconds:.0f} s{', nothing is accepted yet' if watch.lacks_acceptance else ''}"


@contextmanager
def shown(watch: _core.Watch) -> Iterator[None]:
    """A thread draws it, so that it moves however slow the environment is."""
    stream, started, is_done = sys.stderr, time.monotonic(), threading.Event()

    def draw() -> None:
        draws_over, wait, width = "ipykernel" in sys.modules or stream.isatty(), QUIET_SECONDS, 0
        while not is_done.wait(wait):
            line = status(watch, time.monotonic() - started)
            width, wait = max(width, len(line)), REDRAW_SECONDS if draws_over else LOG_SECONDS
            print(f"\r{line:{width}}" if draws_over else f"{line}\n", end="", file=stream, flush=True)
        if draws_over and width:
            print(f"\r{'':{width}}\r", end="", file=stream, flush=True)

    thread = threading.Thread(target=draw, name="automaze progress", daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()
