"""Convert containers and scalars of other libraries to NumPy, without importing them."""

from contextlib import suppress
from typing import Any

import numpy as np

from rocauc._core.threshold_counts import MAX_EXACT_INTEGER
from rocauc._types import Array

BUILTIN_SCALAR_TYPES = frozenset({bool, int, float, str, bytes, type(None)})


def convert_to_array(values: Any) -> Array:
    """Return `values` as an array in which a missing value is None or NaN.

    Distinct values stay distinct. Raises ValueError if the rows differ in length.
    """
    if isinstance(values, list | tuple) and len(values) > 0:
        return _convert_sequence(values)
    if hasattr(values, "requires_grad"):  # a PyTorch tensor
        values = values.detach().cpu()
        if values.is_floating_point() and values.element_size() < 4:
            values = values.float()  # NumPy has no bfloat16
        return np.asarray(values)
    if hasattr(values, "combine_chunks") and getattr(values, "null_count", None):
        # PyArrow's own conversion of a dictionary column replaces nulls with a category.
        return _convert_sequence(values.to_pylist())
    if _has_polars_int128(values):  # Polars cannot convert these
        rows = values.rows() if hasattr(values, "rows") else values.to_list()
        return np.array(rows, dtype=object)
    if hasattr(values, "itercolumns") and any(c.null_count for c in values.columns):
        columns = [convert_to_array(c).astype(object) for c in values.itercolumns()]
        return np.column_stack(columns)  # an Arrow table, with the same defect
    array = np.asarray(values)
    if array.dtype.kind == "V" and np.can_cast(array.dtype, np.float32):
        return array.astype(np.float32)  # JAX's and TensorFlow's bfloat16
    return array


def convert_to_scalar(value: Any) -> Any:
    """Unwrap a one-element array or tensor, or an Arrow scalar; return others as is.

    A tensor hashes by identity, so two equal ids would otherwise be two groups.
    """
    if type(value) in BUILTIN_SCALAR_TYPES or isinstance(value, np.generic):
        return value
    if type(value) is tuple:
        return tuple(map(convert_to_scalar, value))
    if hasattr(value, "as_py"):
        return value.as_py()
    if hasattr(value, "__array__"):
        array = convert_to_array(value)
        return array.flat[0] if array.size == 1 else array
    return value


def is_wrapper_type(value_type: type) -> bool:
    """Return whether `convert_to_scalar` can change a value of `value_type`."""
    if issubclass(value_type, np.generic):
        return False
    return hasattr(value_type, "__array__") or hasattr(value_type, "as_py")


def get_ordered_categories(values: Any) -> Array | None:
    """Return the categories of an ordered pandas, Polars or Arrow column, or None."""
    dtype: Any = getattr(values, "dtype", None)
    if type(dtype).__name__ == "Enum" or getattr(dtype, "ordered", False):
        return convert_to_array(dtype.categories)
    if getattr(getattr(values, "type", None), "ordered", False):
        if hasattr(values, "combine_chunks"):
            values = values.combine_chunks()
        return convert_to_array(values.dictionary)
    return None


def _convert_sequence(values: list[Any] | tuple[Any, ...]) -> Array:
    if is_wrapper_type(type(values[0])) and not isinstance(values[0], np.ndarray):
        values = [
            value.as_py() if hasattr(value, "as_py") else convert_to_array(value)[()]
            for value in values
        ]
    if isinstance(values[0], str):
        return np.array(values, dtype=object)
    if type(values[0]) is int:
        with suppress(TypeError, ValueError):  # `bytes` reads small integers fastest
            return np.frombuffer(bytes(values), dtype=np.uint8)
    array = np.asarray(values)
    # NumPy reads [nan, "a"] as two strings, and rounds [0.5, 2**53 + 1].
    kind = array.dtype.kind if array.size else ""
    if kind in ("U", "S") or (
        kind == "f" and float(abs(array).max()) >= MAX_EXACT_INTEGER
    ):
        return np.array(values, dtype=object)
    return array


def _has_polars_int128(values: Any) -> bool:
    if not type(values).__module__.startswith("polars"):
        return False
    dtypes = getattr(values, "dtypes", None) or [getattr(values, "dtype", None)]
    return any(str(dtype).endswith("Int128") for dtype in dtypes)
