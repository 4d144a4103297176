"""What numba lacks: raw pointers, shared words and bit counts.

Kernels pass one another plain integers, addresses included. An array argument would cost seven
registers and two atomic counts on every call.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba import extending

from cowsbulls.treesearch.jit import OPTIONS, kernel

Function = TypeVar("Function", bound=Callable[..., Any])

types: Any = numba.types
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic
I32, I64 = ir.IntType(32), ir.IntType(64)


def native(function: Function) -> Function:
    """A kernel from 64-bit integers to one, which allocates nothing."""
    signature = numba.int64(*[numba.int64] * function.__code__.co_argcount)
    return kernel(signature)(function)


def inlined(function: Function) -> Function:
    """A helper that is compiled into its callers, once for each set of argument types."""
    njit: Callable[..., Callable[[Function], Function]] = numba.njit
    return njit(no_cpython_wrapper=True, forceinline=True, **OPTIONS)(function)


def call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Emit a call of one of LLVM's own functions."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, args)


def view(kind: Any) -> Any:
    """A function that sees an address as a `kind`: a pointer or a record."""

    def cast(typing: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], context.get_value_type(kind))

        return kind(types.int64), emit

    return intrinsic(cast)


u8 = view(types.CPointer(types.uint8))
u16 = view(types.CPointer(types.uint16))
i32 = view(types.CPointer(types.int32))
i64 = view(types.CPointer(types.int64))


@intrinsic
def read_shared(typing: Any, address: Any) -> Any:
    """The 64 bits at an address that another thread may write."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(builder.inttoptr(args[0], I64.as_pointer()), "monotonic", 8)

    return types.int64(types.int64), emit


@intrinsic
def write_shared(typing: Any, address: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store_atomic(args[1], builder.inttoptr(args[0], I64.as_pointer()), "monotonic", 8)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64), emit


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = builder.inttoptr(args[0], ir.IntType(8).as_pointer())
        call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, I32(0), I32(3), I32(1))
        return context.get_dummy_value()

    return types.none(types.int64), emit


@intrinsic
def opaque(typing: Any, number: Any) -> Any:
    """The number, hidden from the optimiser. As a loop's step, it stops the loop being unrolled."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.asm(ir.FunctionType(I64, [I64]), "", "=r,0", args, side_effect=True)

    return types.int64(types.int64), emit


@intrinsic
def count_bits(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@intrinsic
def without_lowest(typing: Any, bits: Any) -> Any:
    """`bits & bits - 1`, which numba leaves undefined for the top bit alone."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(args[0], builder.sub(args[0], I64(1)))

    return types.int64(types.int64), emit
