"""Vectors of 64 unsigned integers, one lane for each guess of a block.

These are LLVM's portable vectors, so they compile for any processor. Where an operation takes
two, the second may be a plain number, and the result has the width of the first.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import extending

from cowsbulls.treesearch.kernels.machine import I32, I64, call, intrinsic, types
from cowsbulls.treesearch.layout import BLOCK

_numba: Any = extending


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Lanes{bits}")


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), BLOCK)


_numba.register_model(Lanes)(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, _vector(kind.bits))
)


def _fit(builder: Any, value: Any, bits: int) -> Any:
    """A vector or a number as a vector of this width."""
    is_vector = isinstance(value.type, ir.VectorType)
    width = (value.type.element if is_vector else value.type).width
    if width != bits:
        resize = builder.zext if width < bits else builder.trunc
        value = resize(value, _vector(bits) if is_vector else ir.IntType(bits))
    if is_vector:
        return value
    first = builder.insert_element(_vector(bits)(None), value, I32(0))
    return builder.shuffle_vector(first, first, _vector(32)(None))


def _binary(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def binary(typing: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return operation(builder, args[0], _fit(builder, args[1], a.bits))

        return a(a, types.unliteral(b)), emit

    return intrinsic(binary)


def _llvm(name: str) -> Callable[..., Any]:
    def operation(builder: Any, *args: Any) -> Any:
        kind = args[0].type
        return call(builder, f"llvm.{name}.v{BLOCK}i{kind.element.width}", kind, *args)

    return operation


add = _binary(ir.IRBuilder.add)
subtract = _binary(ir.IRBuilder.sub)
multiply = _binary(ir.IRBuilder.mul)
either = _binary(ir.IRBuilder.or_)
both = _binary(ir.IRBuilder.and_)
shift_down = _binary(ir.IRBuilder.lshr)
smaller = _binary(_llvm("umin"))
larger = _binary(_llvm("umax"))
add_capped = _binary(_llvm("uadd.sat"))
excess = _binary(_llvm("usub.sat"))  # a - b, or 0 where that would be negative


@intrinsic
def filled(typing: Any, pointer: Any, value: Any) -> Any:
    """`value`, a number or a vector, in lanes as wide as the items of `pointer`."""
    bits = pointer.dtype.bitwidth

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _fit(builder, args[1], bits)

    return Lanes(bits)(pointer, types.unliteral(value)), emit


def _at(builder: Any, pointer: Any, index: Any, bits: int) -> Any:
    return builder.bitcast(builder.gep(pointer, [index]), _vector(bits).as_pointer())


@intrinsic
def load(typing: Any, pointer: Any, index: Any) -> Any:
    bits = pointer.dtype.bitwidth

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_at(builder, args[0], args[1], bits), align=1, typ=_vector(bits))

    return Lanes(bits)(pointer, types.int64), emit


@intrinsic
def store(typing: Any, pointer: Any, index: Any, value: Any) -> Any:
    bits = pointer.dtype.bitwidth

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(_fit(builder, args[2], bits), _at(builder, args[0], args[1], bits), align=1)
        return context.get_dummy_value()

    return types.none(pointer, types.int64, types.unliteral(value)), emit


@intrinsic
def bits_set(typing: Any, a: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _llvm("ctpop")(builder, args[0])

    return a(a), emit


def _reduction(name: str) -> Any:
    def reduce(typing: Any, a: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            function = f"llvm.vector.reduce.{name}.v{BLOCK}i{a.bits}"
            return builder.zext(call(builder, function, ir.IntType(a.bits), args[0]), I64)

        return types.int64(a), emit

    return intrinsic(reduce)


least = _reduction("umin")
greatest = _reduction("umax")
total = _reduction("add")


def _comparison(sign: str) -> Any:
    def compare(typing: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            truths = builder.icmp_unsigned(sign, args[0], _fit(builder, args[1], a.bits))
            return builder.bitcast(truths, I64)

        return types.int64(a, types.unliteral(b)), emit

    return intrinsic(compare)


# Each gives a number with one bit for each lane where it holds.
where_equal = _comparison("==")
where_below = _comparison("<")


def _halves(builder: Any, a: Any) -> list[Any]:
    places = ir.VectorType(I32, BLOCK // 2)
    starts = (0, BLOCK // 2)
    return [builder.shuffle_vector(a, a, places([*range(i, i + BLOCK // 2)])) for i in starts]


def lookup(table: Sequence[int]) -> Any:
    """A function that maps bytes below 16 through `table`, and bytes from 128 up to zero."""
    entries = [*table, *[0] * (16 - len(table))]

    def look_up(typing: Any, a: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            kind, features = _vector(8), context.codegen().magic_tuple()[2].split(",")
            if "+avx512bw" in features:
                return call(builder, "llvm.x86.avx512.pshuf.b.512", kind, kind(entries * 4), *args)
            if "+avx2" in features:
                half = ir.VectorType(kind.element, BLOCK // 2)
                low, high = (
                    call(builder, "llvm.x86.avx2.pshuf.b", half, half(entries * 2), codes)
                    for codes in _halves(builder, args[0])
                )
                return builder.shuffle_vector(low, high, _vector(32)([*range(BLOCK)]))
            result = kind(None)
            for index, entry in enumerate(entries):
                if entry:
                    hit = builder.icmp_unsigned("==", args[0], kind([index] * BLOCK))
                    share = builder.and_(builder.sext(hit, kind), kind([entry] * BLOCK))
                    result = builder.or_(result, share)
            return result

        return a(a), emit

    return intrinsic(look_up)
