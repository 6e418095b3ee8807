"""The object that :func:`rocauc.report.report` returns."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any

from rocauc import ROC, Table
from rocauc._serialization import Serializable, export
from rocauc.report._errors import OptionNames, rename_options_in_errors
from rocauc.report._state import decode_analysis, encode_analysis
from rocauc.report.analysis.results import AnalysisResult
from rocauc.report.write.json_data import convert_to_dict
from rocauc.report.write.save import check_output_path, write_file_atomically
from rocauc.report.write.summary import format_summary
from rocauc.report.write.tidy_tables import build_tidy_table


@export
class Report(Serializable):
    """The results for one table. Printing it gives a short summary.

    Examples
    --------
    >>> from rocauc.report import report
    >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
    >>> report(table, label="y", scores="s").rocs["s"].auc
    0.75
    """

    def __init__(
        self,
        analysis: AnalysisResult,
        input_path: Path | None,
        option_names: OptionNames,
    ) -> None:
        self._analysis = analysis
        self._input_path = input_path
        self._option_names = None if option_names is None else dict(option_names)
        self._rocs: dict[str, ROC] | None = None

    def _get_state(self) -> dict[str, Any]:
        return {
            **encode_analysis(self._analysis),
            "input_path": self._input_path and str(self._input_path),
            "option_names": self._option_names,
            "rocs": self._rocs,
        }

    def _set_state(self, state: dict[str, Any]) -> None:
        input_path = state.pop("input_path")
        self._input_path = input_path and Path(input_path)
        self._option_names = state.pop("option_names")
        self._rocs = state.pop("rocs")
        self._analysis = decode_analysis(state)

    def __repr__(self) -> str:
        return format_summary(self._analysis, self._option_names or {})

    @property
    def rocs(self) -> dict[str, ROC]:
        """The ROC of each score column, by name, in the file's own units."""
        if self._rocs is None:
            dataset = self._analysis.dataset
            self._rocs = {c.name: dataset.build_roc(c) for c in dataset.score_columns}
        return self._rocs

    @property
    def methods(self) -> str:
        """A paragraph for the methods section of a paper."""
        return self._analysis.methods

    def to_dict(self) -> dict[str, Any]:
        """Return the results as plain data: what ``--json`` prints.

        Returns
        -------
        dict
            Valid as strict JSON. An undefined or infinite value is None.

        Examples
        --------
        >>> from rocauc.report import report
        >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
        >>> report(table, label="y", scores="s").to_dict()["scores"]["s"]["auc"]
        0.75
        """
        return convert_to_dict(self._analysis, self._option_names)

    def to_table(self, name: str = "scores") -> Table:
        """Return one of the report's tables, for a data frame or strict JSON.

        Parameters
        ----------
        name : str, default="scores"
            "scores", "comparisons", "thresholds" or "subgroups": a row for each score,
            for each pair of scores, for each score and threshold, or for each score and
            subgroup. The option `probabilities` adds "calibration", "calibration_bins"
            and "decision_curve", and `gains` adds "gains" and "deciles".

        Returns
        -------
        Table
            Lists of plain values. An undefined or infinite value is None.

        Raises
        ------
        ValueError
            If `name` is not one of those, or needs an option that was not given.

        Examples
        --------
        >>> from rocauc.report import report
        >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
        >>> report(table, label="y", scores="s").to_table().select("score", "auc")
        score   auc
            s  0.75
        """
        return build_tidy_table(self._analysis, name)

    def to_html(self, *, all_thresholds: bool = False) -> str:
        """Render the report as one self-contained page.

        Parameters
        ----------
        all_thresholds : bool, default=False
            Whether the slider stops at every distinct score. The page then holds each
            case's score and outcome.

        Returns
        -------
        str
            An HTML document, which needs no network.

        Raises
        ------
        ValueError
            If `all_thresholds` is not True or False.

        Examples
        --------
        >>> from rocauc.report import report
        >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
        >>> report(table, label="y", scores="s").to_html()[:15]
        '<!DOCTYPE html>'
        """
        from rocauc.report.write.page import render_page  # only the page needs Jinja

        if all_thresholds not in (True, False):  # "no" must not disclose the scores
            raise ValueError(
                f"all_thresholds must be True or False; got {all_thresholds!r}."
            )
        return render_page(self._analysis, self._option_names, all_thresholds)

    def save(
        self,
        path: str | PathLike[str],
        *,
        force: bool = False,
        all_thresholds: bool = False,
    ) -> None:
        """Write the page to a file, atomically.

        Parameters
        ----------
        path : str or path-like
            The output file. Its suffix, if it has one, must be .html or .htm.
        force : bool, default=False
            Whether to replace a file that is not an earlier report. The input file is
            never replaced.
        all_thresholds : bool, default=False
            Whether the slider stops at every distinct score. The page then holds each
            case's score and outcome.

        Raises
        ------
        InputError
            If `path` cannot be written, or may not be replaced.

        Examples
        --------
        >>> from tempfile import TemporaryDirectory
        >>> from rocauc.report import report
        >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
        >>> with TemporaryDirectory() as directory:
        ...     report(table, label="y", scores="s").save(f"{directory}/report.html")
        """
        with rename_options_in_errors(self._option_names):
            check_output_path(Path(path), self._input_path, force)
        write_file_atomically(Path(path), self.to_html(all_thresholds=all_thresholds))

    def to_files(
        self, formats: str | Collection[str] | None = None
    ) -> dict[str, bytes]:
        """Render the figures, tables and text of a manuscript, without writing them.

        Parameters
        ----------
        formats : str or list of str, default=None
            Any of "docx", "svg", "png", "csv" and "tex". None gives them all.

        Returns
        -------
        dict
            The bytes of each file, by a name that starts with the input file's.

        Raises
        ------
        InputError
            If a PNG figure needs a character that no installed font has.
        ModuleNotFoundError
            If "docx" or "png" is included, and the ``report`` extra is not installed.
        ValueError
            If `formats` names another format.

        Examples
        --------
        >>> from rocauc.report import report
        >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
        >>> list(report(table, label="y", scores="s").to_files("svg"))
        ['report-roc.svg', 'report-precision-recall.svg']
        """
        # Imported here, so that a plain report does not load it.
        from rocauc.report.export import (
            FORMATS,
            build_manuscript,
            check_formats,
            render_files,
        )

        if formats is None:
            formats = FORMATS
        formats = [formats] if isinstance(formats, str) else list(formats)
        check_formats(formats)
        manuscript = build_manuscript(self._analysis, self._option_names)
        return render_files(manuscript, formats)

    def export(self, directory: str | PathLike[str]) -> list[Path]:
        """Write the figures, tables and text of a manuscript to a directory.

        The files are those of :meth:`to_files`. They replace an earlier export of an input
        file with the same name. If anything fails, the directory is left as it was.

        Parameters
        ----------
        directory : str or path-like
            The output directory. It is created if it does not exist.

        Returns
        -------
        list of Path
            The files that were written.

        Raises
        ------
        InputError
            If `directory` cannot be written; if it holds a file of the same name that
            was not exported from this input, or an exported file that was edited; or if
            a figure needs a character that no installed font has.
        ModuleNotFoundError
            If the ``report`` extra is not installed.

        Examples
        --------
        >>> from tempfile import TemporaryDirectory
        >>> from rocauc.report import report
        >>> table = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}
        >>> with TemporaryDirectory() as directory:
        ...     report(table, label="y", scores="s").export(directory)[0].name
        'report-manuscript.docx'
        """
        from rocauc.report.export.directory import check_output_directory, write_files

        check_output_directory(directory, self._input_path)
        files = self.to_files()
        write_files(Path(directory), self._analysis.dataset.file_name or "", files)
        return [Path(directory, name) for name in files]
