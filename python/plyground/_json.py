"""Python's data as the JSON that the engine reads."""

import json
import os
from collections.abc import Mapping

import numpy as np


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range) and len(value) <= _MAX_RANGE:
        return list(value)
    raise TypeError(f"expected a number, text, a list or a dict, not {value!r:.80}")


# No sweep has more cells.
_MAX_RANGE = 1_000_000

_ENCODER = json.JSONEncoder(allow_nan=False, default=_plain)


def dumps(data: object) -> str:
    """Raises ValueError for whatever no experiment file could hold."""
    try:
        return _ENCODER.encode(data)
    except (TypeError, OverflowError) as error:
        raise ValueError(str(error)) from None
    except RecursionError:
        raise ValueError("the data is nested too deeply") from None
