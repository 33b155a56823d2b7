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
        columns = {name: [cell[name] for cell in cells] for name in ("trials", "failed")}
        for place, metric in enumerate(self._summary["metrics"]):
            estimates = np.array([cell["estimates"][place] or [None] * 3 for cell in cells], np.float64)
            columns |= zip((metric, f"{metric}_low", f"{metric}_high"), estimates.T, strict=True)
        columns |= {name: [cell[name] for cell in cells] for name in ("unit", "units")}
        return self._frame([1] * len(cells), columns)

    @functools.cached_property
    def trials(self) -> "pd.DataFrame":
        """A row for each trial, with the columns of `trials.csv`. A failed one has its `error`."""
        trials = self._trials
        columns = {"trial": trials["trial"], **dict([trials["world"]] if trials["world"] else [])}
        columns |= zip(self._summary["metrics"], trials["metrics"], strict=True)
        return self._frame(trials["counts"], columns | {"error": trials["error"]})

    def replay(self, cell: int = 0, trial: int = 0) -> _native.Replay:
        """One trial, checked against the journal. That of a Python agent needs no agent."""
        return _native.Folder(self.folder).replay(cell, trial)

    def _first_error(self) -> str | None:
        return next(filter(None, self._trials["error"]), None)

    def _frame(self, rows: list[int], columns: dict[str, Any]) -> "pd.DataFrame":
        """Each cell has so many `rows`, which start with its number and its axes."""
        import pandas as pd

        cells = self._summary["cells"]
        leading = {"cell": [cell["cell"] for cell in cells]}
        axes = {
            axis: [cell["axes"].get(axis) for cell in cells] for axis in (cells[0]["axes"] if cells else ())
        }
        fields: dict[Any, Any] = {}
        for axis, values in axes.items():
            if any(isinstance(value, dict) for value in values):
                tables = [{"kind": value} if isinstance(value, str) else value or {} for value in values]
                fields |= pd.json_normalize(tables).add_prefix(f"{axis}.").to_dict("list")
            # pandas cannot group by a dictionary or a list.
            values[:] = [
                cell["labels"][axis] if isinstance(value, dict | list) else value
                for cell, value in zip(cells, values, strict=True)
            ]

        def by_row(by_cell: dict[str, Any]) -> "pd.DataFrame":
            frame = pd.DataFrame(by_cell, index=range(len(cells)))
            return frame.take(np.repeat(np.arange(len(cells)), rows)).reset_index(drop=True)

        def free(name: str) -> str:
            return f"param.{name}" if name == "cell" or name in columns else name

        leading |= {free(axis): values for axis, values in axes.items()}
        trailing = {free(field): values for field, values in fields.items() if field not in axes}
        return pd.concat([by_row(leading), pd.DataFrame(columns), by_row(trailing)], axis=1)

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
