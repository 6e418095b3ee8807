"""The range input of an interactive figure."""

from collections.abc import Callable, Iterable
from typing import Any


class Control:
    """A range input that steps through `values`.

    `start` is the initial value, by default the middle one. `text` is a format string
    or a function, and gives the text that is displayed for a value.
    """

    has_range_input = True

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        *,
        start: Any = None,
        text: str | Callable[[Any], str] = "{}",
    ) -> None:
        self.label, self.values = label, list(values)
        if not self.values:
            raise ValueError(f"`values` of the control {label!r} must not be empty.")
        self.start_index = (
            len(self.values) // 2 if start is None else self.get_index(start)
        )
        self.texts = list(
            map(text.format if isinstance(text, str) else text, self.values)
        )

    def get_index(self, value: Any) -> int:
        """Return the index of `value` in `values`."""
        for index, other in enumerate(self.values):
            # Allow for rounding error in values from np.linspace.
            if other == value or (
                isinstance(other, float) and abs(other - value) <= 1e-12 * abs(other)
            ):
                return index
        raise ValueError(f"{value!r} is not in `values` of the control {self.label!r}.")

    def to_dict(self) -> dict[str, Any]:
        """Return the control's entry in the JSON that figure.js reads."""
        return {"label": self.label, "texts": self.texts}
