"""Run the hidden tests' inputs through one student's function, in a subprocess.

This file is run as a script, in a directory that contains ``JOB_FILE``. The job holds
the inputs and never the expected values. Each completed test adds a line to
``RESULTS_FILE``. Any third-party module but NumPy imports as a stub that records its use.
"""

import __future__

import copy
import json
import pickle
import sys
import traceback
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

JOB_FILE, RESULTS_FILE, PROGRESS_FILE = "job.pickle", "results.jsonl", "progress.txt"
MAX_MEMORY_BYTES = 2 * 2**30
MAX_SEQUENCE_LENGTH = 100_000
FILENAME_PREFIX = "<statement>"
SETUP_COMPLETE = "defined"  # follows the statement indexes in PROGRESS_FILE
used_libraries: list[str] = []


class ForbiddenModule(ModuleType):
    """A stub for a forbidden module, or any attribute or result of one."""

    __path__ = __all__ = ()  # type: ignore[assignment]

    def __getattr__(self, name: str) -> "ForbiddenModule":
        if name.startswith("__"):
            raise AttributeError(name)
        return self()

    def __call__(self, *arguments: Any, **options: Any) -> "ForbiddenModule":
        used_libraries.append(self.__name__.partition(".")[0])
        return self

    # As in z * error, where an earlier cell took z from SciPy.
    __mul__ = __rmul__ = __add__ = __radd__ = __sub__ = __rsub__ = __call__
    __truediv__ = __rtruediv__ = __neg__ = __call__


class ForbiddenModuleFinder:
    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        package = name.partition(".")[0]
        is_allowed = package in (*sys.stdlib_module_names, "numpy") or package[0] == "_"
        return None if is_allowed else ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ForbiddenModule:
        return ForbiddenModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def reject_subprocesses(event: str, _: Any) -> None:
    if event in ("subprocess.Popen", "os.system"):
        used_libraries.append("another program")
        raise PermissionError(event)


def convert_to_floats(value: Any) -> Any:
    """Convert ``value`` to a float, or to nested lists of floats."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple) and len(value) <= MAX_SEQUENCE_LENGTH:
        return [convert_to_floats(item) for item in value]
    if isinstance(value, str):
        raise TypeError(f"expected a number; got the string {value!r}")
    return float(value)


def execute_statements(
    statements: list[str], namespace: dict[str, Any]
) -> dict[str, Any]:
    for text in statements:
        with suppress(BaseException):  # as in Jupyter, later cells still run
            flags = __future__.annotations.compiler_flag
            exec(compile(text, FILENAME_PREFIX + text, "exec", flags), namespace)
    return namespace


def format_error(error: BaseException) -> str:
    """Give the type and line of ``error``. Its message could expose a hidden input."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        frame.filename.removeprefix(FILENAME_PREFIX)
        .split("\n")[frame.lineno - 1]
        .strip()
        for frame in frames
        if frame.filename.startswith(FILENAME_PREFIX) and frame.lineno
    ]
    location = f" at `{lines[-1][:120]}`" if lines else ""
    return f"raised {type(error).__name__[:40]}{location}"


def run_test(function: Any, inputs: list[tuple[Any, ...]]) -> dict[str, Any]:
    try:
        values = [function(*copy.deepcopy(arguments)) for arguments in inputs]
    except NameError as error:
        return {"failure": format_error(error), "undefined_name": error.name}
    except BaseException as error:
        return {"failure": format_error(error)}
    if any(value is None for value in values):
        return {"failure": "returned None"}
    try:
        return {"values": convert_to_floats(values)}
    except Exception:
        return {
            "failure": "returned something that is not a number, or too many numbers"
        }


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # only Linux enforces it
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    job = pickle.loads(Path(JOB_FILE).read_bytes())
    name, statements, solution_statements, provided_names, test_inputs = job
    with Path(RESULTS_FILE).open("w", encoding="utf-8") as results:
        print(json.dumps("started"), file=results, flush=True)
        sys.meta_path.insert(0, ForbiddenModuleFinder())
        sys.addaudithook(reject_subprocesses)
        solution_namespace = execute_statements(solution_statements, {"np": np})
        namespace = {"__name__": "__main__", "np": np, "display": print}
        namespace |= {key: solution_namespace[key] for key in provided_names}
        with Path(PROGRESS_FILE).open("w", encoding="utf-8") as progress:
            for index, statement in enumerate(statements):
                print(index, file=progress, flush=True)
                execute_statements([statement], namespace)
            print(SETUP_COMPLETE, file=progress)
        function = namespace.get(name)
        for inputs in test_inputs:
            used_libraries.clear()
            result = run_test(function, inputs)
            if used_libraries:
                result = {"library": used_libraries[0]}
            print(json.dumps(result), file=results, flush=True)


if __name__ == "__main__":
    main()
