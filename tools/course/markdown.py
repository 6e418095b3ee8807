"""Markdown handling that decks, worksheets and marking notes have in common."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

IMAGE_PATTERN = re.compile(r"(!\[[^]]*\])\(([^)]*)\)")


class MarkdownParser(MarkdownIt):
    """CommonMark with tables, which links only to embedded images, the web and anchors."""

    def __init__(self, **options: Any) -> None:
        super().__init__("commonmark", options)
        self.enable("table")

    def validateLink(self, url: str) -> bool:
        return url.startswith(("data:image/", "http", "#"))


def remove_comments(text: str) -> str:
    """Remove HTML comments, which may hold answers. Line numbers are preserved."""
    return re.sub(r"(?s)<!--.*?-->", lambda match: "\n" * match[0].count("\n"), text)


def embed_images(text: str, directory: Path) -> str:
    """Replace each image path, relative to `directory`, with a data URL."""
    return IMAGE_PATTERN.sub(
        lambda match: f"{match[1]}({_encode_data_url(directory / match[2])})", text
    )


def _encode_data_url(path: Path) -> str:
    mime_type = mimetypes.guess_type(path)[0] or ""
    if not path.is_file() or not mime_type.startswith("image/"):
        raise ValueError(f"{path} is not an image file. Save the image at that path.")
    return f"data:{mime_type};base64,{base64.b64encode(path.read_bytes()).decode()}"
