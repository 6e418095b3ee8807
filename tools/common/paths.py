"""Directories of the repository."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BOOK_DIRECTORY = ROOT / "book"
WEB_DIRECTORY = ROOT / "tools" / "web"
BUILD_DIRECTORY = ROOT / "_build"
SITE_DIRECTORY = BUILD_DIRECTORY / "html"
