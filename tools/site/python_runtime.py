"""Copy Pyodide, NumPy and rocauc into the site, so that it needs no other host."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

from filelock import FileLock
from sphinx.application import Sphinx

from rocauc import datasets
from tools.common import npm
from tools.common.paths import BUILD_DIRECTORY, ROOT, WEB_DIRECTORY
from tools.site.scripts import ASSET_SUBDIRECTORY

WHEEL_REQUIREMENTS_PATH = WEB_DIRECTORY / "wheels.txt"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
PIP_OPTIONS = (
    "--quiet",
    "--no-deps",
    "--no-compile",
    "--only-binary=:all:",
    "--ignore-requires-python",
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    # MarkupSafe has no WebAssembly wheel. Any other works, by its pure-Python fallback.
    "--platform=win_amd64",
)
PACKAGE_PATTERNS_BY_ARCHIVE = {
    "numpy.zip": ["numpy*"],
    "report.zip": ["jinja2*", "markupsafe*", "python_calamine*"],
}
EXCLUDED_DIRECTORY_NAMES = ("tests", "f2py", "include", "__pycache__")
EXCLUDED_SUFFIXES = (".pyi", ".pyd", ".a")


def copy_python_runtime(app: Sphinx) -> None:
    directory = Path(app.outdir, "_static", ASSET_SUBDIRECTORY)
    shutil.copytree(_build_dependency_archives(), directory, dirs_exist_ok=True)
    (directory / "pyodide").mkdir(exist_ok=True)
    for name in PYODIDE_FILES:
        shutil.copy(npm.get_package_directory("pyodide") / name, directory / "pyodide")
    shutil.copy(WEB_DIRECTORY / "src" / "worker.js", directory)
    write_rocauc_archive(directory / "rocauc.zip")
    shutil.copy(datasets.example_file(), directory)


def write_rocauc_archive(archive_path: Path) -> None:
    """Zip the project's code that exercises and the report run in the browser."""
    _write_archive(
        archive_path,
        [ROOT / "rocauc", WEB_DIRECTORY / "in_page"],
        # Pages display the stored outputs of the figures, and never draw them.
        excluded_directories=[ROOT / "rocauc" / "figures"],
    )


def _build_dependency_archives() -> Path:
    """Download and zip the pinned wheels unless cached; return the cache directory."""
    settings = (
        WHEEL_REQUIREMENTS_PATH.read_bytes(),
        PIP_OPTIONS,
        PACKAGE_PATTERNS_BY_ARCHIVE,
        EXCLUDED_DIRECTORY_NAMES,
        EXCLUDED_SUFFIXES,
    )
    cache_key = hashlib.sha256(repr(settings).encode()).hexdigest()[:12]
    cache_directory = BUILD_DIRECTORY / "wheels" / cache_key
    cache_directory.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(cache_directory.parent / "lock"):
        if not cache_directory.exists():
            # Rename last, so that an interrupted build leaves no incomplete cache.
            staging_directory = cache_directory.with_suffix(".tmp")
            staging_directory.mkdir(exist_ok=True)
            _write_dependency_archives(staging_directory)
            staging_directory.rename(cache_directory)
    return cache_directory


def _write_dependency_archives(output_directory: Path) -> None:
    with tempfile.TemporaryDirectory() as install_directory:
        _install_wheels(install_directory)
        for name, patterns in PACKAGE_PATTERNS_BY_ARCHIVE.items():
            package_paths = [
                path
                for pattern in patterns
                for path in Path(install_directory).glob(pattern)
            ]
            _write_archive(output_directory / name, package_paths)


def _install_wheels(target_directory: str) -> None:
    command = [sys.executable, "-m", "pip", "install", *PIP_OPTIONS]
    command += ["-r", str(WHEEL_REQUIREMENTS_PATH), "--target", target_directory]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(f"The first build needs the network.\n{result.stderr}")


def _write_archive(
    archive_path: Path,
    package_paths: Iterable[Path],
    excluded_directories: Collection[Path] = (),
) -> None:
    """Zip each of `package_paths` as a top-level file or directory."""
    with zipfile.ZipFile(archive_path, "w", zipfile.ZIP_DEFLATED) as archive:
        for package_path in package_paths:
            for path in sorted([package_path, *package_path.rglob("*")]):
                relative_path = path.relative_to(package_path.parent)
                is_excluded = (
                    path.suffix in EXCLUDED_SUFFIXES
                    or set(relative_path.parts).intersection(EXCLUDED_DIRECTORY_NAMES)
                    or any(map(path.is_relative_to, excluded_directories))
                )
                if path.is_file() and not is_excluded:
                    archive.write(path, relative_path)
