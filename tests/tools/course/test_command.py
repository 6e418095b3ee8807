"""``make course`` runs each part. The parts have tests of their own."""

import subprocess
import sys

import pytest

from tools.common.paths import ROOT
from tools.course import __main__ as command


@pytest.fixture
def used_seeds(monkeypatch):
    """Stub the slow parts, disable Chromium, and record the seed of each paper build."""
    seeds = []
    monkeypatch.setenv("CHROMIUM", "no-such-browser")
    monkeypatch.setattr(command, "build_bundle", lambda *_: None)
    monkeypatch.setattr(command, "build_paper", lambda *args: seeds.append(args[2]))
    monkeypatch.setattr(
        command, "build_slides", lambda *args: (args[1] / "slides").touch()
    )
    return seeds


def test_seed_is_stored_for_each_course(tmp_path, used_seeds, capsys):
    for course, seed in [("a", None), ("a", 0), ("a", None), ("b", None)]:
        command.build_course(tmp_path / course, tmp_path / "output", seed, ["paper"])
    assert used_seeds[0] == used_seeds[2] != used_seeds[3] and used_seeds[1] == 0
    assert "No PDF was made" in capsys.readouterr().out
    assert not (tmp_path / "output" / "slides").exists()


def test_invalid_source_fails_only_its_part(tmp_path, used_seeds, capsys):
    (tmp_path / "assignments").mkdir()
    (tmp_path / "assignments" / "assignment1.ipynb").write_text("{")
    with pytest.raises(SystemExit, match=r"assignment1\.ipynb"):
        command.build_course(tmp_path, tmp_path / "output", 7)
    assert used_seeds == [7]
    assert str(tmp_path / "output" / "slides") in capsys.readouterr().out


def test_os_error_fails_only_its_part(tmp_path, used_seeds):
    (tmp_path / "output").mkdir()
    (tmp_path / "output" / "assignments").touch()
    with pytest.raises(SystemExit, match="close it and try again"):
        command.build_course(tmp_path, tmp_path / "output", 7)
    assert used_seeds == [7]


@pytest.mark.slow
@pytest.mark.parametrize("module", ["tools.course", "tools.course.marks"])
def test_documented_command_starts(module):
    arguments = [sys.executable, "-m", module, "--help"]
    output = subprocess.check_output(arguments, cwd=ROOT, text=True)
    assert output.startswith(f"usage: python -m {module} ")
