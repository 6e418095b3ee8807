"""Format the parameter and return types of the API reference."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

import rocauc

PUBLIC_CLASS_NAMES = [
    name for name in rocauc.__all__ if isinstance(getattr(rocauc, name), type)
]
CLASS_NAME_PATTERN = re.compile(rf"\b({'|'.join(PUBLIC_CLASS_NAMES)})\b")


def disable_smart_quotes(
    app: Sphinx, domain: str, object_type: str, content: addnodes.desc_content
) -> None:
    """Keep straight quotes in an API entry, so that "macro" can be copied as code."""
    content["support_smartquotes"] = False


def link_class_names(
    app: Sphinx, domain: str, object_type: str, content: addnodes.desc_content
) -> None:
    """Link each rocauc class named in a type to that class's entry.

    numpydoc's own option for this also links built-in types, which needs the network.
    """
    for term in content.findall(
        lambda node: isinstance(node, nodes.term | nodes.classifier)
    ):
        for text in [child for child in term.children if isinstance(child, nodes.Text)]:
            # The odd-numbered parts are the class names.
            parts = enumerate(CLASS_NAME_PATTERN.split(text))
            text.parent.replace(
                text,
                [
                    _build_class_link(part) if index % 2 else nodes.Text(part)
                    for index, part in parts
                ],
            )


def _build_class_link(class_name: str) -> addnodes.pending_xref:
    return addnodes.pending_xref(
        "",
        nodes.Text(class_name),
        refdomain="py",
        reftype="obj",
        reftarget=f"rocauc.{class_name}",
    )
