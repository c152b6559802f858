"""Thirty-two float32 values that a kernel holds in vector registers.

Left to itself, the compiler keeps a running sum of rows in memory, at five times the cost.
`load` and `store` take a C-ordered float32 array and a flat offset, and check no bounds.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types

from semshift.methods.arrays import Array

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


def aligned(rows: Array) -> Array:
    """Copy a matrix so that each row is whole lanes, padded with zeros, and starts a cache line."""
    shape = len(rows), -(-rows.shape[1] // WIDTH) * WIDTH
    spare = np.zeros(shape[0] * shape[1] + 16, np.float32)
    copy = spare[-spare.ctypes.data % 64 // 4 :][: shape[0] * shape[1]].reshape(shape)
    copy[:, : rows.shape[1]] = rows
    return copy


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Any) -> None:
        super().__init__(manager, lanes, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    if array.dtype != types.float32 or array.layout != "C":
        raise TypeError(f"Lanes need a C-ordered float32 array, not {array}.")
    data = context.make_array(array)(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), _VECTOR.as_pointer())


def _zeros(typing: Any) -> Any:
    return _LANES(), lambda *_: ir.Constant(_VECTOR, None)


def _load(typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return _LANES(array, types.int64), emit


def _store(typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=4)

    return types.void(array, types.int64, _LANES), emit


def _add_scaled(typing: Any, total: Any, lanes: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        single = builder.insert_element(ir.Constant(_VECTOR, None), values[2], ir.IntType(32)(0))
        spread = builder.shuffle_vector(
            single, single, ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        )
        return builder.fadd(
            values[0], builder.fmul(values[1], spread, flags=["contract"]), flags=["contract"]
        )

    return _LANES(_LANES, _LANES, types.float32), emit


zeros: Any = extending.intrinsic(_zeros)
load: Any = extending.intrinsic(_load)
store: Any = extending.intrinsic(_store)
add_scaled: Any = extending.intrinsic(_add_scaled)
"""add_scaled(total, lanes, factor) is total + factor * lanes."""
