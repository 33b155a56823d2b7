"""A results folder as DataFrames."""

import functools
import html
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _commands, _games, _native
from ._faults import log

# Importing pandas takes longer than all the rest, and workers and the command do without it.
if TYPE_CHECKING:
    import pandas as pd


def columns_of(name: str, estimate: Mapping[str, float] | None) -> dict[str, float]:
    """As in `summary.csv`."""
    ends = {name: "mean", f"{name}_low": "low", f"{name}_high": "high"}
    return {
        column: np.nan if (own := (estimate or {}).get(end)) is None else own for column, end in ends.items()
    }


class Results:
    """The trials in a results folder, finished or not. `sweep` and `load` give one."""

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        _defined: Sequence[_native.Defined] = (),
        _keeper: object = None,
    ) -> None:
        self.folder = Path(folder).absolute()
        """The results folder."""
        self._defined, self._keeper = _defined, _keeper
        opened = _native.Folder(folder, _defined)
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
        return _native.Folder(self.folder, self._defined).replay(cell, trial)

    def ratings(self, **flags: Any) -> "pd.DataFrame":
        """A row for each player of a league, from the best down. The keywords are those of `table`."""
        table: pd.DataFrame = self.table(metric="rating", rows="player", columns="metric", **flags)
        return table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)

    def compare(self, *others: "Results", **flags: Any) -> Any:
        """One planned contrast, as in `a={"agent": "steady"}, b={"agent": "lookahead"}, by="d"`.

        The keywords are the flags of `plyground compare`. It gives a DataFrame with a row for each
        value of `by` and each metric, or with a `format` the command's text.
        """
        import pandas as pd

        printed = _commands.run(["compare", *self._with(others)], flags | {"json": "format" not in flags})
        return (
            printed
            if "format" in flags
            else pd.DataFrame([row.pop("by") | row for row in json.loads(printed)["rows"]])
        )

    def table(self, *others: "Results", **flags: Any) -> Any:
        """A table, as in `metric="win", rows="d", columns="agent", where={"k": 6}`.

        The keywords are the flags of `plyground table`. It gives a DataFrame, or with a `format` such
        as "latex" the command's text.
        """
        import pandas as pd

        printed = _commands.run(["table", *self._with(others)], flags | {"json": "format" not in flags})
        if "format" in flags:
            return printed
        table, rows = json.loads(printed), []
        for row in table["rows"]:
            # A player with settings goes by its label.
            rows.append(
                {
                    key: name if isinstance(own, dict) else own
                    for (key, own), name in zip(row["params"].items(), row["labels"], strict=True)
                }
            )
            for name, estimate in zip(table["headings"], row["values"], strict=True):
                own = columns_of(name, estimate)
                rows[-1] |= {name: own[name]} if flags.get("no_intervals") else own
        return pd.DataFrame(rows)

    def plot(self, *others: "Results", **flags: Any) -> _commands.Figure:
        """A figure, as in `x="d", y="win", by="agent"`. The keywords are the flags of `plyground plot`."""
        return _commands.plot(self._with(others), flags, (self, others))

    def _with(self, others: Sequence["Results"]) -> list[Path]:
        if not all(isinstance(other, Results) for other in others):
            raise ValueError('expected other results; give flags as keywords, as in x="d"')
        return [results.folder for results in (self, *others)]

    def _log_first_error(self) -> None:
        if traceback := next(filter(None, self._trials["error"]), None):
            log.warning(
                "`trials.error` has every cause, and `replay` the play up to it. The first: %s", traceback
            )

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


def load(folder: str | os.PathLike[str], *, games: Mapping[str, type] | None = None) -> Results:
    """Reads a results folder, whichever program made it. It changes nothing there. Only `replay` needs the `games`."""
    return Results(folder, _defined=_games.define_all(games))
