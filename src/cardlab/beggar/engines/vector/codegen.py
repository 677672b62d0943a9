"""A vector type for Numba, its operators, and the means to define other operations on it.

Left to itself, Numba widens bytes to 64 bits and LLVM may or may not vectorise the result. These
values are LLVM vectors from the start, and LLVM maps them onto whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from cardlab.beggar.engines.vector.processor import WIDTH

I32 = ir.IntType(32)


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, count: int = WIDTH) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Lanes({count} x {bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


def _model(manager: Any, kind: LanesType) -> Any:
    return models.PrimitiveModel(manager, kind, kind.llvm)


register_model(LanesType)(_model)
BYTES, WORDS, QUADS = LanesType(8), LanesType(16), LanesType(64, WIDTH // 4)


def shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(I32, len(order)), order))


def resized(builder: Any, number: Any, to: Any) -> Any:
    if to.width == number.type.width:
        return number
    return builder.zext(number, to) if to.width > number.type.width else builder.trunc(number, to)


def as_vector(builder: Any, value: Any, vector: Any) -> Any:
    """A vector as it is, or a number in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    single = builder.insert_element(vector(None), resized(builder, value, vector.element), I32(0))
    return shuffled(builder, single, single, [0] * vector.count)


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call one of LLVM's own functions."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def primitive(result: Any = None) -> Callable[[Callable[..., Any]], Any]:
    """Make a function for kernels from one that emits LLVM code for (builder, *arguments).

    An array arrives as a pointer to its data. By default the result is like the first argument:
    the same vector type, or for an array a vector of its elements.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(
                    signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True
                )
            ]
            return emit(builder, *arguments)

        def typer(context: Any, *kinds: Any) -> Any:
            kinds = tuple(map(types.unliteral, kinds))
            returned = result or kinds[0]
            if isinstance(returned, types.Array):
                returned = LanesType(returned.dtype.bitwidth)
            return returned(types.StarArgTuple.from_types(kinds)), generate

        return intrinsic(typer)

    return define


def _define_operator(operation: Any, emit: Callable[..., Any]) -> None:
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, operands: Any, _: Any) -> Any:
            kinds = {kind for kind in operands if not isinstance(kind, types.Integer)}
            if len(kinds) == 1 and isinstance(kind := kinds.pop(), LanesType):
                return kind(*map(types.unliteral, operands))
            return None

    def lower(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        vector = signature.return_type.llvm
        return emit(builder, *(as_vector(builder, operand, vector) for operand in operands))

    infer_global(operation)(Typing)
    lower_builtin(operation, LanesType)(lower)
    lower_builtin(operation, LanesType, LanesType)(lower)
    lower_builtin(operation, LanesType, types.Integer)(lower)
    lower_builtin(operation, types.Integer, LanesType)(lower)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(sign, a, b), a.type)


for _name, _emit in {
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "mul": ir.IRBuilder.mul,
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,
}.items():
    _define_operator(getattr(operator, f"__{_name}__"), _emit)
    _define_operator(getattr(operator, f"__i{_name}__"), _emit)
_define_operator(operator.invert, ir.IRBuilder.not_)
_define_operator(operator.eq, _comparison("=="))
_define_operator(operator.lt, _comparison("<"))
_define_operator(operator.gt, _comparison(">"))
