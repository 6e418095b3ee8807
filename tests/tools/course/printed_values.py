"""Read numbers from printed text, and compute their AUC by its definition."""

import re

from rocauc import naive


def extract_numbers(text):
    """Return the visible numbers in order, with percentages as proportions."""
    text = re.sub(r"<.*?>", " ", text).replace("−", "-")
    matches = re.findall(r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d+)?)(%?)", text)
    return [
        float(n.replace(",", "")) / (100 if percent else 1) for n, percent in matches
    ]


def compute_auc(positives, negatives):
    y = [1] * len(positives) + [0] * len(negatives)
    return naive.auc_by_pairs(y, [*positives, *negatives])
