"""Handle Ctrl-C while the ``rocauc`` command is still importing.

Python imports the package, and so NumPy, before any code of the command runs. The
package therefore imports this module first. In any other program it does nothing.
"""

import os
import signal
import sys
from types import FrameType

INTERRUPT_EXIT_CODE = 130  # 128 + SIGINT, as in shells
INTERRUPT_MESSAGE = "stopped."


def _is_command() -> bool:
    """Return whether this import is on behalf of the command.

    The console script is recognized by its import of `rocauc._cli`. Its file name would
    also match a user's own script named ``rocauc``.
    """
    if sys.argv[:1] == ["-m"]:  # a placeholder while `python -m NAME` imports NAME
        return sys.orig_argv[-len(sys.argv) :][:1] in (["rocauc"], ["-mrocauc"])
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__") != "__main__":
        frame = frame.f_back
    return frame is not None and "rocauc._cli" in frame.f_code.co_names


def _exit_on_interrupt(*_: object) -> None:
    # An exception would not do: an interrupted import can turn it into an ImportError.
    os.write(2, f"rocauc: {INTERRUPT_MESSAGE}\n".encode())
    os._exit(INTERRUPT_EXIT_CODE)


def restore_interrupt_handler() -> None:
    """Make Ctrl-C raise KeyboardInterrupt again, so that cleanup code runs."""
    if signal.getsignal(signal.SIGINT) is _exit_on_interrupt:
        signal.signal(signal.SIGINT, signal.default_int_handler)


if _is_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, _exit_on_interrupt)
