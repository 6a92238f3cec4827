"""Short float32 vectors for numba kernels.

numba's own vectoriser gives up on loops as short as ours, and needs `fastmath` for sums, which
lets it reorder them. A vector here is a few of LLVM's portable 8-lane registers: LLVM maps them
to AVX, SSE or NEON, and every sum runs in the order written.

Operators work lane by lane, and a plain number on either side stands for a vector full of it.
A `lanes` argument is a constant multiple of 8, or a vector to match. Nothing checks bounds.

An `@_operation` runs while a kernel is being compiled. It is given the types of its arguments,
and returns its signature and a function that emits its LLVM code. Kernels call it without the
first argument, `typing_context`.
"""

import operator
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from perceptlab.base.compiled.layout import LANES

_INT = ir.IntType(32)
_FLOAT = ir.FloatType()
_REGISTER = ir.VectorType(_FLOAT, LANES)
_INTEGER_REGISTER = ir.VectorType(_INT, LANES)
_MANTISSA_BITS = 23  # The exponent of a float32 lies above these.

# Takes LLVM's builder and a register for each operand, and gives the register of the result.
_EmitLanewise = Callable[..., ir.Value]


class Vector(types.Type):  # type: ignore[misc]
    """numba's type for a vector of so many lanes."""

    def __init__(self, lanes: int) -> None:
        self.register_count = lanes // LANES
        super().__init__(f"Vector{lanes}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    """Tells numba that a vector is held as an array of registers."""

    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.ArrayType(_REGISTER, vector.register_count))


class _Call:
    """One use of an operation in a kernel, while its LLVM code is being written."""

    def __init__(self, context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        self.context = context
        self.builder = builder
        self.arguments = arguments
        self.argument_types = signature.args
        self.result_type = signature.return_type

    def number(self, position: int, number_type: types.Type) -> ir.Value:
        """The argument at this position, cast to a type of number."""
        return self.context.cast(
            self.builder, self.arguments[position], self.argument_types[position], number_type
        )

    def registers(self, position: int) -> list[ir.Value]:
        """The argument at this position as registers. A number fills as many as the result has."""
        argument_type = self.argument_types[position]
        if isinstance(argument_type, Vector):
            vector = self.arguments[position]
            count = argument_type.register_count
            return [self.builder.extract_value(vector, i) for i in range(count)]
        number = self.number(position, types.float32)
        in_first_lane = self.builder.insert_element(ir.Constant(_REGISTER, None), number, _INT(0))
        in_every_lane = self.shuffle(in_first_lane, in_first_lane, [0] * LANES)
        return [in_every_lane] * self.result_type.register_count

    def vector(self, registers: list[ir.Value]) -> ir.Value:
        return cgutils.pack_array(self.builder, registers)

    def shuffle(self, first: ir.Value, second: ir.Value, lanes: Iterable[int]) -> ir.Value:
        """A register of the listed lanes, which are numbered through `first` and then `second`."""
        picks = list(lanes)
        mask = ir.VectorType(_INT, len(picks))(picks)
        return self.builder.shuffle_vector(first, second, mask)

    def addresses(
        self, count: int, item_type: ir.Type = _REGISTER, rows_down: int = 0
    ) -> list[ir.Value]:
        """Pointers to `count` items in a row, from the arguments (array, row, column)."""
        array_type = self.argument_types[0]
        if (array_type.dtype, array_type.ndim, array_type.layout) != (types.float32, 2, "C"):
            raise TypeError(f"Vectors need a C-ordered float32 matrix, not {array_type}.")
        array = self.context.make_array(array_type)(self.context, self.builder, self.arguments[0])
        row = self.number(1, types.intp)
        column = self.number(2, types.intp)
        row = self.builder.add(row, row.type(rows_down))
        start = cgutils.get_item_pointer(
            self.context, self.builder, array_type, array, [row, column]
        )
        start = self.builder.bitcast(start, item_type.as_pointer())
        return [self.builder.gep(start, [_INT(i)]) for i in range(count)]


def _code_generator(emit: Callable[[_Call], Any]) -> Callable[..., Any]:
    """`emit`, in the form that numba calls."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        return emit(_Call(context, builder, signature, arguments))

    return generate


def _first_vector(*argument_types: types.Type) -> Vector | None:
    for argument_type in argument_types:
        if isinstance(argument_type, Vector):
            return argument_type
    return None


def _lanewise(function: Any, arity: int, emit_register: _EmitLanewise) -> Any:
    """Teach numba `function` for any mix of vectors and numbers with a vector among them."""

    def emit(call: _Call) -> ir.Value:
        operands = [call.registers(position) for position in range(arity)]
        results = [
            emit_register(call.builder, *registers) for registers in zip(*operands, strict=True)
        ]
        return call.vector(results)

    # numba reads the signature of the function that gives the result's type.
    result_type_by_arity = {
        2: lambda a, b: _first_vector(a, b),
        3: lambda a, b, c: _first_vector(a, b, c),
    }
    type_callable(function)(lambda typing_context: result_type_by_arity[arity])
    for argument_types in product([Vector, types.Number], repeat=arity):
        if Vector in argument_types:
            lower_builtin(function, *argument_types)(_code_generator(emit))
    return function


def _emit_fma(builder: ir.IRBuilder, a: ir.Value, b: ir.Value, c: ir.Value) -> ir.Value:
    function_type = ir.FunctionType(_REGISTER, [_REGISTER] * 3)
    name = f"llvm.fmuladd.v{LANES}f32"
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, [a, b, c])


