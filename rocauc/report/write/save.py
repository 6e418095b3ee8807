"""Write the page atomically, and never over an unrelated file."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from rocauc.report._errors import InputError

# How every release's page begins.
REPORT_SIGNATURE = re.compile(
    rb'<!DOCTYPE html>\s+<html lang="en">\s+<head>(\s+<meta [^>]+>){2}'
    rb"\s+<title>ROC report: "
)
RENAME_ADVICE = "Choose another name."


def check_output_path(path: Path, input_path: Path | None, force: bool) -> str:
    """Reject an invalid `path`, and describe the file that it would replace, if any."""
    with suppress(OSError):  # two files cannot be the same if one does not exist
        if input_path is not None and path.samefile(input_path):
            raise InputError(f"'{path}' is the input file.", RENAME_ADVICE)
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"'{path}' is not a regular file.", RENAME_ADVICE)
    if path.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(
            f"The report is a web page, so '{path}' should end in .html.",
            "For a PDF, print the page from a browser.",
        )
    if not os.path.isdir(path.parent):
        raise InputError(
            f"The directory '{path.parent}' does not exist.", "Create it first."
        )
    if not os.path.exists(path) or not os.path.getsize(path):
        return ""
    with suppress(OSError), path.open("rb") as file:
        if REPORT_SIGNATURE.match(file.read(500)):
            return "an earlier report"
    if not force:
        raise InputError(
            f"'{path}' exists, and is not an earlier report.",
            "Choose another name, or pass --force to replace it.",
        )
    return "the file that was there"


def write_file_atomically(path: Path, text: str) -> None:
    """Write a temporary file beside `path`, and rename it once it is complete."""
    target = Path(os.path.realpath(path))  # write through a symlink; do not replace it
    temporary_path = target.with_name(f".rocauc-{os.urandom(8).hex()}.tmp")
    try:
        temporary_path.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, temporary_path)  # keep restrictive permissions
        temporary_path.write_text(text, encoding="utf-8")
        temporary_path.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write '{path}': {error.strerror}.", "Choose another directory."
        ) from None
    finally:
        with suppress(OSError):
            temporary_path.unlink()
