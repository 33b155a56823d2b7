"""Which version of an agent this is. A pickle will not do: it has addresses, paths and line numbers."""

import copyreg
import dis
import hashlib
import random
import site
import sys
import sysconfig
import types
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

_INSTALLED = (
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    site.getusersitepackages(),
    str(Path(__file__).parent),
)

# Of a class's attributes, those that say where it stands or that Python fills in.
_IGNORED_ATTRIBUTES = {"__dict__", "__doc__", "__firstlineno__", "__module__", "__slotnames__", "__weakref__"}
_IGNORED_ATTRIBUTES |= {"__annotations__", "__annotate_func__", "__dataclass_fields__", "_abc_impl"}

_SETTINGS = (int, float, str, tuple, types.FunctionType, np.ndarray)


def _is_own(module: object) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and not file.startswith(_INSTALLED) and Path(file).is_absolute()


def own_modules() -> dict[str, types.ModuleType]:
    """Those that are loaded, and neither installed nor the main program."""
    modules = list(sys.modules.items())
    return {name: own for name, own in modules if _is_own(own) and name == own.__name__ != "__main__"}


def of(agent: object) -> tuple[str, list[str]]:
    """A hash, and the user's files that the agent was loaded from.

    The hash covers all the code and data that the agent leads to, but only the names of what is installed.
    An agent's own `fingerprint` stands in for that.
    """
    if isinstance(declared := getattr(agent, "fingerprint", None), str):
        return _hash([declared.encode(errors="replace")]).hex(), []
    files = sorted(str(module.__file__) for module in own_modules().values())
    compiled = [Path(file).read_bytes() for file in files if file.endswith((".so", ".pyd"))]
    return _hash([_Digests().of(agent), *compiled]).hex(), files


def _hash(parts: Iterable[bytes]) -> bytes:
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(len(part).to_bytes(8) + part)
    return hasher.digest()


def _is_installed(value: Any) -> bool:
    found: Any = sys.modules.get(value.__module__)
    if value.__module__ == "__main__" or _is_own(found):
        return False
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is value or value.__module__ == "builtins"


def _layers(network: Any) -> Iterator[Any]:
    """Of a torch module, all but its mode, its gradients and what it has cached."""
    yield dict(network.state_dict())
    for layer in network.modules():
        settings = {
            name: value for name, value in vars(layer).items() if name[0] != "_" and name != "training"
        }
        plain = {name: value for name, value in settings.items() if isinstance(value, _SETTINGS)}
        yield type(layer), sorted(plain.items())


def _global_names(code: types.CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _global_names(constant)


class _Digests:
    def __init__(self) -> None:
        # Each value is kept, so that its address is not used again.
        self._known: dict[int, tuple[object, bytes]] = {}

    def of(self, value: Any) -> bytes:
        if type(value) is int:
            return hex(value).encode()
        if value is None or value is ... or type(value) in (bool, float, complex, str):
            return ascii(value).encode()
        if type(value) is bytes:
            return _hash([value])
        if id(value) not in self._known:
            self._known[id(value)] = value, b"itself"
            parts = [self.of(part) for part in self._parts(value)]
            self._known[id(value)] = value, _hash(sorted(parts) if type(value) in (set, frozenset) else parts)
        return self._known[id(value)][1]

    def _parts(self, value: Any) -> Iterable[Any]:
        match value:
            case list() | tuple() | set() | frozenset() if type(value).__module__ == "builtins":
                return [type(value).__name__, *value]
            case dict() | types.MappingProxyType() if type(value).__module__ == "builtins":
                return ["dict", *(part for item in value.items() for part in item)]
            case types.ModuleType() if _is_own(value):
                return sorted(item for item in vars(value).items() if not item[0].startswith("__"))
            case types.ModuleType():
                return [value.__name__]
            case random.Random() | np.random.Generator() | np.random.RandomState():
                # One that was made with no seed differs in every process.
                return [type(value)]
            case _ if not isinstance(value, type) and hasattr(type(value), "named_modules"):
                return _layers(value)
            case type() | types.FunctionType() if _is_installed(value):
                return [value.__module__, value.__qualname__]
            case type():
                members = sorted(item for item in vars(value).items() if item[0] not in _IGNORED_ATTRIBUTES)
                return [value.__name__, value.__bases__, members]
            case types.FunctionType():
                used = {name: value.__globals__.get(name) for name in _global_names(value.__code__)}
                return [value.__code__, value.__defaults__, value.__kwdefaults__, value.__closure__, used]
            case types.CodeType():
                return [value.co_code, value.co_consts, value.co_names, value.co_exceptiontable]
            case types.CellType():
                return [] if value == types.CellType() else [value.cell_contents]
            case staticmethod() | classmethod():
                return [value.__func__]
            case property():
                return [value.fget, value.fset]
            case np.ndarray() if not value.dtype.hasobject:
                return [str(value.dtype), value.shape, value.tobytes()]
            case _ if hasattr(type(value), "detach") and hasattr(value, "__array__"):
                # A tensor's own pickle has its address in it.
                return [str(value.dtype), value.detach().cpu().double().numpy()]
        try:
            reduce = copyreg.dispatch_table.get(type(value))
            reduced = reduce(value) if reduce else value.__reduce_ex__(4)
        except TypeError:
            return [type(value)]
        if isinstance(reduced, str):
            return [reduced, getattr(value, "__wrapped__", None)]
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]
