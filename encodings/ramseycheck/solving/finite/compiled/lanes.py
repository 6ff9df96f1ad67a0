"""Sixteen 16-bit numbers that compiled code works on all at once, as one of LLVM's vectors."""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self, cast

from llvmlite import ir
from numba import int64, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from ramseycheck.solving.compiled.records import Array

WIDTH = 16
_LANE, _INDEX = ir.IntType(16), ir.IntType(32)
_VECTOR = ir.VectorType(_LANE, WIDTH)


class Lanes(Protocol):
    """An integer on the right stands for itself in every lane. A comparison is signed, and gives all bits or none."""

    def __getitem__(self, lane: int) -> int: ...
    def __and__(self, other: Self | int) -> Self: ...
    def __or__(self, other: Self | int) -> Self: ...
    def __xor__(self, other: Self | int) -> Self: ...
    def __add__(self, other: Self | int) -> Self: ...
    def __sub__(self, other: Self | int) -> Self: ...
    def __mul__(self, other: Self | int) -> Self: ...
    def __lshift__(self, other: Self | int) -> Self: ...
    def __rshift__(self, other: Self | int) -> Self: ...
    def __lt__(self, other: Self | int) -> Self: ...
    def __eq__(self, other: Self | int) -> Self: ...  # type: ignore[override]
    def __ne__(self, other: Self | int) -> Self: ...  # type: ignore[override]


class _LanesType(types.Type):
    """numba's type for `Lanes`."""


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), builder.trunc(value, _LANE), _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))


def _define(operation: Callable[..., object], result: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Makes an operator work with lanes on its left."""

    def typed(_context: Any, one: Any, other: Any) -> Any:
        signature = result(one, _LANES if other == _LANES else int64)
        return signature, lambda _, builder, __, values: emit(builder, *values)

    compiled: Any = intrinsic(typed)
    overload(operation)(lambda one, other: (lambda one, other: compiled(one, other)) if one == _LANES else None)


def _lane_by_lane(operation: Callable[..., object], instruction: str) -> None:
    def emit(builder: Any, one: Any, other: Any) -> Any:
        if instruction in ("<", "==", "!="):
            return builder.sext(builder.icmp_signed(instruction, one, _spread(builder, other)), _VECTOR)
        return getattr(builder, instruction)(one, _spread(builder, other))

    _define(operation, _LANES, emit)


for _name in "and_", "or_", "xor", "add", "sub", "mul":
    _lane_by_lane(getattr(operator, _name), _name)
_lane_by_lane(operator.lshift, "shl")
_lane_by_lane(operator.rshift, "lshr")
_lane_by_lane(operator.lt, "<")
_lane_by_lane(operator.eq, "==")
_lane_by_lane(operator.ne, "!=")
_define(operator.getitem, int64, lambda builder, *at: builder.zext(builder.extract_element(*at), cgutils.intp_t))


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [_VECTOR]), f"llvm.{name}.v16i16")
    return builder.call(function, [value])


def _numbers(_context: Any) -> Any:
    return _LANES(), lambda *_: _VECTOR(list(range(WIDTH)))


def _counts(_context: Any, _lanes: Any) -> Any:
    return _LANES(_LANES), lambda _, builder, __, values: _call(builder, "ctpop", _VECTOR, values[0])


def _total(_context: Any, _lanes: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return builder.zext(_call(builder, "vector.reduce.add", _LANE, values[0]), cgutils.intp_t)

    return int64(_LANES), emit


def _permuted(_context: Any, _lanes: Any, _order: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        (lanes, order), result = values, _VECTOR(None)
        for lane in map(_INDEX, range(WIDTH)):
            value = builder.extract_element(lanes, builder.extract_element(order, lane))
            result = builder.insert_element(result, value, lane)
        return result

    return _LANES(_LANES, _LANES), emit


def _store(_context: Any, words: Any, _lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        data = context.make_array(words)(context, builder, values[0]).data
        builder.store(values[1], builder.bitcast(data, _VECTOR.as_pointer()), align=8)

    return types.void(words, _LANES), emit


numbers = cast(Callable[[], Lanes], intrinsic(_numbers))
"""0, 1, ..., 15."""
counts = cast(Callable[[Lanes], Lanes], intrinsic(_counts))
"""The number of bits in each lane."""
total = cast(Callable[[Lanes], int], intrinsic(_total))
"""The sum of the lanes, modulo 2^16."""
permuted = cast(Callable[[Lanes, Lanes], Lanes], intrinsic(_permuted))
"""The first argument's lanes, in the order that the second one lists."""
store = cast(Callable[[Array[int], Lanes], None], intrinsic(_store))
"""Write the lanes into the first four words."""
