"""Cycle lengths for up to 128 boxes, on a processor that can look in all of them at once (AVX-512 VBMI).

Every prisoner follows their loop together, by pointer doubling: each round doubles how far they have gone.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from core.engine.jit import kernel
from core.model.batch import Numbers

WIDTH = 128
# Asked of numba, not of the processor, since NUMBA_CPU_FEATURES can rule the instruction out.
_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
AVAILABLE = "+avx512vbmi" in _FEATURES.split(",")

_BYTE = ir.IntType(8)
_ROW = ir.VectorType(_BYTE, WIDTH)
_HALF = ir.VectorType(_BYTE, WIDTH // 2)
_BOXES = _ROW(list(range(WIDTH)))


class _Rows:
    """Writes the LLVM code for operations on rows of 128 bytes."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, arguments)

    def pick(self, one: Any, other: Any, places: list[int]) -> Any:
        """The bytes at these fixed places in `one` and `other`, laid end to end."""
        mask = ir.VectorType(ir.IntType(32), len(places))(places)
        return self.builder.shuffle_vector(one, other, mask)

    def all_of(self, number: Any) -> Any:
        row = self.builder.insert_element(_ROW(None), self.builder.trunc(number, _BYTE), _BYTE(0))
        return self.pick(row, row, [0] * WIDTH)

    def look_up(self, table: Any, places: Any) -> Any:
        """`table[places]`, as numpy would write it."""
        everywhere = list(range(WIDTH))
        halves = everywhere[: WIDTH // 2], everywhere[WIDTH // 2 :]
        front, back = (self.pick(table, table, half) for half in halves)
        low, high = (
            self.call("llvm.x86.avx512.vpermi2var.qi.512", _HALF, front, self.pick(places, places, half), back)
            for half in halves
        )
        return self.pick(low, high, everywhere)


def _load_slips(rows: _Rows, address: Any, size: Any) -> Any:
    """Boxes past the end of the deal hold their own slips, so that they fail nobody."""
    builder = rows.builder
    loaded = builder.load(builder.inttoptr(address, _ROW.as_pointer()), align=1)
    in_deal = builder.icmp_unsigned("<", _BOXES, rows.all_of(size))
    return builder.select(in_deal, loaded, _BOXES)


def _cycle_lengths(rows: _Rows, slips: Any) -> Any:
    """Of the cycle through each box."""
    builder = rows.builder
    ahead = slips  # From each box: the one `stride` steps ahead,
    lowest = _BOXES  # the lowest before that,
    steps = _ROW(0)  # and the steps to the lowest.
    for stride in (1, 2, 4, 8, 16, 32, 64):
        later_lowest = rows.look_up(lowest, ahead)
        later_is_lower = builder.icmp_unsigned("<", later_lowest, lowest)
        lowest = builder.select(later_is_lower, later_lowest, lowest)
        later_steps = builder.add(rows.look_up(steps, ahead), _ROW(stride))
        steps = builder.select(later_is_lower, later_steps, steps)
        ahead = rows.look_up(ahead, ahead)
    # A cycle is one step out of its lowest box, and the steps back to it.
    after_lowest = rows.look_up(slips, lowest)
    return builder.add(rows.look_up(steps, after_lowest), _ROW(1))


@intrinsic
def _follow_loops(context: Any, address: Any, size: Any, opens: Any) -> Any:
    """How many fail, and the longest cycle. Reads `WIDTH` bytes, whatever the size."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address, size, opens = args
        rows = _Rows(builder)
        lengths = _cycle_lengths(rows, _load_slips(rows, address, size))
        too_long = builder.icmp_unsigned(">", lengths, rows.all_of(opens))
        one_bit_each = builder.bitcast(too_long, ir.IntType(WIDTH))
        failures = builder.trunc(builder.ctpop(one_bit_each), _BYTE)
        longest = rows.call("llvm.vector.reduce.umax.v128i8", _BYTE, lengths)
        return context.make_tuple(builder, signature.return_type, [failures, longest])

    return types.UniTuple(types.uint8, 2)(types.uintp, types.int64, types.int64), generate


@kernel
def follow_all_at_once(deals: Numbers, opens: int, successes: Numbers, longest: Numbers) -> None:
    """Leaves the last few deals to the plain way, so as not to read past the end of the batch."""
    trials, size = deals.shape
    for row in range(trials):
        longest[row] = 0
        bytes_left = (trials - row) * size
        if bytes_left >= WIDTH:
            failures, longest[row] = _follow_loops(deals.ctypes.data + row * size, size, opens)
            successes[row] = size - failures
