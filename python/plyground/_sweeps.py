"""Running experiments."""

import contextlib
import inspect
import itertools
import os
import shlex
import shutil
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from . import _commands, _games, _native, _pickling
from ._agents import AgentOrMaker
from ._faults import log, note_once
from ._games import Game
from ._progress import Progress
from ._results import Results

_DAY = 86_400.0

# The messages are the command line's. For one with these words, this is what to do from Python.
_HINTS = {
    "--bot NAME": "From Python, give your own agent as agents={name: agent}.",
    "--out": "From Python, that is out=.",
}

# After Ctrl-C a sweep gets this long to end. A built-in agent's trial cannot be cut short, so a long one
# ends in the background, and the next sweep waits for it.
_GRACE_SECONDS = 2.0
_unfinished_jobs: list[threading.Event] = []


def sweep(
    experiment: Mapping[str, Any] | str | os.PathLike[str],
    *,
    agents: Mapping[str, AgentOrMaker] | None = None,
    games: Mapping[str, type] | None = None,
    out: str | os.PathLike[str] | None = None,
    set: Mapping[str, Any] | None = None,
    threads: int | None = None,
    plots: bool = True,
    timeout: float | None = None,
    progress: bool | None = None,
) -> Results:
    """Runs an experiment as `plyground sweep` does, and goes on from any trials that `out` has.

    Args:
        experiment: What an experiment file would hold, or such a file, a built-in experiment's name,
            or a results folder to run again.
        agents: Python agents by the names that the experiment uses. For each trial, a class or a
            function is called with `(options, seed)`, and an object with `act` is copied.
        games: Classes by the names that the experiment uses. Its `game` may also be a class itself.
        out: The results folder. Without one, it lasts only as long as the results do.
        set: Changes to the experiment, as `--set` makes them. A list is an axis.
        threads: How many trials run at once. By default, one on each core.
        plots: Whether to draw the plots, which take most of a small sweep's time.
        timeout: The seconds that a Python agent may take over one decision. By default, a day.
        progress: Whether to show progress. By default, in a terminal and in a notebook.

    A trial that fails is logged, and has its cause in `trials.error`. After a KeyboardInterrupt, the
    finished trials are in `out`.
    """
    experiment, defined = with_games(experiment, games)
    job = _job(experiment, set or {}, threads, timeout)
    folder, keeper = folder_for(out)
    name = "experiment" if out is None else folder.absolute().name
    with sent(agents or {}, defined, timeout) as (saved, flags):
        _run(job, name, saved, (defined, flags), folder, plots, Progress(progress), log.warning)
    results = Results(folder, _defined=defined, _keeper=keeper)
    results._log_first_error()
    return results


