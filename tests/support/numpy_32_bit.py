"""Simulate numpy on a platform whose default integer and `intp` have 32 bits."""

import sys

import numpy as np

INDEX_FUNCTIONS = {"argsort", "flatnonzero", "lexsort", "nonzero", "searchsorted"}
# The position of the argument that numpy casts to `intp` by the "safe" rule.
INDEX_ARGUMENTS = {"bincount": 0, "repeat": 1, "take": 1}


def has_int64(value):
    """Return whether `value` is or contains an int64 array, that dtype, or a large integer."""
    if isinstance(value, list | tuple):
        return any(map(has_int64, value))
    if isinstance(value, int):
        return abs(value) >= 1 << 31
    return value is np.int64 or isinstance(value, np.ndarray) and value.dtype == np.int64


def convert_result(result, keep_int64):
    """Return the arrays in `result` as `Array32`, with int64 narrowed unless `keep_int64`."""
    if type(result) in (tuple, list):
        return type(result)(convert_result(x, keep_int64) for x in result)
    if not isinstance(result, np.ndarray):
        return result
    should_narrow = result.dtype == np.int64 and not keep_int64
    return (result.astype(np.int32) if should_narrow else result).view(Array32)


def wrap_function(name, function):
    """Return the numpy `function` called `name`, with the dtypes of a 32-bit platform."""

    def call_wrapped(*arguments, **options):
        if name in INDEX_ARGUMENTS:
            indexes = arguments[INDEX_ARGUMENTS[name]]
            if isinstance(indexes, np.ndarray) and not np.can_cast(indexes.dtype, np.int32):
                raise TypeError(f"{name} cannot safely cast {indexes.dtype} to a 32-bit intp")
        keep_int64 = name not in INDEX_FUNCTIONS and has_int64([*arguments, *options.values()])
        plain_arguments = [np.asarray(x) if isinstance(x, Array32) else x for x in arguments]
        result = function(*plain_arguments, **options)
        if name == "unique" and isinstance(result, tuple):
            return convert_result(result[0], keep_int64), *convert_result(result[1:], False)
        return convert_result(result, keep_int64)

    return call_wrapped


class Array32(np.ndarray):
    """An array whose methods return and accept 32-bit indexes."""

    def __array_wrap__(self, array, context=None, return_scalar=False):
        return array[()] if return_scalar else array.view(Array32)


for method in ("argsort", "cumsum", "nonzero", "repeat", "searchsorted", "sum", "take"):
    setattr(Array32, method, wrap_function(method, getattr(np.ndarray, method)))


class Numpy32:
    """The numpy module, with functions wrapped by `wrap_function`."""

    intp = int_ = np.int32

    def __getattr__(self, name):
        value = getattr(np, name)
        is_function = callable(value) and not isinstance(value, type | np.ufunc)
        return wrap_function(name, value) if is_function else value


def simulate_32_bit_numpy(monkeypatch):
    """Replace `np` and the array constants in every imported module of the package."""
    for name, module in list(sys.modules.items()):
        if name.startswith("touretzky.") and vars(module).get("np") is np:
            monkeypatch.setattr(module, "np", Numpy32())
            for attribute, value in list(vars(module).items()):
                if isinstance(value, np.ndarray) and value.dtype == np.int64:
                    converted = convert_result(value, has_int64(value.tolist()))
                    monkeypatch.setattr(module, attribute, converted)
