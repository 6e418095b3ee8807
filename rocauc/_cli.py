"""The ``rocauc`` command: parse the arguments, call the library, print."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby
from pathlib import Path
from typing import Any, NoReturn, TextIO

import numpy as np

from rocauc import __version__
from rocauc._startup import (
    INTERRUPT_EXIT_CODE,
    INTERRUPT_MESSAGE,
    restore_interrupt_handler,
)
from rocauc._text import escape_control_characters
from rocauc.report import LIMITS, InputError, report
from rocauc.report._options import Options, get_flag
from rocauc.report.write.save import check_output_path
from rocauc.report.write.summary import format_notes, format_summary

FAILURE_EXIT_CODE = 1
INPUT_ERROR_EXIT_CODE = 2  # as in argparse


class ArgumentParser(argparse.ArgumentParser):
    """A parser that raises `InputError`, so that a usage error is one line too."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}.", f"See {self.prog} --help.")

    def _print_message(self, message: str, file: Any = None) -> None:
        _print_output(message, end="")  # argparse would ignore a failed write


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal is UTF-8
    try:
        restore_interrupt_handler()
        _run_report(**vars(build_parser().parse_args(arguments)))
    except InputError as error:
        _print_error(error._format_with_flags())
        return INPUT_ERROR_EXIT_CODE
    except ModuleNotFoundError as error:
        _print_error(str(error))
        return FAILURE_EXIT_CODE
    except MemoryError:
        _print_error("Out of memory. Save just the rows and columns that are needed.")
        return FAILURE_EXIT_CODE
    except OSError as error:  # the input and the page raise InputError instead
        _discard_output(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # which is normal after `| head`
            _print_error(f"Cannot write the output: {error.strerror}.")
        return FAILURE_EXIT_CODE
    except KeyboardInterrupt:
        _print_error(INTERRUPT_MESSAGE)
        return INTERRUPT_EXIT_CODE
    return 0


def _print_output(text: str, end: str = "\n") -> None:
    """Write and flush, so that a failure raises OSError here and not at exit."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    print(text, end=end, flush=True)


def _print_error(message: str) -> None:
    try:
        print(f"rocauc: {message}", file=sys.stderr)
    except OSError:
        _discard_output(sys.stderr)


def _discard_output(stream: TextIO | None) -> None:
    """Redirect a failed stream to the null device: Python flushes it again at exit."""
    if stream is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _run_report(
    path: str,
    output: str | None,
    export_directory: str | None,
    as_json: bool,
    force: bool,
    all_thresholds: bool,
    **options: Any,
) -> None:
    if output is not None:  # fail before the analysis, which may be slow
        replaced_file = check_output_path(Path(output), Path(path), force)
    if export_directory is not None:
        from rocauc.report.export import FORMATS, check_formats
        from rocauc.report.export.directory import check_output_directory

        check_formats(FORMATS)
        check_output_directory(export_directory, Path(path))
    # Once glibc has freed a block this large, it reuses the memory of smaller arrays
    # and no longer asks the system for each. A report with groups makes hundreds.
    np.empty(15 * 10**6, dtype=np.uint8)
    result = report(path, **options)
    statuses = []
    if export_directory is not None:  # first, because it has more reasons to refuse
        paths = result.export(export_directory)
        statuses.append(
            f"Wrote {len(paths)} files to {export_directory}. Start with {paths[0].name}."
        )
    if output is not None:
        result.save(output, force=force, all_thresholds=all_thresholds)
        suffix = replaced_file and f", in place of {replaced_file}"
        statuses.append(f"Wrote {output}{suffix}.")
    status = "\n".join(map(escape_control_characters, statuses))
    if as_json:
        if status:
            print(status, file=sys.stderr)
        _print_output(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    elif status:
        notes = format_notes(result._analysis, option_names=None)
        _print_output("\n\n".join([status, *notes]))
    else:
        _print_output(format_summary(result._analysis, option_names=None))


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="rocauc", description="ROC curves and AUC.")
    parser.add_argument("--version", action="version", version=f"rocauc {__version__}")
    report_parser = parser.add_subparsers(required=True).add_parser(
        "report",
        help="report on a file of labels and scores",
        description="Report how well the scores in a file separate two classes.",
        usage="%(prog)s FILE --label COLUMN --score COLUMN [options]",
        epilog=LIMITS,
    )
    report_parser.add_argument(
        "path", metavar="FILE", help="A text table, workbook or Parquet file."
    )
    for section, options in groupby(fields(Options), lambda f: f.metadata["section"]):
        group = report_parser.add_argument_group(section)
        for option in options:
            metadata = option.metadata
            keywords: dict[str, Any] = {"action": "store_true"}
            if metadata["metavar"]:
                keywords = {
                    "action": "append" if metadata.get("is_repeatable") else "store",
                    "metavar": metadata["metavar"],
                    "type": float if "domain" in metadata else str,
                }
            group.add_argument(
                get_flag(option),
                dest=option.name,
                default=argparse.SUPPRESS,
                help=metadata["help"],
                **keywords,
            )

    group = report_parser.add_argument_group("output (default: a short summary)")
    group.add_argument(
        "-o", "--output", metavar="PAGE", help="Write the report as one HTML page."
    )
    group.add_argument(
        "--all-thresholds",
        action="store_true",
        help="Put every score, with its outcome, in PAGE's threshold slider.",
    )
    group.add_argument(
        "--export",
        dest="export_directory",
        metavar="DIRECTORY",
        help="Write figures (SVG, PNG), tables (CSV, LaTeX) and a Word document.",
    )
    group.add_argument(
        "--force", action="store_true", help="Replace PAGE even if it is not a report."
    )
    group.add_argument(
        "--json", dest="as_json", action="store_true", help="Print the results as JSON."
    )
    return parser