def evaluate(
    game: Game,
    params: Mapping[str, Any] | None = None,
    *,
    trials: int | None = None,
    seed: int = 1,
    agents: Mapping[str, AgentOrMaker] | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> dict[str, float]:
    """The mean of each metric over `trials` of `game` with these `params`. It leaves no folder.

    The same `seed` gives the same worlds, whatever the agent. The other arguments are those of
    `sweep`. A trial that fails raises RuntimeError with its cause.
    """
    experiment, defined = with_games({"game": game, "seed": seed, "params": params or {}}, None)
    job = _job(experiment | ({} if trials is None else {"trials": trials}), {}, threads, timeout)
    with tempfile.TemporaryDirectory(prefix="plyground-", ignore_cleanup_errors=True) as scratch:
        with sent(agents or {}, defined, timeout) as (saved, flags):
            _run(job, "evaluate", saved, (defined, flags), Path(scratch), None, Progress(False), note_once)
        folder = _native.Folder(scratch, defined)
        summary = folder.summary()
        (cell,) = summary["cells"]
        if cell["failed"]:
            cause = next(error for error in folder.trials([cell["cell"]], [])["error"] if error)
            raise RuntimeError(f"{cell['failed']} of the trials failed. The first: {cause}")
    return {
        name: found[0] for name, found in zip(summary["metrics"], cell["estimates"], strict=True) if found
    }


def _job(experiment: object, changes: object, threads: int | None, timeout: float | None) -> _native.Job:
    return _native.Job(experiment, changes, threads, sys.executable, _DAY if timeout is None else timeout)


def with_games(subject: Any, games: Mapping[str, type] | None) -> tuple[Any, list[_native.Defined]]:
    """A game or an experiment with a name in the place of any class, and all the games that it may need."""
    game = subject.get("game") if isinstance(subject, Mapping) else subject
    defined = _games.define_all(games)
    if isinstance(game, type):
        defined.append(own := _games.define(_games.name_of(game), game))
        return ({**subject, "game": own.name} if isinstance(subject, Mapping) else own.name), defined
    return subject, defined


def folder_for(out: str | os.PathLike[str] | None) -> tuple[Path, object]:
    """`out`, or else a folder that lasts as long as the object beside it does."""
    folder, keeper = Path(tempfile.mkdtemp(prefix="plyground-") if out is None else out), threading.Event()
    if out is None:
        weakref.finalize(keeper, shutil.rmtree, folder, ignore_errors=True)
    return folder, keeper


@contextlib.contextmanager
def sent(
    agents: Mapping[str, AgentOrMaker], games: list[_native.Defined], timeout: float | None
) -> Iterator[tuple[list[tuple[str, str]], dict[str, Any]]]:
    """Saves them for other processes. It gives each agent's name and file, and the flags that bring all of them in."""
    if not isinstance(agents, Mapping):
        raise ValueError("`agents`: expected a dict of agents by name")
    with tempfile.TemporaryDirectory(prefix="plyground-", ignore_cleanup_errors=True) as scratch:
        paths = (Path(scratch, f"{number}.pickle") for number in itertools.count())
        saved = [(name, _save_agent(name, agent, next(paths))) for name, agent in agents.items()]
        flags: dict[str, Any] = {"python": ["=".join(own) for own in saved], "game": []}
        for game, path in zip(games, paths, strict=False):
            path.write_text(game.source)
            flags["game"].append(f"{game.name}={path}")
        limits = {"bot_timeout": _DAY if timeout is None else timeout, "bot_start_timeout": _DAY}
        yield saved, flags | (limits if saved else {})


def _save_agent(name: str, agent: AgentOrMaker, path: Path) -> str:
    """Saves `agent` for the workers, and returns what they are to be told."""
    if isinstance(agent, type) or not hasattr(agent, "act"):
        try:
            inspect.signature(agent).bind({}, 0)
        except TypeError:
            raise ValueError(
                f"the agent `{name}` must be a class or a function that takes (options, seed), or an object with "
                "`act`; plyground.policy makes one of a model, or of a function of the observation"
            ) from None
        except ValueError:
            pass  # It is compiled, and does not say what it takes.
    try:
        path.write_bytes(_pickling.dumps(agent))
    except _pickling.PICKLING_ERRORS as error:
        raise ValueError(f"the agent `{name}` cannot be sent to another process: {error}") from error
    return str(path)


def _run(
    job: _native.Job,
    name: str,
    agents: list[tuple[str, str]],
    games: tuple[list[_native.Defined], dict[str, Any]],
    out: Path,
    plots: bool | None,
    progress: Progress,
    note: Callable[[str], None],
) -> None:
    """The job has a thread of its own, so that this one can take Ctrl-C."""
    while _unfinished_jobs:
        if _unfinished_jobs[-1].wait(0.1):
            _unfinished_jobs.pop()
    ended, errors = threading.Event(), list[BaseException]()

    def work() -> None:
        try:
            job.run(name, agents, (games[0], shlex.join(_commands.as_flags(games[1]))), out, plots)
        except BaseException as error:  # noqa: BLE001 (the caller raises it)
            errors.append(error)
        finally:
            ended.set()

    try:
        threading.Thread(target=work, name="plyground sweep", daemon=True).start()
        has_ended = False
        while not has_ended:
            has_ended = ended.wait(0.1)
            for notice in job.take_notices():
                progress.clear()
                note(notice)
            progress.show(*job.counts())
    except BaseException:
        job.cancel()
        _unfinished_jobs.append(ended)
        ended.wait(_GRACE_SECONDS)
        raise
    finally:
        progress.clear()
    if errors:
        for words, hint in _HINTS.items():
            if words in str(errors[0]):
                errors[0].add_note(hint)
        raise errors.pop()
