"""Which mix of kinds lasts."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._faults import log
from ._results import Results


def dynamics(
    source: Results | str | os.PathLike[str] | ArrayLike,
    *,
    alpha: float = 1.0,
    population: int = 50,
    local: bool = False,
    start: Sequence[float] | None = None,
    times: Sequence[float] | None = None,
    mutation: float = 0.01,
    generations: int = 100_000,
    where: str | None = None,
    seed: int = 1,
    out: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """What `plyground dynamics --json` prints: `kinds`, `alpha_rank`, `replicator`, `headline` and so on.

    `source` is a sweep's results, the path of a results folder or a CSV table, a square DataFrame with the
    same names on both sides, or a square array. The other arguments are the command's flags. The page
    and the plots are written only if there is an `out`.
    """
    options = {
        "alpha": alpha,
        "population": population,
        "local": local,
        "start": [] if start is None else list(start),
        "times": [] if times is None else list(times),
        "mutation": mutation,
        "generations": generations,
        "where": [where] if where else [],
        "seed": seed,
    }
    path = source.folder if isinstance(source, Results) else source
    found = _native.dynamics(path if isinstance(path, str | os.PathLike) else _table(path), options, out)
    for notice in found["notices"]:
        log.warning("%s", notice)
    return found


def _table(source: Any) -> tuple[list[str], list[list[float]]]:
    """The names and the rows. An array's kinds are numbered from 0."""
    names = None
    if hasattr(source, "columns"):
        names, columns = [str(name) for name in source.index], [str(name) for name in source.columns]
        if unmatched := sorted(set(names) ^ set(columns)):
            raise ValueError(f"`{unmatched[0]}` must name both a row and a column")
        source = source.set_axis(columns, axis=1)[names]
    rows = np.asarray(source, dtype=float)
    if rows.ndim != 2:
        raise ValueError("expected results, a path, or a square table of payoffs")
    return names or [str(kind) for kind in range(len(rows))], rows.tolist()
