"""Answers imports of the modules and names that moved.toml lists."""

import tomllib
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import InspectLoader, Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any, cast

_TABLE = tomllib.loads(Path(__file__).with_name("moved.toml").read_text(encoding="utf-8"))
MODULES: dict[str, str] = _TABLE["modules"]
NAMES: dict[str, str] = _TABLE["names"]
OLD_MODULES = {*MODULES, *(name.partition(":")[0] for name in NAMES)}
OLD_PACKAGES = {module.rpartition(".")[0] for module in OLD_MODULES}


class MovedNames(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in OLD_MODULES and fullname not in OLD_PACKAGES:
            return None
        present = PathFinder.find_spec(fullname, path)
        # A folder that holds nothing but compiled leftovers is found too, with no loader.
        if present is None or present.loader is None:
            successor = Path(__file__).parents[1].joinpath(*MODULES.get(fullname, fullname).split("."))
            is_package = fullname in OLD_PACKAGES
            return ModuleSpec(fullname, _Forwarding(None), origin=f"{successor}.py", is_package=is_package)
        if fullname in OLD_MODULES:
            present.loader = _Forwarding(present.loader)
        return present


class _Forwarding(Loader):
    """Runs the module, if it still exists, and has it look up in the table whatever it lacks."""

    def __init__(self, real: Loader | None) -> None:
        self.real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def get_code(self, fullname: str) -> CodeType | None:
        """What `python -m` runs."""
        if self.real:
            return cast(InspectLoader, self.real).get_code(fullname)
        return cast(InspectLoader, find_spec(MODULES[fullname]).loader).get_code(MODULES[fullname])  # type: ignore[union-attr]

    def exec_module(self, module: ModuleType) -> None:
        if self.real:
            self.real.exec_module(module)
        elif module.__name__ in MODULES:
            module.__class__ = _Gone
        vars(module)["__getattr__"] = partial(_moved, module)


class _Gone(ModuleType):
    """A constant that a program sets through the old path must reach the code that reads it."""

    def __setattr__(self, name: str, value: Any) -> None:
        successor = import_module(MODULES[self.__name__])
        if not name.startswith("__") and name in vars(successor):
            setattr(successor, name, value)
        else:
            super().__setattr__(name, value)


def _moved(module: ModuleType, name: str) -> Any:
    old = module.__name__
    if new := NAMES.get(f"{old}:{name}"):
        return resolve_name(new)
    if name == "__all__":
        renamed = [one.partition(":")[2] for one in NAMES if one.startswith(f"{old}:")]
        successor = vars(import_module(MODULES[old])) if old in MODULES else {}
        return [one for one in (*vars(module), *successor, *renamed) if not one.startswith("_")]
    # `from package import submodule` asks here first, and must be left to import it.
    submodule = PathFinder.find_spec(f"{old}.{name}", vars(module).get("__path__", []))
    if old in MODULES and not name.startswith("__") and not submodule:
        return getattr(import_module(MODULES[old]), name)
    raise AttributeError(f"module {old!r} has no attribute {name!r}")
