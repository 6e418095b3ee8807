"""Keep pickles independent of the package's private layout.

A pickle names only public classes and functions, by their public import path, and each
object stores a versioned dict of plain values. Earlier formats are converted by
`rocauc._migrations`, which is imported only when such a pickle is loaded.
"""

import sys
from dataclasses import fields
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

# Increase this when a stored key changes, and add a step to `rocauc._migrations`.
# Releases 0.1 and 0.2 stored no version.
FORMAT_VERSION = 3


def export(definition: T) -> T:
    """Give a class or function the import path of its public package."""
    definition.__module__ = definition.__module__.partition("._")[0]
    return definition


class Serializable:
    """Base class of public results. The default state is a dataclass's fields."""

    def _get_state(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    def _set_state(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def __getstate__(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION, **self._get_state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        version = state.pop("format_version", 0)
        if version > FORMAT_VERSION:
            raise ValueError(
                f"This {type(self).__name__} was pickled in format {version}, and this "
                f"release reads up to format {FORMAT_VERSION}. Upgrade rocauc."
            )
        if version < FORMAT_VERSION:
            state = _import_migrations().migrate_state(type(self), state)
        self._set_state(state)


class _LegacyModuleFinder:
    """The last resort for ``import rocauc.x``: a module that an old pickle names."""

    @staticmethod
    def find_spec(name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not name.startswith("rocauc.") or name == "rocauc._migrations":
            return None
        spec: ModuleSpec | None = _import_migrations().find_legacy_spec(name)
        return spec


def install_legacy_module_finder() -> None:
    sys.meta_path.append(_LegacyModuleFinder)


def _import_migrations() -> ModuleType:
    return import_module("rocauc._migrations")
