"""A process that plays one Python agent for a sweep, in lines of JSON.

It keeps its own copy of each episode, and the host tells it the actions as they were executed. So an
agent's search needs no message, and cannot see the noise or the chance to come.
"""

import copy
import hashlib
import importlib
import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import _json, _native, _pickling
from ._agents import Agent, Policy
from ._sweeps import WORKER_MARK

# Of a traceback, its end.
_MAX_CHARS = 8000


def _load(source: str) -> Any:
    """`source` is MODULE:NAME, FILE.py:NAME, or a pickle from `sweep`."""
    if source.endswith(".pickle"):
        return _pickling.load(Path(source))
    module, _, name = source.rpartition(":")
    if not module or not name:
        raise ValueError(f"expected MODULE:CLASS or FILE.py:CLASS, not `{source}`")
    folder = Path.cwd()
    if module.endswith(".py"):
        path = Path(module).absolute()
        if not path.is_file():
            raise FileNotFoundError(f"there is no file {module}")
        folder, module = path.parent, path.stem
    sys.path.insert(0, str(folder))
    found = importlib.import_module(module)
    for part in name.split("."):
        found = getattr(found, part)
    return found


def _seed_libraries(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


class _Worker:
    def __init__(self, source: str) -> None:
        self._source = source
        self._maker: Any = None
        self._fresh_policy: Callable[[], Agent] | None = None
        # In a tournament there is one for each opponent.
        self._episodes: dict[int, tuple[Agent, _native.State, int]] = {}

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        if self._maker is None:
            self._maker = _load(self._source)
        match message["type"]:
            case "describe":
                return {"version": _native.VERSION, **self._describe()}
            case "start":
                if message["is_first"]:
                    self._episodes.clear()
                state = _native.restore(message["game"], message["snapshot"], message["seat"])
                seed = message["seed"]
                self._episodes[message["episode"]] = self._make(message["options"], seed), state, seed
                return {}
            case _:
                return self._act(*self._episodes[message["episode"]], message["played"], message["drawn"])

    def _describe(self) -> dict[str, Any]:
        """The version that the agent declares, and the user's files that it was loaded from, with their hash."""
        declared = getattr(self._maker, "fingerprint", None)
        files = [Path(str(module.__file__)) for module in _pickling.own_modules().values()]
        files = [file for file in files if file.is_file()]
        name = "" if self._source.endswith(".pickle") else self._source.rpartition(":")[2]
        hashes = sorted(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
        return {
            "declared": declared.encode(errors="replace").decode() if isinstance(declared, str) else None,
            "sources": hashlib.sha256(" ".join([name, *hashes]).encode()).hexdigest(),
            "files": [str(file) for file in files],
        }

    def _make(self, options: dict[str, Any], seed: int) -> Agent:
        _seed_libraries(seed)
        agent: Agent = self._maker
        if isinstance(agent, type) or not hasattr(agent, "act"):
            agent = self._maker(options, seed)
        elif isinstance(agent, Policy):
            with _pickling.reseeding():
                self._fresh_policy = self._fresh_policy or _pickling.copier(agent)
            agent = self._fresh_policy()
        else:
            with _pickling.reseeding():
                agent = copy.deepcopy(agent)
        return agent

    def _act(
        self, agent: Agent, state: _native.State, seed: int, played: list[Any], drawn: list[int]
    ) -> dict[str, Any]:
        state._expect(drawn)
        while played:
            movers = len(state.to_move)
            state.step(*played[:movers])
            del played[:movers]
        before = _native.imagined_steps()
        action = agent.act(state._view(seed))
        state.encode(action)  # It says what is wrong with one that is no action.
        return {"action": action, "updates": _native.imagined_steps() - before}


def _explain(error: BaseException) -> str:
    """A first line that a contest may publish, and then the traceback without this package's frames."""
    report = traceback.TracebackException.from_exception(error)
    is_own = (str(Path(__file__).parent), "<frozen importlib", str(Path(importlib.__file__).parent))
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(is_own)]
    return f"the agent raised {type(error).__name__}\n{''.join(report.format())[-_MAX_CHARS:].rstrip()}"


def main() -> None:
    os.environ[WORKER_MARK] = "1"
    # The agent may print, and may read, without touching the host's lines.
    messages, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    worker = _Worker(sys.argv.pop())
    for line in messages:
        try:
            answer = _json.dumps(worker.answer(json.loads(line)))
        except BaseException as error:  # noqa: BLE001 (even an exit fails only its trial)
            answer = json.dumps({"error": _explain(error).encode(errors="replace").decode()})
        answers.write(f"{answer}\n".encode())
        answers.flush()


if __name__ == "__main__":
    main()
