"""A line of progress that a terminal and a notebook both draw in place."""

import sys
import time

_WIDTH = 32

# A shorter job shows nothing.
_QUIET_SECONDS = 0.3


class Progress:
    def __init__(self, is_wanted: bool | None) -> None:
        is_notebook = type(sys.stdout).__module__.startswith("ipykernel")
        # A notebook shows standard error as a warning.
        self._stream = sys.stdout if is_notebook else sys.stderr
        self._is_shown = is_wanted or (is_wanted is None and (is_notebook or self._stream.isatty()))
        self._quiet_until = time.monotonic() + (0 if is_wanted else _QUIET_SECONDS)
        self._started: float | None = None
        self._line = ""

    def show(self, finished: int, total: int) -> None:
        now = time.monotonic()
        if not self._is_shown or total == 0 or now < self._quiet_until:
            return
        self._started = self._started or now
        filled = _WIDTH * finished // total
        line = f"{'━' * filled}{'─' * (_WIDTH - filled)} {finished:,}/{total:,} trials"
        if 0 < finished < total and now - self._started > 1:
            seconds = (now - self._started) * (total - finished) / finished
            line += f", {seconds:.0f} s left" if seconds < 100 else f", {seconds / 60:.0f} min left"
        self._draw(line)

    def clear(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if line == self._line:
            return
        text = f"\r{line.ljust(len(self._line))}" + ("" if line else "\r")
        encoding = getattr(self._stream, "encoding", None) or "utf-8"
        if not encoding.lower().startswith("utf"):
            text = text.replace("━", "#").replace("─", "-")
        self._stream.write(text)
        self._stream.flush()
        self._line = line
