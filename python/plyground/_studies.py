"""The commands that play trials to answer a question."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _commands, _json, _sweeps
from ._agents import AgentOrMaker
from ._games import Game
from ._results import Results, columns_of

if TYPE_CHECKING:
    from ._findings import Findings

Rows = Callable[[dict[str, Any]], Iterable[dict[str, Any]]]


def _study(command: str, subject: Any, keywords: dict[str, Any], rows: Rows) -> "Findings":
    """`subject` is a game or an experiment."""
    from ._findings import Findings

    agents: Mapping[str, AgentOrMaker] = keywords.pop("agents", None) or {}
    # For `train`, that keyword is a number.
    games, progress = (
        None if command == "train" else keywords.pop("games", None),
        keywords.pop("progress", None),
    )
    subject, defined = _sweeps.with_games(subject, games)
    given = _json.dumps(subject) if isinstance(subject, Mapping) else ""
    # A training is worth keeping, so without `out` it has the command's usual folder.
    out = keywords.pop("out", None)
    folder, keeper = (out, None) if command == "train" else _sweeps.folder_for(out)
    with _sweeps.sent(agents, defined, keywords.pop("timeout", None)) as (_, flags):
        all_flags = flags | keywords | {"out": folder, "json": True}
        found = json.loads(
            _commands.run([command, "-" if given else subject], all_flags, given=given, progress=progress)
        )
    findings = Findings(list(rows(found)))
    findings.json, findings._plot = found, command
    findings.folder = Path(folder or found["folder"]).absolute()
    if command != "train":
        findings.results = Results(folder, _defined=defined, _keeper=keeper)
        findings.results._log_first_error()
    return findings


def ladder(game: Game, /, **flags: Any) -> "Findings":
    """Strength against compute, as `plyground ladder` measures it. It gives a row for each rung.

    The keywords are the command's flags, as in `over={"d": [1, 2, 4]}, set={"heap": 20}, trials=100`,
    and `agents`, `games`, `timeout` and `progress` as for `sweep`. Without `out`, its folder lasts
    only as long as the result does.
    """

    def rows(found: dict[str, Any]) -> Iterable[dict[str, Any]]:
        keys = {found["over"], *(key for series in found["series"] for key in series["params"])}
        for rung in found["rungs"]:
            own = {key: value for key, value in rung["params"].items() if key in keys}
            yield (
                own
                | columns_of("strength", rung["strength"])
                | {"updates_per_decision": rung["updates_per_decision"]}
            )

    return _study("ladder", game, flags, rows)


def duel(game: Game, /, **flags: Any) -> "Findings":
    """Whether the player `a` is better than `b`, as `plyground duel` tests it. It gives one row, with the `verdict`.

    The keywords are as for `ladder`, as in `a={"d": 4}, b="mcts", elo=(0, 20)`.
    """

    def rows(found: dict[str, Any]) -> Iterable[dict[str, Any]]:
        lead = "elo" if "elo" in found else "lead"
        yield {key: found[key] for key in ("verdict", "llr", "pairs", "repeats")} | columns_of(
            lead, found[lead]
        )

    return _study("duel", game, flags, rows)


def tune(experiment: Mapping[str, Any] | str | os.PathLike[str], /, **flags: Any) -> "Findings":
    """The best settings in an experiment, as `plyground tune` finds them.

    It gives a row for the `best` and the `default` on fresh seeds, and one for each `finalist` of the
    race. The experiment is as for `sweep`, and the keywords are as for `ladder`.
    """

    def rows(found: dict[str, Any]) -> Iterable[dict[str, Any]]:
        named = [("best", found["best"]), ("default", found["default"])]
        for role, own in named + [("finalist", finalist) for finalist in found["finalists"]]:
            if own is not None:
                row = {"role": role, **own.get("params", {}), "trials": own["trials"]}
                for name, estimate in own["metrics"].items():
                    row |= columns_of(name, estimate)
                yield row

    return _study("tune", experiment, flags, rows)


def train(game: Game, /, **flags: Any) -> "Findings":
    """Learns an evaluation by self-play, as `plyground train` does. It gives a row for each checkpoint.

    The keywords are the command's flags, as in `games=50_000, out="results/learnt"`, with `lambda_` for
    `--lambda`. A search takes the result's `folder` as its option `evaluation`.
    """

    def rows(found: dict[str, Any]) -> Iterable[dict[str, Any]]:
        for checkpoint in found["checkpoints"]:
            row: dict[str, Any] = {}
            for name, own in checkpoint.items():
                row |= columns_of(name, own) if isinstance(own, dict) else {name: own}
            yield row

    return _study("train", game, flags, rows)
