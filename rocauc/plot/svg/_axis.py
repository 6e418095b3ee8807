"""An axis: its range, its label, and round tick values whose labels do not overlap."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from rocauc.plot._style import GREY

Ticks = tuple[tuple[float, str], ...]
MAX_POSITION = 50  # in axis lengths; infinite values are clipped to it


@dataclass(frozen=True, init=False)
class Axis:
    """An axis from `low` to `high`; it is inverted if `high` is the smaller.

    `ticks` is None for round numbers, a list of values, or a mapping from value to
    label. ``ticks=()`` gives no ticks and no grid. `color` is that of the tick labels.
    """

    low: float
    high: float
    label: str
    ticks: Ticks | None
    log: bool
    percent: bool
    grid: bool
    color: str

    def __init__(
        self,
        low: float = 0,
        high: float = 1,
        label: str = "",
        *,
        ticks: Mapping[float, str] | Iterable[float] | None = None,
        log: bool = False,
        percent: bool = False,
        grid: bool = True,
        color: str = GREY,
    ) -> None:
        low, high = float(low), float(high)
        if low == high or not math.isfinite(high - low):
            raise ValueError(
                f"`low` and `high` must be finite and distinct; got {low} and {high}."
            )
        if log and min(low, high) <= 0:
            raise ValueError(
                f"`low` and `high` must be positive if log=True; got {low} and {high}."
            )
        vars(self).update(low=low, high=high, label=label, log=log, percent=percent)
        labeled_ticks: Ticks | None
        if isinstance(ticks, Mapping):
            labeled_ticks = tuple(
                (float(value), tick_label) for value, tick_label in ticks.items()
            )
        else:
            labeled_ticks = None if ticks is None else self._label_ticks(ticks)
        vars(self).update(ticks=labeled_ticks, grid=grid, color=color)

    @classmethod
    def over(cls, values: ArrayLike, label: str = "", *, pad: float = 0.05) -> "Axis":
        """Return an axis that spans the finite `values`, padded by the fraction `pad`."""
        finite = np.asarray(values, dtype=float)
        finite = finite[np.isfinite(finite)]
        low, high = finite.min(), finite.max()
        padding = pad * (high - low) if high > low else max(abs(high), 1) / 2
        return cls(low - padding, high + padding, label)

    def normalize(self, value: float) -> float:
        """Map `value` to its position on the axis: 0 at `low` and 1 at `high`."""
        low, high = self.low, self.high
        if self.log:
            low, high = math.log(low), math.log(high)
            value = -math.inf if value <= 0 else math.log(value)
        position = (value - low) / (high - low)
        if abs(position) > MAX_POSITION:
            return math.copysign(MAX_POSITION, position)
        return position

    def contains(self, value: float) -> bool:
        return -1e-9 <= self.normalize(value) <= 1 + 1e-9

    def compute_ticks(
        self, length: float, get_spacing: Callable[[str], float]
    ) -> Ticks:
        """Return the densest round ticks that fit in `length` pixels.

        `get_spacing` returns the pixels that a tick label needs.
        """
        if self.ticks is not None:
            return tuple(tick for tick in self.ticks if self.contains(tick[0]))
        for values in (
            self._generate_log_ticks() if self.log else self._generate_linear_ticks()
        ):
            ticks = self._label_ticks(filter(self.contains, values))
            if all(
                abs(self.normalize(a) - self.normalize(b)) * length
                >= max(get_spacing(label_a), get_spacing(label_b))
                for (a, label_a), (b, label_b) in pairwise(ticks)
            ):
                return ticks
        return ()

    def _generate_linear_ticks(self) -> Iterator[list[float]]:
        low, high = sorted((self.low, self.high))
        power = math.floor(math.log10(high - low))
        for exponent in range(max(power - 1, -307), power + 2):
            for digit in (1, 2, 5):
                step = float(f"{digit}e{exponent}")
                first, last = math.floor(low / step), math.ceil(high / step)
                if (high - low) / step < 8.5:
                    steps = range(first, last + 1)
                    yield [float(f"{i * digit}e{exponent}") for i in steps]

    def _generate_log_ticks(self) -> Iterator[list[float]]:
        low, high = sorted((math.log10(self.low), math.log10(self.high)))
        powers = range(math.floor(low), math.ceil(high) + 1)
        if high - low < 1:
            yield from self._generate_linear_ticks()
        yield [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 5)]
        for stride in range(1, len(powers) + 1):
            yield [float(f"1e{power}") for power in powers if power % stride == 0]

    def _label_ticks(self, values: Iterable[float]) -> Ticks:
        scale, unit = (100, "%") if self.percent else (1, "")
        return tuple((float(v), _format_tick(scale * v) + unit) for v in values)


def _format_tick(value: float) -> str:
    if value == 0 or 1e-4 <= abs(value) < 1e7:
        tick_label = f"{value + 0.0:,.12g}"
    else:
        tick_label = np.format_float_scientific(value, 11, trim="-", exp_digits=1)
    return tick_label.replace("+", "").replace("-", "−")
