"""Short float32 vectors for numba kernels.

numba's own vectoriser gives up on loops as short as ours, and needs `fastmath` for sums, which
lets it reorder them. A vector here is a few of LLVM's portable 8-lane registers: LLVM maps them
to AVX, SSE or NEON, and every sum runs in the order written.

Operators work lane by lane, and a plain number on either side stands for a vector full of it.
A `lanes` argument is a constant multiple of 8, or a vector to match. Nothing checks bounds.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from perceptlab.base.compiled.layout import LANES

_INT, _FLOAT = ir.IntType(32), ir.FloatType()
_REGISTER = ir.VectorType(_FLOAT, LANES)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.registers = lanes // LANES
        super().__init__(f"Vector{lanes}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.ArrayType(_REGISTER, vector.registers))


class _Call:
    """One use of an operation in a kernel, while its LLVM code is being written."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.values = context, builder, values
        self.kinds, self.result = signature.args, signature.return_type

    def number(self, argument: int, kind: Any) -> Any:
        return self.context.cast(self.builder, self.values[argument], self.kinds[argument], kind)

    def registers(self, argument: int) -> list[Any]:
        kind, value = self.kinds[argument], self.values[argument]
        if isinstance(kind, Vector):
            return [self.builder.extract_value(value, i) for i in range(kind.registers)]
        number = self.number(argument, types.float32)
        first = self.builder.insert_element(ir.Constant(_REGISTER, None), number, _INT(0))
        return [self.shuffle(first, first, [0] * LANES)] * self.result.registers

    def vector(self, registers: Iterable[Any]) -> Any:
        return cgutils.pack_array(self.builder, list(registers))

    def shuffle(self, a: Any, b: Any, lanes: Iterable[int]) -> Any:
        picks = list(lanes)
        return self.builder.shuffle_vector(a, b, ir.VectorType(_INT, len(picks))(picks))

    def addresses(self, count: int, held: Any = _REGISTER, down: int = 0) -> list[Any]:
        """Pointers to `count` things in a row, from the arguments (array, row, column)."""
        kind = self.kinds[0]
        if (kind.dtype, kind.ndim, kind.layout) != (types.float32, 2, "C"):
            raise TypeError(f"Vectors need a C-ordered float32 matrix, not {kind}.")
        array = self.context.make_array(kind)(self.context, self.builder, self.values[0])
        place = [self.number(argument, types.intp) for argument in (1, 2)]
        place[0] = self.builder.add(place[0], place[0].type(down))
        first = cgutils.get_item_pointer(self.context, self.builder, kind, array, place)
        first = self.builder.bitcast(first, held.as_pointer())
        return [self.builder.gep(first, [_INT(i)]) for i in range(count)]


def _lowered(emit: Callable[[_Call], Any]) -> Callable[..., Any]:
    return lambda *arguments: emit(_Call(*arguments))


def _lanewise(function: Any, arity: int, emit: Callable[..., Any]) -> Any:
    """Teach numba `function` for any mix of vectors and numbers with a vector among them."""

    def result(*kinds: Any) -> Vector | None:
        return next((kind for kind in kinds if isinstance(kind, Vector)), None)

    def lower(call: _Call) -> Any:
        operands = zip(*map(call.registers, range(arity)), strict=True)
        return call.vector(emit(call.builder, *registers) for registers in operands)

    typers = {2: lambda a, b: result(a, b), 3: lambda a, b, c: result(a, b, c)}
    type_callable(function)(lambda _: typers[arity])
    for mix in range(1, 2**arity):
        kinds = [Vector if mix >> place & 1 else types.Number for place in range(arity)]
        lower_builtin(function, *kinds)(_lowered(lower))
    return function


def _emit_fma(builder: Any, a: Any, b: Any, c: Any) -> Any:
    kind, name = ir.FunctionType(_REGISTER, [_REGISTER] * 3), f"llvm.fmuladd.v{LANES}f32"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [a, b, c])


def _emit_choice(comparison: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(comparison, a, b), a, b)


def _emit_scale(builder: Any, value: Any, exponent: Any) -> Any:
    whole = ir.VectorType(_INT, LANES)
    shifted = builder.shl(builder.bitcast(exponent, whole), whole(23))
    return builder.bitcast(builder.add(builder.bitcast(value, whole), shifted), _REGISTER)