def _emit_larger(builder: ir.IRBuilder, a: ir.Value, b: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _emit_smaller(builder: ir.IRBuilder, a: ir.Value, b: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


def _emit_scale(builder: ir.IRBuilder, value: ir.Value, exponent: ir.Value) -> ir.Value:
    exponent_bits = builder.bitcast(exponent, _INTEGER_REGISTER)
    shifted = builder.shl(exponent_bits, _INTEGER_REGISTER(_MANTISSA_BITS))
    value_bits = builder.bitcast(value, _INTEGER_REGISTER)
    return builder.bitcast(builder.add(value_bits, shifted), _REGISTER)


_lanewise(operator.add, 2, ir.IRBuilder.fadd)
_lanewise(operator.sub, 2, ir.IRBuilder.fsub)
_lanewise(operator.mul, 2, ir.IRBuilder.fmul)
_lanewise(operator.truediv, 2, ir.IRBuilder.fdiv)
# The lambdas only give numba something to call. fma is a * b + c.
fma = _lanewise(lambda a, b, c: None, 3, _emit_fma)
# With a NaN on either side, these two give their second argument.
larger = _lanewise(lambda a, b: None, 2, _emit_larger)
smaller = _lanewise(lambda a, b: None, 2, _emit_smaller)
# value * 2**n, where n is the whole number in the lowest bits of the second argument.
scale_by_low_bits = _lanewise(lambda value, exponent: None, 2, _emit_scale)

_operation: Callable[[Callable[..., Any]], Any] = intrinsic(prefer_literal=True)


def _vector_type(lanes: Any) -> Any:
    """The type that a `lanes` argument asks for."""
    return lanes if isinstance(lanes, Vector) else Vector(lanes.literal_value)


@_operation
def fill(typing_context: Any, number: Any, lanes: Any) -> Any:
    """A vector with `number` in every lane."""

    def emit(call: _Call) -> ir.Value:
        return call.vector(call.registers(0))

    return _vector_type(lanes)(number, lanes), _code_generator(emit)


@_operation
def load(typing_context: Any, array: Any, row: Any, column: Any, lanes: Any) -> Any:
    """array[row, column : column + lanes]"""

    def emit(call: _Call) -> ir.Value:
        addresses = call.addresses(call.result_type.register_count)
        return call.vector([call.builder.load(address, align=4) for address in addresses])

    return _vector_type(lanes)(array, row, column, lanes), _code_generator(emit)


@_operation
def scalar(typing_context: Any, array: Any, row: Any, column: Any) -> Any:
    """array[row, column], without numba's test for negative indices."""

    def emit(call: _Call) -> ir.Value:
        address = call.addresses(1, _FLOAT)[0]
        return call.builder.load(address)

    return types.float32(array, row, column), _code_generator(emit)


@_operation
def store(typing_context: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    """array[row, column : column + lanes] = vector"""

    def emit(call: _Call) -> None:
        registers = call.registers(3)
        addresses = call.addresses(len(registers))
        for register, address in zip(registers, addresses, strict=True):
            call.builder.store(register, address, align=4)

    return types.void(array, row, column, vector), _code_generator(emit)


@_operation
def add_products(typing_context: Any, a: Any, b: Any, sums: Any) -> Any:
    """`sums` + a * b, where a and b may be wider and fold onto the 8 lanes of `sums`."""

    def emit(call: _Call) -> ir.Value:
        (result,) = call.registers(2)
        for left, right in zip(call.registers(0), call.registers(1), strict=True):
            result = _emit_fma(call.builder, left, right, result)
        return call.vector([result])

    return sums(a, b, sums), _code_generator(emit)


@_operation
def totals(typing_context: Any, square: Any) -> Any:
    """The sum of each run of 8 lanes in a vector of 64: far cheaper than 8 calls of `total`."""
    # Each round adds these lanes of two registers to those, and so halves the number of registers.
    neighbours = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
    halves = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]

    def emit(call: _Call) -> ir.Value:
        rows = call.registers(0)
        for left_lanes, right_lanes in (neighbours, neighbours, halves):
            sums = []
            for upper, lower in zip(rows[::2], rows[1::2], strict=True):
                left = call.shuffle(upper, lower, left_lanes)
                right = call.shuffle(upper, lower, right_lanes)
                sums.append(call.builder.fadd(left, right))
            rows = sums
        return call.vector(rows)

    return Vector(LANES)(square), _code_generator(emit)


@_operation
def store_transposed(typing_context: Any, array: Any, row: Any, column: Any, square: Any) -> Any:
    """Store a vector of 64 as an 8 x 8 block, with each run of 8 lanes going down a column."""
    # Each round swaps runs of 1, 2 or 4 lanes between the rows that lie as far apart.
    upper_lanes_by_gap = {
        1: [0, 8, 2, 10, 4, 12, 6, 14],
        2: [0, 1, 8, 9, 4, 5, 12, 13],
        4: [0, 1, 2, 3, 8, 9, 10, 11],
    }

    def emit(call: _Call) -> None:
        rows = call.registers(3)
        for gap, upper_lanes in upper_lanes_by_gap.items():
            lower_lanes = [lane + gap for lane in upper_lanes]
            upper_rows = [i for i in range(LANES) if not i & gap]
            for i in upper_rows:
                upper = rows[i]
                lower = rows[i + gap]
                rows[i] = call.shuffle(upper, lower, upper_lanes)
                rows[i + gap] = call.shuffle(upper, lower, lower_lanes)
        for i, register in enumerate(rows):
            address = call.addresses(1, rows_down=i)[0]
            call.builder.store(register, address, align=4)

    return types.void(array, row, column, square), _code_generator(emit)


def _reduction(combine: _EmitLanewise) -> Any:
    """An operation that combines all the lanes of a vector into one number."""

    def emit(call: _Call) -> ir.Value:
        registers = call.registers(0)
        combined = registers[0]
        for register in registers[1:]:
            combined = combine(call.builder, combined, register)
        while combined.type.count > 1:
            half = combined.type.count // 2
            left = call.shuffle(combined, combined, range(half))
            right = call.shuffle(combined, combined, range(half, 2 * half))
            combined = combine(call.builder, left, right)
        return call.builder.extract_element(combined, _INT(0))

    def reduce_lanes(typing_context: Any, vector: Any) -> Any:
        return types.float32(vector), _code_generator(emit)

    return _operation(reduce_lanes)


total = _reduction(ir.IRBuilder.fadd)
largest = _reduction(_emit_larger)
