"""A line of progress that a terminal and a notebook both draw in place."""

import sys
import time
from typing import Any

_WIDTH = 32

# A shorter job shows nothing.
_QUIET_SECONDS = 0.3


class Progress:
    def __init__(self, is_wanted: bool | None) -> None:
        is_notebook = type(sys.stdout).__module__.startswith("ipykernel")
        self._is_notebook, self._stream = is_notebook, sys.stderr
        self._display: Any = None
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
        """A notebook keeps its line, which is in nobody's way there."""
        if not self._is_notebook:
            self._draw("")

    def _draw(self, line: str) -> None:
        if line == self._line:
            return
        if self._is_notebook:
            shown, self._line = {"text/plain": line}, line
            if self._display is None:
                self._display = sys.modules["IPython.display"].display(shown, raw=True, display_id=True)
            else:
                self._display.update(shown, raw=True)
            return
        text = f"\r{line.ljust(len(self._line))}" + ("" if line else "\r")
        encoding = getattr(self._stream, "encoding", None) or "utf-8"
        if not encoding.lower().startswith("utf"):
            text = text.replace("━", "#").replace("─", "-")
        self._stream.write(text)
        self._stream.flush()
        self._line = line