_lanewise(operator.add, 2, ir.IRBuilder.fadd)
_lanewise(operator.sub, 2, ir.IRBuilder.fsub)
_lanewise(operator.mul, 2, ir.IRBuilder.fmul)
_lanewise(operator.truediv, 2, ir.IRBuilder.fdiv)
# The lambdas only give numba something to call. fma is a * b + c.
fma = _lanewise(lambda a, b, c: None, 3, _emit_fma)
# With a NaN on either side, these two give their second argument.
larger = _lanewise(lambda a, b: None, 2, _emit_choice(">"))
smaller = _lanewise(lambda a, b: None, 2, _emit_choice("<"))
# value * 2**n, where n is the whole number in the lowest bits of the second argument.
scale_by_low_bits = _lanewise(lambda value, exponent: None, 2, _emit_scale)

_operation: Callable[[Callable[..., Any]], Any] = intrinsic(prefer_literal=True)


def _sized(lanes: Any) -> Any:
    return lanes if isinstance(lanes, Vector) else Vector(lanes.literal_value)


@_operation
def fill(typing: Any, number: Any, lanes: Any) -> Any:
    return _sized(lanes)(number, lanes), _lowered(lambda call: call.vector(call.registers(0)))


@_operation
def load(typing: Any, array: Any, row: Any, column: Any, lanes: Any) -> Any:
    """array[row, column : column + lanes]"""

    def emit(call: _Call) -> Any:
        addresses = call.addresses(call.result.registers)
        return call.vector(call.builder.load(address, align=4) for address in addresses)

    return _sized(lanes)(array, row, column, lanes), _lowered(emit)


@_operation
def scalar(typing: Any, array: Any, row: Any, column: Any) -> Any:
    """array[row, column], without numba's test for negative indices."""

    def emit(call: _Call) -> Any:
        return call.builder.load(call.addresses(1, _FLOAT)[0])

    return types.float32(array, row, column), _lowered(emit)


@_operation
def store(typing: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(call: _Call) -> None:
        for pair in zip(call.registers(3), call.addresses(vector.registers), strict=True):
            call.builder.store(*pair, align=4)

    return types.void(array, row, column, vector), _lowered(emit)


@_operation
def add_products(typing: Any, a: Any, b: Any, sums: Any) -> Any:
    """`sums` + a * b, where a and b may be wider and fold onto the 8 lanes of `sums`."""

    def emit(call: _Call) -> Any:
        (result,) = call.registers(2)
        for pair in zip(call.registers(0), call.registers(1), strict=True):
            result = _emit_fma(call.builder, pair[0], pair[1], result)
        return call.vector([result])

    return sums(a, b, sums), _lowered(emit)


@_operation
def totals(typing: Any, square: Any) -> Any:
    """The sum of each run of 8 lanes in a vector of 64: far cheaper than 8 calls of `total`."""
    neighbours = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
    halves = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]

    def emit(call: _Call) -> Any:
        rows = call.registers(0)
        for picks in (neighbours, neighbours, halves):
            pairs = zip(rows[::2], rows[1::2], strict=True)
            rows = [call.builder.fadd(*(call.shuffle(a, b, p) for p in picks)) for a, b in pairs]
        return call.vector(rows)

    return Vector(LANES)(square), _lowered(emit)


@_operation
def store_transposed(typing: Any, array: Any, row: Any, column: Any, square: Any) -> Any:
    """Store a vector of 64 as an 8 x 8 block, with each run of 8 lanes going down a column."""
    rounds = (
        (1, [0, 8, 2, 10, 4, 12, 6, 14]),
        (2, [0, 1, 8, 9, 4, 5, 12, 13]),
        (4, [0, 1, 2, 3, 8, 9, 10, 11]),
    )

    def emit(call: _Call) -> None:
        rows = call.registers(3)
        for gap, picks in rounds:
            for i in (i for i in range(LANES) if not i & gap):
                pair = rows[i], rows[i + gap]
                rows[i], rows[i + gap] = (
                    call.shuffle(*pair, (p + s for p in picks)) for s in (0, gap)
                )
        for down, register in enumerate(rows):
            call.builder.store(register, call.addresses(1, down=down)[0], align=4)

    return types.void(array, row, column, square), _lowered(emit)


def _reduction(combine: Callable[..., Any]) -> Any:
    def emit(call: _Call) -> Any:
        rest = reduce(lambda a, b: combine(call.builder, a, b), call.registers(0))
        while half := rest.type.count // 2:
            halves = (call.shuffle(rest, rest, range(at, at + half)) for at in (0, half))
            rest = combine(call.builder, *halves)
        return call.builder.extract_element(rest, _INT(0))

    return _operation(lambda typing, vector: (types.float32(vector), _lowered(emit)))


total = _reduction(ir.IRBuilder.fadd)
largest = _reduction(_emit_choice(">"))
