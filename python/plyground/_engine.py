"""Puts a user's own engine, which has their Rust games too, in the place of ours."""

import importlib.metadata
import importlib.util
import sys

if importlib.util.find_spec("plyground_engine"):
    _own = sys.modules[f"{__package__}._native"] = importlib.import_module("plyground_engine")
    if (_version := importlib.metadata.version("plyground")) != _own.VERSION:
        raise ImportError(
            f"plyground_engine was built with plyground {_own.VERSION}; build it with {_version}"
        )
