"""Shows what the native part reports while it works."""

import inspect
import os
import sys
import time
import warnings
from collections.abc import Callable

#: Shorter work shows no progress.
_DELAY_SECONDS = 0.7
_BAR_WIDTH = 30


def _frames_within_package() -> int:
    count = 0
    frame = inspect.currentframe()
    while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        count += 1
        frame = frame.f_back
    return count


class Listener:
    def __init__(self, progress: bool | Callable[[int, int], object] | None) -> None:
        if progress is None:
            progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._progress = progress
        self._start = time.monotonic()
        self._line = ""
        self._warned: set[str] = set()

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.clear()
            warnings.warn(message, stacklevel=_frames_within_package())

    def print(self, line: str) -> None:
        """A line that a Rhai script has printed."""
        print(line, file=sys.stderr)

    def show(self, done: int, total: int) -> None:
        if total == 0:
            return
        if callable(self._progress):
            self._progress(done, total)
        elif self._progress and time.monotonic() - self._start >= _DELAY_SECONDS:
            bar = "#" * (_BAR_WIDTH * done // total)
            line = f"[{bar:{_BAR_WIDTH}}] {100 * done // total:3}%"
            if line != self._line:
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
                self._line = line

    def clear(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)
            self._line = ""
