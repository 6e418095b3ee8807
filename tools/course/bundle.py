"""Build the students' zip: the wheel, the chapters and the student assignments."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tools.common.notebooks import BOOK_NOTEBOOKS
from tools.common.paths import BOOK_DIRECTORY, ROOT

BUNDLE_NAME = "roc-and-auc"
CHAPTER_FILES = (
    *BOOK_NOTEBOOKS,
    *sorted(BOOK_DIRECTORY.glob("*.md")),
    BOOK_DIRECTORY / "matplotlibrc",
)
README = r"""# ROC Curves and AUC

You need Python 3.11 or later. Unpack this zip, and open a terminal in its folder.

On macOS or Linux:

```sh
python3 -m venv .venv
.venv/bin/pip install -r requirements.txt
.venv/bin/jupyter-lab
```

On Windows:

```bat
py -m venv .venv
.venv\Scripts\pip install -r requirements.txt
.venv\Scripts\jupyter-lab
```

Next time you need only the last line.

Start at `chapters/welcome.ipynb`. In each chapter, choose Run > Run All Cells
to bring its figures to life. To read a `.md` page, such as the API reference
`chapters/api.md`, right-click it and choose Open With > Markdown Preview.

The graded work is in `assignments/`. Type your name and id at the top of the
notebook, and hand in that one file.
"""


def build_bundle(output_directory: Path, student_versions: list[Path]) -> Path:
    zip_path = output_directory / f"{BUNDLE_NAME}-students.zip"
    with tempfile.TemporaryDirectory() as directory:
        wheel = _build_wheel(Path(directory))
        with ZipFile(zip_path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(f"{BUNDLE_NAME}/README.md", README)
            archive.writestr(
                f"{BUNDLE_NAME}/requirements.txt", _format_requirements(wheel)
            )
            archive.write(wheel, f"{BUNDLE_NAME}/{wheel.name}")
            for path in CHAPTER_FILES:
                archive.write(path, f"{BUNDLE_NAME}/chapters/{path.name}")
            for path in student_versions:
                archive.write(path, f"{BUNDLE_NAME}/assignments/{path.name}")
    return zip_path


def _build_wheel(directory: Path) -> Path:
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
    options = ["--disable-pip-version-check", "--wheel-dir", str(directory)]
    if subprocess.run([*command, *options, str(ROOT)], check=False).returncode:
        raise SystemExit(
            "pip could not build the wheel. It needs the network to do so."
        )
    return next(directory.glob("*.whl"))


def _format_requirements(wheel: Path) -> str:
    """Return a requirements file with the versions that produced the book's outputs."""
    packages = ("numpy", "matplotlib", "scikit-learn", "scipy", "jupyterlab")
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    requirements = (line.partition("#")[0].strip() for line in lines)
    pins = [line for line in requirements if re.split("[<>=~! ]", line)[0] in packages]
    return "\n".join([f"./{wheel.name}[report]", *pins, ""])
