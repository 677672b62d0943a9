"""A vector type for Numba, so that one expression works on many games at once.

Left to itself, Numba widens bytes to 64 bits and LLVM may or may not vectorise the result. These
values are LLVM vectors from the start, and LLVM maps them onto whatever the processor has.

Operators work lane by lane, and a Python integer stands for that value in every lane. Arithmetic
wraps. `<` and `>` are signed, as the hardware's are; `>>`, `lesser` and `greater` are unsigned. A
comparison gives a mask: a lane of ones where it holds and of zeros where it does not.
"""

import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from cardlab.beggar.rows import Bytes
from cardlab.runs.jit import helper

# In annotations, a value of the Numba type below.
Lanes = Any

# Numba's target, which NUMBA_CPU_NAME and NUMBA_CPU_FEATURES can set below the host's.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
WIDTH, INSTRUCTIONS, _BYTE_SHUFFLE = next(
    (
        (width, name, shuffle)
        for feature, width, name, shuffle in [
            ("+avx512bw", 64, "AVX-512", "llvm.x86.avx512.pshuf.b.512"),
            ("+avx2", 32, "AVX2", "llvm.x86.avx2.pshuf.b"),
            ("+ssse3", 16, "SSSE3", "llvm.x86.ssse3.pshuf.b.128"),
        ]
        if feature in _FEATURES
    ),
    (16, "portable vectors", None),
)
# The most bytes that `spread` can hand out at once.
SPREAD = 16

