"""Running experiments."""

import inspect
import os
import shutil
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from . import _native, _pickling, _setups
from ._agents import AgentOrMaker
from ._progress import Progress
from ._results import Results

# Set in the environment of a worker.
WORKER_MARK = "PLYGROUND_WORKER"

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
        out: The results folder. Without one, it lasts only as long as the results do.
        set: Changes to the experiment, as `--set` makes them. A list is an axis.
        threads: How many trials run at once. By default, one on each core.
        plots: Whether to draw the plots, which take most of a small sweep's time.
        timeout: The seconds that a Python agent may take over one decision. By default, a day.
        progress: Whether to show progress. By default, in a terminal and in a notebook.

    A trial that fails is logged, and has its cause in `trials.error`. After a KeyboardInterrupt, the
    finished trials are in `out`.
    """
    job = _job(experiment, set or {}, threads, timeout)
    folder = Path(tempfile.mkdtemp(prefix="plyground-") if out is None else out)
    # The folder lasts as long as this does.
    keeper = threading.Event()
    if out is None:
        weakref.finalize(keeper, shutil.rmtree, folder, ignore_errors=True)
    name = "experiment" if out is None else folder.absolute().name
    _run(job, name, agents or {}, folder, plots, Progress(progress), _setups.log.warning)
    results = Results(folder)
    vars(results)["_keeper"] = keeper
    if traceback := results._first_error():
        _setups.log.warning(
            "`trials.error` has every cause, and `replay` the play up to it. The first: %s", traceback
        )
    return results


def evaluate(
    game: str,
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
    experiment = {"game": game, "seed": seed, "params": params or {}}
    job = _job(experiment | ({} if trials is None else {"trials": trials}), {}, threads, timeout)
    with tempfile.TemporaryDirectory(prefix="plyground-", ignore_cleanup_errors=True) as scratch:
        _run(job, "evaluate", agents or {}, Path(scratch), None, Progress(False), _setups.note_once)
        folder = _native.Folder(scratch)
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


def _save_agent(name: str, agent: AgentOrMaker, path: Path) -> str:
    """Saves `agent` for the workers, and returns what they are to be told."""
    if WORKER_MARK in os.environ:
        raise RuntimeError("importing an agent starts a sweep; put that under `if __name__ == '__main__':`")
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
        _pickling.save(agent, path)
    except _pickling.PICKLING_ERRORS as error:
        raise ValueError(f"the agent `{name}` cannot be sent to another process: {error}") from error
    return str(path)


def _run(
    job: _native.Job,
    name: str,
    agents: Mapping[str, AgentOrMaker],
    out: Path,
    plots: bool | None,
    progress: Progress,
    note: Callable[[str], None],
) -> None:
    """The job has a thread of its own, so that this one can take Ctrl-C."""
    if not isinstance(agents, Mapping):
        raise ValueError("`agents`: expected a dict of agents by name")
    while _unfinished_jobs:
        if _unfinished_jobs[-1].wait(0.1):
            _unfinished_jobs.pop()
    ended, errors = threading.Event(), list[BaseException]()

    def work() -> None:
        try:
            job.run(name, saved, out, plots)
        except BaseException as error:  # noqa: BLE001 (the caller raises it)
            errors.append(error)
        finally:
            ended.set()

    with tempfile.TemporaryDirectory(prefix="plyground-", ignore_cleanup_errors=True) as scratch:
        paths = (Path(scratch, f"{number}.pickle") for number in range(len(agents)))
        saved = [(own, _save_agent(own, agents[own], path)) for own, path in zip(agents, paths, strict=True)]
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
