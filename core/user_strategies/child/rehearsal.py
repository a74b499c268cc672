"""Playing the first deals on a spare copy of the file, to see which reading works and what the code does."""

import sys
import time
from collections.abc import Container, Sequence
from types import FrameType
from typing import Any

from core.model.record import Play
from core.user_strategies.child.harness import DealtTrial, Harness
from core.user_strategies.child.loading import LoadedCopy
from core.user_strategies.child.reading import Reading
from core.user_strategies.status import PLAYING, REHEARSING

MOST_LINES = 400_000  # In one turn. A wrong reading can send sound code round for ever.
SECONDS = 1.0  # A slow file plays fewer deals.
SELDOM = 1 / 6  # Of the deals. Failing in fewer points to a bug, and not to a wrong reading.
ENDS = 8  # How many prisoners at each end of a large game play.


class _TooLong(BaseException):
    pass


class Rehearsal:
    """Making one plays it. With `marked`, hats notice what they are compared with."""

    def __init__(
        self, harness: Harness, copy: LoadedCopy, reading: Reading, deals: Sequence[DealtTrial], marked: bool = False
    ) -> None:
        self.reading = reading
        self.turns: list[Any] = []
        self.last_lines: set[int] = set()  # On which turns ended.
        self.wrapped: dict[int, int] = {}  # Each negative box number that was used, with its first line.
        self.compared: dict[int | str, int] = {}  # What marked hats were compared with, likewise.
        self.runs = False  # In most deals, if not in all.
        self._failures = 0
        self._path = str(harness.files.source.path)
        self._own_files: Container[str] = harness.files.code
        self._line = self._lines_run = 0
        self._marked = marked
        self._opening: object = None  # The code with which the referee opens a box.
        tracer = sys.gettrace()
        try:
            harness.adapt(copy, reading)
            self._play(harness, copy, deals)
            self.runs = True
        except BaseException:  # If no other reading works, the run will meet this again, and report it.
            pass
        finally:
            sys.settrace(tracer)

    @property
    def works(self) -> bool:
        return self.runs and not self._failures

    @property
    def share_right(self) -> float:
        return sum(bool(turn.succeeded) for turn in self.turns) / max(1, len(self.turns))

    def _play(self, harness: Harness, copy: LoadedCopy, deals: Sequence[DealtTrial]) -> None:
        game = harness.game
        everyone = range(game.prisoners)
        sample = [*everyone[:ENDS], *everyone[-ENDS:]] if game.is_large else everyone
        copy.function = self._observed(copy.function)
        began = time.perf_counter()
        for dealt in deals:
            try:
                self.turns += harness.some_turns(copy, dealt, sample, REHEARSING if game.exhaustive else PLAYING)
            except Exception:
                self._failures += 1
                if self._failures >= SELDOM * len(deals) or time.perf_counter() - began > SECONDS:
                    raise
            if time.perf_counter() - began > SECONDS:
                break

    def _observed(self, function: Play) -> Play:
        rehearsal = self

        class Hat(int):
            __hash__ = int.__hash__

            def __eq__(self, other: object) -> bool:
                if type(other) is int or type(other) is str:
                    rehearsal.compared.setdefault(other, rehearsal._line)
                return int(self) == other

            def __ne__(self, other: object) -> bool:
                return not self == other

        def mark(part: Any) -> Any:
            return tuple(None if hat is None else Hat(hat) for hat in part) if isinstance(part, tuple) else part

        def play(*view: Any, **chance: Any) -> Any:
            view = tuple(map(mark, view)) if self._marked else view
            self._opening = getattr(view[1].__getitem__, "__code__", None)
            self._lines_run = 0
            sys.settrace(self._on_call)
            try:
                return function(*view, **chance)
            finally:
                sys.settrace(None)
                self.last_lines.add(self._line)

        return play

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code is self._opening:
            box = frame.f_locals[frame.f_code.co_varnames[1]]
            if hasattr(box, "__neg__") and getattr(box, "ndim", 0) == 0 and box < 0:
                self.wrapped.setdefault(int(box), self._line)
        return self._on_line if frame.f_code.co_filename in self._own_files else None

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line":
            if frame.f_code.co_filename == self._path:
                self._line = frame.f_lineno
            self._lines_run += 1
            if self._lines_run > MOST_LINES:
                raise _TooLong
        return self._on_line
