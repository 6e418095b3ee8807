"""The Python tasks that src/worker.js runs in the reader's browser."""

import json
from pkgutil import resolve_name


def run_task(task: str, arguments: str) -> str:
    """Call ``task`` with the JSON object ``arguments``, and return its result as JSON.

    ``task`` is ``module:function``, so that a page imports only what it uses.
    """
    return json.dumps(resolve_name(f"{__name__}.{task}")(**json.loads(arguments)))
