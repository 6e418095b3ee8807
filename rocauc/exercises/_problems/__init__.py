"""One module per topic, each with a dict ``PROBLEMS``, discovered automatically."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rocauc.exercises._problem import Problem


@cache
def load_problems() -> dict[str, Problem]:
    """Import every topic module, and return all problems by name."""
    problems: dict[str, Problem] = {}
    for topic in iter_modules(__path__):
        topic_problems = import_module(f"{__name__}.{topic.name}").PROBLEMS
        if duplicates := sorted(problems.keys() & topic_problems.keys()):
            raise ValueError(f"{topic.name}.py reuses the problem names {duplicates}.")
        problems |= topic_problems
    return problems
