"""A results folder as DataFrames."""

import functools
import html
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native

# Importing pandas takes longer than all the rest, and workers and the command do without it.
if TYPE_CHECKING:
    import pandas as pd


class Results:
    """The trials in a results folder, finished or not. `sweep` and `load` give one."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).absolute()
        """The results folder."""
        opened = _native.Folder(folder)
        self._summary = opened.summary()
        # They are read at once, since a later sweep may extend the folder.
        numbers = [cell["cell"] for cell in self._summary["cells"]]
        self._trials = opened.trials(numbers, self._summary["metrics"])
        self.headline: list[str] = self._summary["headline"]
        """What the trials show, in a few sentences."""

    @functools.cached_property
    def cells(self) -> "pd.DataFrame":
        """A row for each cell, with the columns of `summary.csv`."""
        cells = self._summary["cells"]
        columns: list[Any] = [[cell[name] for cell in cells] for name in ("trials", "failed")]
        for place in range(len(self._summary["metrics"])):
            estimates = [cell["estimates"][place] or [None] * 3 for cell in cells]
            columns.extend(np.array(estimates, np.float64).T)
        columns += [[cell[name] for cell in cells] for name in ("unit", "units")]
        return self._frame("summary.csv", [1] * len(cells), columns)

    @functools.cached_property
    def trials(self) -> "pd.DataFrame":
        """A row for each trial, with the columns of `trials.csv`. A failed one has its `error`."""
        trials = self._trials
        worlds = [] if trials["world"] is None else [trials["world"]]
        columns = [trials["trial"], *worlds, *trials["metrics"], trials["error"]]
        return self._frame("trials.csv", trials["counts"], columns)

    def replay(self, cell: int = 0, trial: int = 0) -> _native.Replay:
        """One trial, checked against the journal. That of a Python agent needs no agent."""
        return _native.Folder(self.folder).replay(cell, trial)

    def _first_error(self) -> str | None:
        return next(filter(None, self._trials["error"]), None)

    def _frame(self, table: str, rows: list[int], columns: list[Any]) -> "pd.DataFrame":
        """The `table` with these `columns` of its own, in which each cell has so many `rows`."""
        import pandas as pd

        layout = self._summary[table]
        before, own, after = layout["headings"]
        cells = pd.DataFrame(layout["cells"], columns=before + after)
        cells = cells.take(np.repeat(np.arange(len(rows)), rows)).reset_index(drop=True)
        return pd.concat(
            [cells[before], pd.DataFrame(dict(zip(own, columns, strict=True))), cells[after]], axis=1
        )

    def _overview(self) -> "pd.DataFrame":
        last = f"{self._summary['objectives'][-1]}_high" if self._summary["objectives"] else "failed"
        return self.cells.loc[:, :last] if last in self.cells else self.cells

    def __repr__(self) -> str:
        table = self._overview().to_string(index=False, max_rows=60, float_format="{:,.3f}".format)
        return "\n".join([table, *self.headline])

    def _repr_html_(self) -> str:
        findings = "".join(f"<p>{html.escape(finding)}</p>" for finding in self.headline)
        return self._overview().to_html(index=False, max_rows=60, float_format="{:,.3f}".format) + findings


def load(folder: str | os.PathLike[str]) -> Results:
    """Reads a results folder, whichever program made it. It changes nothing there."""
    return Results(folder)
