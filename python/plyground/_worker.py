"""A process that plays one Python agent for a sweep, or else whole trials of Python games, in lines of JSON.

That of an agent keeps its own copy of each episode, and the host tells it the actions as they were executed. So an
agent's search needs no message, and cannot see the noise or the chance to come.
"""

import copy
import functools
import hashlib
import json
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import _games, _json, _native, _pickling
from ._agents import Agent, Policy
from ._faults import explain


def _load(source: str) -> Any:
    """`source` is MODULE:NAME, FILE.py:NAME, or a pickle from `sweep`."""
    return (
        _pickling.loads(Path(source).read_bytes())
        if source.endswith(".pickle")
        else _pickling.imported(source)
    )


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
                _games.receive(message["game"], message["source"])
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
        if state.action_mask() is None:
            state.encode(action)  # It says what is wrong with one that is no action.
        return {"action": action, "updates": _native.imagined_steps() - before}


def main() -> None:
    # The agent may print, and may read, without touching the host's lines.
    messages, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    task = sys.argv.pop()
    is_deputy, worker = task.startswith("trials "), _Worker(task)
    deputy = functools.cache(lambda: _native.Deputy(sys.executable, task.removeprefix("trials ")))
    for line in messages:
        try:
            answer = (
                deputy().answer(line.decode()) if is_deputy else _json.dumps(worker.answer(json.loads(line)))
            )
        except BaseException as error:  # noqa: BLE001 (even an exit fails only its trial)
            answer = json.dumps({"error": explain("the game" if is_deputy else "the agent", error)})
        answers.write(f"{answer}\n".encode())
        answers.flush()


if __name__ == "__main__":
    main()
