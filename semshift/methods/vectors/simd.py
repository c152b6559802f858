"""A numba type for 32 float32 values that stay in the processor's vector (SIMD) registers.

The SVD's hot loop adds up many rows of 32 values. Written as a plain loop, the running sum is an
array, which is loaded from memory and stored again for every row. As a value of this type it is not.
That makes the whole SVD 1.7 times as fast as with plain loops, and 2.2 times as fast as with SciPy's
sparse products (benchmarks/routines.py).

Only kernels can call `zeros`, `load`, `store` and `add_scaled`:

    total = simd.zeros()
    for row in rows:
        total = simd.add_scaled(total, simd.load(matrix, row), weights[row])
    simd.store(out, 0, total)

Each is a numba intrinsic: given its arguments' types, it returns its signature and a function that
emits its LLVM instructions. They take C-ordered float32 matrices of WIDTH columns, and check no bounds.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types

WIDTH = 32
_FLOAT_BYTES = 4
_LLVM_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("Float32Vector")


@extending.register_model(_VectorType)
class _VectorModel(extending.models.PrimitiveModel):
    """Tells numba which LLVM type stands for ours."""

    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _LLVM_VECTOR)


def _row_address(context: Any, builder: Any, matrix_type: Any, matrix: Any, row: Any) -> Any:
    if matrix_type.dtype != types.float32 or matrix_type.layout != "C":
        raise TypeError(f"A SIMD row needs a C-ordered float32 array, not {matrix_type}.")
    first_value = context.make_array(matrix_type)(context, builder, matrix).data
    first_row = builder.bitcast(first_value, _LLVM_VECTOR.as_pointer())
    return builder.gep(first_row, [row])


def _zeros(typing_context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return ir.Constant(_LLVM_VECTOR, None)

    return _VECTOR(), emit


def _load(typing_context: Any, matrix_type: Any, row_type: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        matrix, row = arguments
        address = _row_address(context, builder, matrix_type, matrix, row)
        return builder.load(address, align=_FLOAT_BYTES)

    return _VECTOR(matrix_type, types.int64), emit


def _store(typing_context: Any, matrix_type: Any, row_type: Any, vector_type: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        matrix, row, vector = arguments
        address = _row_address(context, builder, matrix_type, matrix, row)
        builder.store(vector, address, align=_FLOAT_BYTES)

    return types.void(matrix_type, types.int64, _VECTOR), emit


def _broadcast(builder: Any, value: Any) -> Any:
    """A vector with `value` in every place: put it in the first, then shuffle that to all."""
    index_type = ir.IntType(32)
    in_first_place = builder.insert_element(ir.Constant(_LLVM_VECTOR, None), value, index_type(0))
    always_the_first = ir.Constant(ir.VectorType(index_type, WIDTH), None)
    return builder.shuffle_vector(in_first_place, in_first_place, always_the_first)


def _add_scaled(typing_context: Any, total_type: Any, vector_type: Any, factor_type: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, vector, factor = arguments
        # "contract" lets the two become one fused multiply-add.
        scaled = builder.fmul(vector, _broadcast(builder, factor), flags=["contract"])
        return builder.fadd(total, scaled, flags=["contract"])

    return _VECTOR(_VECTOR, _VECTOR, types.float32), emit


zeros: Any = extending.intrinsic(_zeros)
load: Any = extending.intrinsic(_load)
"""load(matrix, row) is matrix[row]."""
store: Any = extending.intrinsic(_store)
"""store(matrix, row, vector) sets matrix[row]."""
add_scaled: Any = extending.intrinsic(_add_scaled)
"""add_scaled(total, vector, factor) is total + factor * vector."""