_I32 = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, count: int = WIDTH) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Lanes({count} x {bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.count)


def _model(manager: Any, kind: _LanesType) -> Any:
    return models.PrimitiveModel(manager, kind, kind.llvm)


register_model(_LanesType)(_model)
_BYTES, _WORDS, _QUADS = _LanesType(8), _LanesType(16), _LanesType(64, WIDTH // 4)


def _shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(
        first, second, ir.Constant(ir.VectorType(_I32, len(order)), order)
    )


def _resized(builder: Any, value: Any, to: Any, bits_now: int, bits: int) -> Any:
    if bits == bits_now:
        return value
    return builder.zext(value, to) if bits > bits_now else builder.trunc(value, to)


def _as_vector(builder: Any, value: Any, kind: _LanesType) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    lane = _resized(builder, value, kind.llvm.element, value.type.width, kind.bits)
    single = builder.insert_element(kind.llvm(None), lane, _I32(0))
    return _shuffled(builder, single, single, [0] * kind.count)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


def _define_operator(operation: Any, emit: Callable[..., Any]) -> None:
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, operands: Any, _: Any) -> Any:
            kinds = {kind for kind in operands if not isinstance(kind, types.Integer)}
            if len(kinds) == 1 and isinstance(kind := kinds.pop(), _LanesType):
                return kind(*map(types.unliteral, operands))
            return None

    def lower(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        kind = signature.return_type
        return emit(builder, *(_as_vector(builder, operand, kind) for operand in operands))

    infer_global(operation)(Typing)
    lower_builtin(operation, _LanesType)(lower)
    lower_builtin(operation, _LanesType, _LanesType)(lower)
    lower_builtin(operation, _LanesType, types.Integer)(lower)
    lower_builtin(operation, types.Integer, _LanesType)(lower)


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


def _primitive(result: Any = None) -> Callable[[Callable[..., Any]], Any]:
    """Make a function for kernels from one that emits LLVM code for (builder, *arguments).

    An array arrives as a pointer to its data. By default the result has the first argument's type.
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
            return (result or kinds[0])(types.StarArgTuple.from_types(kinds)), generate

        return intrinsic(typer)

    return define


def _pointer(builder: Any, data: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


def _row(builder: Any, data: Any, row: Any, vector: Any) -> Any:
    return _pointer(builder, data, builder.mul(row, row.type(WIDTH)), vector)


@_primitive(_BYTES)
def load(builder: Any, table: Any, row: Any) -> Any:
    """A table is a flat array of bytes, `WIDTH` to a row."""
    return builder.load(_row(builder, table, row, _BYTES.llvm), align=1)


@_primitive(_WORDS)
def load_words(builder: Any, table: Any, row: Any) -> Any:
    """From a table of 16-bit numbers."""
    return builder.load(_row(builder, table, row, _WORDS.llvm), align=2)


@_primitive(types.none)
def store(builder: Any, table: Any, row: Any, value: Any) -> Any:
    builder.store(value, _row(builder, table, row, value.type), align=1)
    return cgutils.voidptr_t(None)  # Numba's None


@intrinsic  # type: ignore[untyped-decorator]
def align_stack(context: Any) -> Any:
    """Call this in a kernel that has more vectors than registers.

    LLVM spills them to a stack that is aligned only to 16 bytes, so by chance half of the spills
    may straddle cache lines. One aligned local makes it align the whole frame.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        local = cgutils.alloca_once(builder, ir.IntType(8))
        local.align = 64
        builder.asm(ir.FunctionType(ir.VoidType(), [local.type]), "", "r", [local], True)
        return context.get_dummy_value()

    return types.none(), generate


@_primitive(_BYTES)
def every(builder: Any, number: Any) -> Any:
    """Bytes that all hold `number`."""
    return _as_vector(builder, number, _BYTES)


@_primitive(_QUADS)
def counting_from(builder: Any, first: Any) -> Any:
    """64-bit numbers, one for each four lanes."""
    return builder.add(_as_vector(builder, first, _QUADS), _QUADS.llvm(list(range(_QUADS.count))))


@_primitive(_WORDS)
def quarters(builder: Any, quads: Any) -> Any:
    """Each 64-bit number as four lanes of 16 bits, lowest first."""
    words = builder.bitcast(quads, _WORDS.llvm)
    flip = 0 if sys.byteorder == "little" else 3
    return _shuffled(builder, words, words, [lane ^ flip for lane in range(WIDTH)])


@_primitive(_WORDS)
def widened(builder: Any, value: Any) -> Any:
    return builder.zext(value, _WORDS.llvm)


@_primitive(_BYTES)
def narrowed(builder: Any, words: Any) -> Any:
    return builder.trunc(words, _BYTES.llvm)


@_primitive()
def average(builder: Any, a: Any, b: Any) -> Any:
    """(a + b + 1) // 2 for bytes, without overflow."""
    one = _WORDS.llvm([1] * WIDTH)
    total = builder.add(builder.add(builder.zext(a, one.type), builder.zext(b, one.type)), one)
    return builder.trunc(builder.lshr(total, one), a.type)


def _bytewise(name: str) -> Any:
    return _primitive()(
        lambda builder, a, b: _call(builder, f"llvm.{name}.v{WIDTH}i8", a.type, a, b)
    )


lesser, greater, capped_sum = _bytewise("umin"), _bytewise("umax"), _bytewise("uadd.sat")


@_primitive(types.uint64)
def bits_of(builder: Any, mask: Any) -> Any:
    """A number whose bit i says whether the mask holds in lane i."""
    flags = builder.icmp_signed("<", mask, mask.type(None))
    if sys.byteorder == "big":
        flags = _shuffled(builder, flags, flags, list(reversed(range(WIDTH))))
    return _resized(builder, builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64), WIDTH, 64)


@_primitive(types.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


@_primitive()
def running_total(builder: Any, value: Any) -> Any:
    """The sum of each lane and those before it."""
    for doubling in range(WIDTH.bit_length() - 1):
        earlier = [WIDTH + lane - 2**doubling for lane in range(WIDTH)]
        value = builder.add(value, _shuffled(builder, value.type(None), value, earlier))
    return value


@_primitive(_BYTES)
def spread(builder: Any, array: Any, start: Any, offsets: Any) -> Any:
    """`array[start + offset]` for each lane's offset below `SPREAD`, and 0 for a negative one."""
    block = ir.VectorType(ir.IntType(8), SPREAD)
    source = builder.load(_pointer(builder, array, start, block), align=1)
    if _BYTE_SHUFFLE:
        repeated = _shuffled(builder, source, source, [lane % SPREAD for lane in range(WIDTH)])
        return _call(builder, _BYTE_SHUFFLE, _BYTES.llvm, repeated, offsets)
    result = zeros = _BYTES.llvm(None)
    in_range = builder.and_(offsets, _BYTES.llvm([SPREAD - 1] * WIDTH))
    for lane in map(_I32, range(WIDTH)):
        byte = builder.extract_element(source, builder.extract_element(in_range, lane))
        result = builder.insert_element(result, byte, lane)
    return builder.select(builder.icmp_signed("<", offsets, zeros), zeros, result)


@helper
def where(mask: Lanes, chosen: Lanes, otherwise: Lanes) -> Lanes:
    return otherwise ^ ((chosen ^ otherwise) & mask)


def new_table(rows: int) -> Bytes:
    """Zeros that start on a cache line, so that no row straddles two."""
    memory = np.zeros(rows * WIDTH + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: rows * WIDTH]
