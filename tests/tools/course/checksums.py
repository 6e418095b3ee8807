"""Checksums of a built slide or worksheet, which ignore the wording of figures."""

import re
import zlib

from bs4 import BeautifulSoup


def compute_checksum(*values):
    return f"{zlib.crc32(repr(values).encode()):08x}"


def extract_number_texts(text):
    return re.findall(r"−?\d+(?:[.,]\d+)*", text)


def compute_slide_checksum(slide):
    """Return checksums of the text, and of the figure's frames and read-out numbers."""
    text = re.sub(r"<.*?>", "", "".join([slide.title, *slide.steps, slide.notes]))
    if not slide.figure:
        return compute_checksum(text)
    frames = [
        (extract_number_texts(readout), len(panels))
        for readout, panels, _ in slide.figure.data.frames
    ]
    figure_checksum = compute_checksum(slide.figure.frame_indices, frames)
    return f"{compute_checksum(text)} {figure_checksum}"


def compute_key_checksum(html):
    """Return a checksum of a key's variant code, blanks, slips, options and letters."""
    page = BeautifulSoup(html, "html.parser")
    values = page.select(
        ".blank, .slip, .question > div > div:first-of-type, .options span"
    )
    return compute_checksum(
        re.findall(r"Variant (\w+)", html),
        [extract_number_texts(element.get_text(" ")) for element in values],
        [element.text for element in page.select(".letters b")],
    )
