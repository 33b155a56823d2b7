"""Sending an agent or a game to a worker, even one that a notebook or a script has defined."""

import contextlib
import copy
import copyreg
import functools
import importlib
import io
import linecache
import marshal
import pickle
import random
import site
import sys
import sysconfig
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from ._faults import note_once

PICKLING_ERRORS = (pickle.PicklingError, TypeError, RuntimeError)

# It is not empty while a user's module is being loaded for a sweep. One that started a sweep would never end.
_importing: list[None] = []

_INSTALLED = (
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parent),
)


def _is_own(module: object) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and not file.startswith(_INSTALLED) and Path(file).is_absolute()


def own_modules() -> dict[str, types.ModuleType]:
    """Those that are loaded, and neither installed nor the main program."""
    modules = list(sys.modules.items())
    return {name: own for name, own in modules if _is_own(own) and name == own.__name__ != "__main__"}


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Callable[..., Any]:
    return functools.lru_cache(**parameters)(function)  # type: ignore[no-any-return]


class _Pickler(cloudpickle.Pickler):
    """Keeps what a traceback needs, and sends cached functions, which cloudpickle would only name."""

    sources: dict[str, list[str]]

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.CodeType):
            self.sources[value.co_filename] = linecache.getlines(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, functools._lru_cache_wrapper) and (
            value.__module__ == "__main__" or "<locals>" in value.__wrapped__.__qualname__
        ):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _pickled(agent: object) -> tuple[dict[str, list[str]], bytes]:
    pickler = _Pickler(pickled := io.BytesIO())
    pickler.sources = {}
    pickler.dump(agent)
    return pickler.sources, pickled.getvalue()


def _pickled_with_modules(
    agent: object, on_fallback: Callable[[str], None]
) -> tuple[dict[str, list[str]], bytes]:
    """The user's own modules go as they are in this process, which their files may not be."""
    registered = cloudpickle.list_registry_pickle_by_value()
    own = [module for name, module in own_modules().items() if name not in registered]
    own = [module for module in own if str(module.__file__).endswith(".py")]
    try:
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        return _pickled(agent)
    except PICKLING_ERRORS as error:
        cause = error
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)
    saved = _pickled(agent)
    on_fallback(f"Workers load your modules from their files, without any later changes: {cause}.")
    return saved


def dumps(value: object) -> bytes:
    if _importing:
        raise RuntimeError("importing this starts a sweep; put that under `if __name__ == '__main__':`")
    return pickle.dumps((sys.path, *_pickled_with_modules(value, note_once)))


def _generator(kind: type) -> object:
    seed = random.getrandbits(32)
    return np.random.default_rng(seed) if kind is np.random.Generator else kind(seed)


@contextlib.contextmanager
def reseeding() -> Iterator[None]:
    """Within it, the copy of a generator takes its seed from `random`. Otherwise all trials would share one stream."""
    kinds = (random.Random, np.random.Generator, np.random.RandomState)
    for kind in kinds:
        copyreg.pickle(kind, lambda own: (_generator, (type(own),)))
    try:
        yield
    finally:
        for kind in kinds:
            del copyreg.dispatch_table[kind]


def copier(agent: object) -> Callable[[], Any]:
    """Makes copies of `agent` as it is now. Unlike `deepcopy`, it also copies what its functions refer to."""
    try:
        return functools.partial(pickle.loads, _pickled_with_modules(agent, lambda _: None)[1])
    except PICKLING_ERRORS:
        return functools.partial(copy.copy, agent)


def loads(saved: bytes) -> Any:
    folders, sources, pickled = pickle.loads(saved)
    sys.path[:] = dict.fromkeys([*folders, *sys.path])
    linecache.cache.update({name: (0, None, lines, name) for name, lines in sources.items()})
    with _loading():
        return pickle.loads(pickled)


def imported(source: str) -> Any:
    """`source` is MODULE:NAME or FILE.py:NAME."""
    module, _, name = source.rpartition(":")
    if not module or not name:
        raise ValueError(f"expected MODULE:CLASS or FILE.py:CLASS, not `{source}`")
    folder = Path.cwd()
    if module.endswith(".py"):
        path = Path(module).absolute()
        if not path.is_file():
            raise FileNotFoundError(f"there is no file {module}")
        folder, module = path.parent, path.stem
    sys.path.insert(0, str(folder))
    with _loading():
        return functools.reduce(getattr, name.split("."), importlib.import_module(module))


@contextlib.contextmanager
def _loading() -> Iterator[None]:
    _importing.append(None)
    try:
        yield
    finally:
        _importing.pop()
