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
AVAILABLE = "+avx512vbmi" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")

_BYTE = ir.IntType(8)
_ROW, _HALF = ir.VectorType(_BYTE, WIDTH), ir.VectorType(_BYTE, WIDTH // 2)


class _Rows:
    """Writes the LLVM code for operations on rows of 128 bytes."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        kind = ir.FunctionType(result, [argument.type for argument in arguments])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), arguments)

    def pick(self, one: Any, other: Any, places: list[int]) -> Any:
        return self.builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), len(places))(places))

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


@intrinsic
def _follow_loops(context: Any, address: Any, size: Any, opens: Any) -> Any:
    """How many fail, and the longest cycle. Reads `WIDTH` bytes, whatever the size."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows, (address, size, opens), boxes = _Rows(builder), args, _ROW(list(range(WIDTH)))
        slips = builder.load(builder.inttoptr(address, _ROW.as_pointer()), align=1)
        slips = builder.select(builder.icmp_unsigned("<", boxes, rows.all_of(size)), slips, boxes)
        # From each box: the one `stride` steps ahead, the lowest before that, and the steps to the lowest.
        ahead, lowest, steps = slips, boxes, _ROW(0)
        for stride in (1, 2, 4, 8, 16, 32, 64):
            later = rows.look_up(lowest, ahead)
            lower = builder.icmp_unsigned("<", later, lowest)
            lowest = builder.select(lower, later, lowest)
            steps = builder.select(lower, builder.add(rows.look_up(steps, ahead), _ROW(stride)), steps)
            ahead = rows.look_up(ahead, ahead)
        # A cycle is one step out of its lowest box, and the steps back to it.
        lengths = builder.add(rows.look_up(steps, rows.look_up(slips, lowest)), _ROW(1))
        too_long = builder.bitcast(builder.icmp_unsigned(">", lengths, rows.all_of(opens)), ir.IntType(WIDTH))
        failures = builder.trunc(builder.ctpop(too_long), _BYTE)
        longest = rows.call("llvm.vector.reduce.umax.v128i8", _BYTE, lengths)
        return context.make_tuple(builder, signature.return_type, [failures, longest])

    return types.UniTuple(types.uint8, 2)(types.uintp, types.int64, types.int64), generate


@kernel
def follow_all_at_once(deals: Numbers, opens: int, successes: Numbers, longest: Numbers) -> None:
    """Leaves the last few deals to the plain way, so as not to read past the end of the batch."""
    trials, size = deals.shape
    for row in range(trials):
        longest[row] = 0
        if (trials - row) * size >= WIDTH:
            failures, longest[row] = _follow_loops(deals.ctypes.data + row * size, size, opens)
            successes[row] = size - failures
