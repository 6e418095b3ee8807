"""Validate right-censored outcomes, and the horizon at which they are evaluated."""

import math
from contextlib import suppress
from typing import Any

from rocauc._core.follow_up import FollowUp, sort_follow_up
from rocauc._exceptions import UndefinedStatisticError
from rocauc._types import Array, BoolArray
from rocauc._validation.alignment import check_aligned
from rocauc._validation.arrays import (
    MISSING_VALUE_ADVICE,
    check_1d,
    describe_invalid,
    validate_numeric,
    validate_vector,
)
from rocauc._validation.conversion import convert_to_scalar
from rocauc._validation.inputs import validate_scores
from rocauc._validation.labels import find_distinct_labels, format_labels
from rocauc._validation.parameters import check_number


def validate_censored_inputs(
    event_time: Any, event_observed: Any, scores: dict[str, Any], lower_is_positive: Any
) -> tuple[FollowUp, list[Array]]:
    """Return the sorted follow-up, and each of `scores`, oriented, in input order."""
    _check_unstructured(event_time=event_time, event_observed=event_observed)
    times = _validate_times(event_time)
    is_event = _validate_event_indicator(event_observed, times)
    columns, _ = validate_scores(scores, lower_is_positive, check_1d)
    check_aligned(event_time=event_time, event_observed=event_observed, **scores)
    return sort_follow_up(times, is_event), columns


def _check_unstructured(**columns: Any) -> None:
    """Reject a structured array, in which scikit-survival keeps both columns."""
    for name, values in columns.items():
        if fields := getattr(getattr(values, "dtype", None), "names", None):
            raise ValueError(
                f"{name} is a structured array with the fields {format_labels(fields)}. "
                "Pass its time field as event_time, and its event field as event_observed."
            )


def _validate_times(event_time: Any) -> Array:
    try:
        times = validate_vector(event_time, "event_time")
    except ValueError as error:
        # Dropping the cases with no event would bias the result.
        advice = "For a case with no event, pass the time of its last follow-up."
        raise ValueError(str(error).replace(MISSING_VALUE_ADVICE, advice)) from None
    if times.dtype.kind in "mM":  # a date is no duration, and a horizon has no unit
        raise ValueError(
            f"event_time must hold real numbers; got {times.dtype}. Pass the length of "
            "follow-up, such as (end_date - start_date) / np.timedelta64(1, 'D')."
        )
    times = validate_numeric(times, "event_time")
    if times.min() < 0:
        raise ValueError(
            f"event_time has {describe_invalid(times < 0, 'negative')}. Pass the time "
            "from the start of follow-up, and mark censored cases in event_observed."
        )
    return times


def _validate_event_indicator(event_observed: Any, times: Array) -> BoolArray:
    values = validate_vector(event_observed, "event_observed")
    if values.dtype.kind in "OSTU":
        with suppress(ValueError):  # other strings are rejected below
            values = validate_numeric(values, "event_observed")
    is_event: BoolArray = values == 1
    if (is_event | (values == 0)).all():
        return is_event
    advice = "Compare it with the code for the event, as in status == 2."
    if ((times == 0) | (times == 1)).all():
        advice = "Pass event_time first, and event_observed second."
    raise ValueError(
        "event_observed must be 1 or True for an event, and 0 or False for a censored "
        f"case; got {format_labels(find_distinct_labels(values))}. {advice}"
    )


def check_horizon(horizon: Any, follow_up: FollowUp) -> Any:
    """Return `horizon` as a scalar of its own type, so that it compares exactly."""
    check_number(horizon, "horizon", 0, math.inf)
    horizon, last_time = convert_to_scalar(horizon), follow_up.times[-1]
    if horizon > last_time:
        raise UndefinedStatisticError(
            f"horizon={horizon} is beyond the end of follow-up, at {last_time}. Choose "
            "a time, in the units of event_time, at which cases are still followed."
        )
    if not follow_up.is_event[: follow_up.count_ended_by(horizon)].any():
        raise UndefinedStatisticError(
            f"No event is observed by horizon={horizon}. Choose a later horizon, and "
            "check that event_observed is 1 for an event."
        )
    return horizon
