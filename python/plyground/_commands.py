"""Running the command line's own code, with keywords for its flags."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from . import _json
from ._faults import log
from ._progress import Progress

# It has the command report its progress in lines.
_MARK = "PLYGROUND_CALLED_FROM_PYTHON"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(own)}" for key, own in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def as_flags(keywords: Mapping[str, Any]) -> Iterator[str]:
    """True is a bare flag, a list has commas, and a dict gives the flag a KEY=VALUE for each entry."""
    for name, value in json.loads(_json.dumps(keywords)).items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if isinstance(value, dict):
            for key, own in value.items():
                values = own if isinstance(own, list) else [own]
                yield f"{flag}={key}={own if name == 'rename' else ','.join(map(_toml, values))}"
        elif isinstance(value, list) and name in ("set", "where", "rename", "bot", "python", "game", "reuse"):
            yield from (f"{flag}={own}" for own in value)
        elif value is True:
            yield flag
        elif value is not None and value is not False:
            yield f"{flag}={','.join(map(str, value)) if isinstance(value, list) else value}"


def run(
    words: list[Any], keywords: Mapping[str, Any], *, given: str = "", progress: bool | None = False
) -> str:
    """What it prints, once it has read what it is `given`. Its notes go to the log."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "plyground",
        words[0],
        *as_flags(keywords),
        "--",
        *map(str, words[1:]),
    ]
    bar, said = Progress(progress), list[str]()
    with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as printed:
        asked.write(given.encode())
        asked.seek(0)
        with subprocess.Popen(
            command, stdin=asked, stdout=printed, stderr=subprocess.PIPE, env=os.environ | {_MARK: "1"}
        ) as process:
            assert process.stderr is not None
            try:
                for line in (own.decode(errors="replace").rstrip() for own in process.stderr):
                    if counts := re.fullmatch(r"progress: (\d+) (\d+)", line):
                        bar.show(*map(int, counts.groups()))
                    elif said or line.startswith("error: "):
                        said.append(line.removeprefix("error: "))
                    elif not line.startswith("note: Replacing"):
                        bar.clear()
                        log.warning("%s", line.removeprefix("note: "))
            except BaseException:
                _stop(process)
                raise
            finally:
                bar.clear()
        printed.seek(0)
        answer = printed.read().decode()
    cause = "\n".join(said).partition("\n\nUsage:")[0].partition("\n\nFor more")[0]
    if process.returncode and not answer:
        raise (ValueError if process.returncode == 2 else RuntimeError)(cause or f"`{words[0]}` was stopped")
    if cause:
        log.warning("%s", cause)
    return answer


def _stop(process: subprocess.Popen[bytes]) -> None:
    """A terminal has sent it Ctrl-C already, and a second one would cut its last trials short."""
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(1)
    process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(2)
    process.kill()


class Figure:
    """A plot. A notebook shows it."""

    def __init__(self, png: bytes, save: Callable[[Path], object]) -> None:
        self._png, self._save = png, save

    def save(self, path: str | os.PathLike[str]) -> None:
        """Saves it as .svg, .png or .pdf."""
        self._save(Path(path))

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        # It is drawn with two dots to a pixel.
        return self._png, {"width": int.from_bytes(self._png[16:20]) // 2}


def plot(folders: list[Path], keywords: Mapping[str, Any], keep: object) -> Figure:
    """The figure holds on to `keep`, which a temporary folder lasts as long as."""

    def save(path: Path, _kept: object = keep) -> None:
        run(["plot", *folders], {**keywords, "out": path})

    if keywords.get("out"):
        save(keywords["out"])
    with tempfile.TemporaryDirectory() as scratch:
        save(shown := Path(scratch, "shown.png"))
        return Figure(shown.read_bytes(), save)
