"""What a ladder, a duel, a tuning or a training has found."""

import base64
import html
import shutil
from pathlib import Path
from typing import Any

import pandas as pd

from ._commands import Figure
from ._results import Results


class Findings(pd.DataFrame):
    """A DataFrame that also has the run's `folder` and any `results`, its `headline`, its `figure`, and its command's `json`."""

    _metadata = ["results", "json", "folder", "_plot"]
    results: Results
    json: dict[str, Any]
    folder: Path
    _plot: str

    @property
    def _constructor(self) -> type[pd.DataFrame]:
        return pd.DataFrame

    @property
    def headline(self) -> list[str]:
        """What it shows, in a few sentences."""
        return list(self.json.get("headline", []))

    @property
    def figure(self) -> Figure:
        """The first of its report's plots. `results.plot` draws others."""
        results, drawn = getattr(self, "results", None), self._png()
        if not drawn.is_file():
            raise ValueError("there is no figure, since the plots were left out or no trial has succeeded")

        def save(path: Path, _kept: object = results) -> None:
            endings = sorted(own.suffix for own in drawn.parent.glob(f"{drawn.stem}.*"))
            if path.suffix.lower() not in endings:
                raise ValueError(f"{path} must end in {' or '.join(endings)}")
            shutil.copyfile(drawn.with_suffix(path.suffix.lower()), path)

        return Figure(drawn.read_bytes(), save)

    def _png(self) -> Path:
        return self.folder / "plots" / f"{self._plot}.png"

    def __repr__(self) -> str:
        return "\n".join([repr(pd.DataFrame(self)), *self.headline])

    def _repr_html_(self) -> str:
        page = pd.DataFrame(self).to_html(index=False, max_rows=60, float_format="{:,.3f}".format)
        page += "".join(f"<p>{html.escape(finding)}</p>" for finding in self.headline)
        if self._png().is_file():
            png, size = self.figure._repr_png_()
            source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
            page += f'<img alt="{self._plot}" width="{size["width"]}" src="{source}">'
        return page
