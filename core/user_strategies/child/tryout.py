"""Playing a few deals under one convention, on a spare copy of the file, and objecting to what that shows."""

import ast
import math
import re
import sys
import time
from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from core.model.errors import IllegalMove, ResultWarning, WarningKind, Warnings
from core.model.randomness import Randomness
from core.model.referee import Deal, Play
from core.user_strategies.child.harness import DealtTrial, Harness
from core.user_strategies.child.loading import LoadedCopy
from core.user_strategies.messages import PLAYING, TRYING
from core.user_strategies.written import players
from core.user_strategies.written.meanings import Convention
from core.user_strategies.written.players import CannotPlay
from core.user_strategies.written.syntax import called, calls, each, is_name, names_in

MOST_STEPS = 400_000  # Lines in one turn. A wrong convention can send sound code round for ever.
SECONDS = 0.5  # A slow file plays fewer deals.
OPENINGS_A_DEAL = 800  # In a large game of boxes, only so many prisoners play as would use about these.
ENOUGH_ERRORS = 3  # To give up on a convention that is failing.


class _TooLong(BaseException):
    pass


class Played(NamedTuple):
    deal: Deal
    turn: Any
    returned: Any
    last_line: int


class Tryout:
    """What the code does under one convention. Making one plays it, and raises nothing: the run reports any error."""

    def __init__(
        self, harness: Harness, copy: LoadedCopy, convention: Convention, deals: Sequence[Deal], fills_in: bool = False
    ) -> None:
        """With `fills_in`, the code is shown a made-up colour for each other prisoner who is out of sight."""
        self.convention = convention
        self.played: list[Played] = []
        self.succeeded: dict[int, list[bool]] = {}  # In each trial that had no error.
        self.errors: list[BaseException] = []  # At most one for each trial.
        self.asked_below_zero = False  # For a box, which Python then counts from the end.
        self.named_one_too_high = False  # Of the colours.
        self.list_returned_on: int | None = None  # The line that returned several colours, where one was wanted.
        # What numbers that count from 0 were compared with, each with the first line that did so.
        self.hats_against: dict[int | str, int] = {}
        self.prisoners_against: dict[int | str, int] = {}
        self._harness = harness
        self._fills_in = fills_in
        self._has_boxes = "boxes" in harness.expected
        self._path = str(harness.files.source.path)
        self._line = self._steps = 0
        self._opening: object = None  # The code with which the referee opens a box.
        self._endings: dict[int, tuple[Any, int]] = {}  # What each prisoner last returned, and from which line.
        try:
            harness.adapt(copy, convention)
        except BaseException as error:
            self.errors.append(error)
        else:
            copy.function = self._watched(copy.function)
            self._play(copy, deals)

    @property
    def runs(self) -> bool:
        """Whether it gets through most deals. A rarer error is the file's own bug, and not a sign of misreading."""
        return len(self.errors) < len(self.succeeded)

    @property
    def is_idle(self) -> bool:
        return all(one.turn.idle for one in self.played)

    @property
    def made_illegal_move(self) -> bool:
        return any(isinstance(error, IllegalMove) for error in self.errors)

    def _play(self, copy: LoadedCopy, deals: Sequence[Deal]) -> None:
        game = self._harness.game
        seed, phase = (0, TRYING) if game.exhaustive else (game.seed, PLAYING)
        trials = [(deal, phase) for deal in deals]
        if deals and self._has_boxes:  # One long cycle, so that a search is seen to fail, however lucky the deals.
            trials.append(((*range(1, game.prisoners), 0), TRYING))
        began = time.perf_counter()
        for trial, (deal, phase) in enumerate(trials, 1):
            try:
                turns = self._harness.some_turns(
                    copy, DealtTrial(deal, Randomness(seed, trial)), self._who(trial), phase
                )
            except BaseException as error:
                self.errors.append(error)
            else:
                self.played += [Played(deal, turn, *self._endings[turn.prisoner]) for turn in turns]
                self.succeeded[trial] = [turn.succeeded for turn in turns]
            is_hopeless = len(self.errors) >= ENOUGH_ERRORS and not self.runs
            if is_hopeless or time.perf_counter() - began > SECONDS:
                return

    def _who(self, trial: int) -> Sequence[int]:
        """The prisoners who play this trial. The first and the last always do, as miscounting shows at the ends."""
        rules = self._harness.game.rules
        if not self._has_boxes or (self.played and self.is_idle):
            return range(rules.prisoners)
        stride = math.ceil(rules.prisoners * rules.opens / OPENINGS_A_DEAL)
        return sorted({0, *range(trial % stride, rules.prisoners, stride), rules.prisoners - 1})

    def _watched(self, function: Play) -> Play:
        as_prisoner = _noticing(lambda other: self._note(self.prisoners_against, other))
        as_hat = _noticing(lambda other: self._note(self.hats_against, other))
        colours = range(0 if self._has_boxes else self._harness.game.rules.colours)
        hats = {None: None} | {colour: as_hat(colour) for colour in colours}

        def play(prisoner: int, *view: Any, **chance: Any) -> Any:
            if self._has_boxes:
                self._opening = view[0].__getitem__.__code__
                given = [prisoner, *view]
            else:
                *rows, how_many = view
                if self._fills_in:
                    rows = [_filled_in(rows[0], prisoner, how_many, Random(len(self.played)))]
                given = [as_prisoner(prisoner), *(tuple(map(hats.get, row)) for row in rows), how_many]
            self._steps = 0
            returned = None
            tracer = sys.gettrace()
            sys.settrace(self._on_call)
            try:
                returned = function(*given, **chance)
            finally:
                sys.settrace(tracer)
                self._endings[prisoner] = (returned, self._line)
            if not self._has_boxes:
                self.named_one_too_high |= isinstance(returned, Integral) and int(returned) == len(colours)
                if isinstance(returned, list) and len(returned) > 1:
                    self.list_returned_on = self._line
            return returned

        return play

    def _note(self, comparisons: dict[int | str, int], other: object) -> None:
        self._count_step()
        if type(other) is int or type(other) is str:
            comparisons.setdefault(other, self._line)

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code is self._opening:
            box = frame.f_locals["box"]
            self.asked_below_zero |= isinstance(box, Integral) and bool(box < 0)
        return self._on_line if frame.f_code.co_filename in self._harness.files.code else None

    def _on_line(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line":
            if frame.f_code.co_filename == self._path:
                self._line = frame.f_lineno
            self._count_step()
        return self._on_line

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise _TooLong


def _filled_in(hats: Sequence[int | None], prisoner: int, colours: int, chance: Random) -> list[int | None]:
    filled: list[int | None] = [chance.randrange(colours) if hat is None else hat for hat in hats]
    filled[prisoner] = None
    return filled


def _noticing(notice: Callable[[object], None]) -> type[int]:
    """A kind of whole number that tells `notice` whatever it is tested against for equality."""

    class Noticing(int):
        __hash__ = int.__hash__

        def __eq__(self, other: object) -> bool:
            notice(other)
            return int(self) == other

        def __ne__(self, other: object) -> bool:
            return not self == other

    return Noticing


# What a tryout shows of code that the referee cannot follow, and of code that was written for another size.

_ROW = (list, tuple, set, range, np.ndarray)
_COPIERS = ("list", "tuple", "sorted", "set", "dict", "array", "asarray")


def check_playable(harness: Harness, code: Sequence[ast.AST], chosen: Tryout, tried: Sequence[Tryout]) -> None:
    """Raise `CannotPlay` if the referee's score would not be that of the plan which the code expresses.

    `code` is the function, and then all that it calls.
    """
    if "boxes" in harness.expected:
        _check_for_whole_team(harness, code[0], chosen)
        if chosen.runs:
            _check_openings(harness, code, chosen)
        return
    lines = [one.list_returned_on for one in tried if one.list_returned_on]
    if lines and not chosen.runs:
        raise players.whole_team(chosen.convention.name, lines[0], harness.expected)
    for text, line in tried[0].hats_against.items():
        if isinstance(text, str) and any(map(str.isalnum, text)):  # A "?" may only stand for the hidden hat.
            numbers = f"hats are numbers, from 0 to {harness.game.rules.colours - 1}"
            raise CannotPlay(f"a hat never equals {text!r:.40}: {numbers}. Compare it with a number.", line)


def _check_for_whole_team(harness: Harness, function: ast.AST, chosen: Tryout) -> None:
    convention = chosen.convention
    if any(meaning == "prisoner" for _, meaning in convention.setup):
        return
    turns = players.players(harness.files.tree, harness.expected)
    if line := players.team_loop(function, convention.parameter("prisoner"), turns):
        raise players.whole_team(convention.name, line, harness.expected, _instead(harness, convention.name))


def _instead(harness: Harness, name: str) -> str:
    """A sentence on another function of the file to try, if there is one."""
    others = [one.name for one in players.players(harness.files.tree, harness.expected) if one.name != name]
    file = harness.files.source.path.name
    return f"`{others[0]}` looks like one prisoner's turn: try {file}:{others[0]}." if others else ""


def _check_openings(harness: Harness, code: Sequence[ast.AST], chosen: Tryout) -> None:
    rules, convention = harness.game.rules, chosen.convention
    boxes = convention.parameter("boxes")
    how = f"The referee sees only what is read: open each box with `{boxes}[number]`."
    if chosen.is_idle and rules.prisoners > 1:  # Half of one box is none.
        line = next((node.lineno for node in each(ast.stmt, *code)), None)
        raise CannotPlay(f"`{convention.name}` opens no box. {_instead(harness, convention.name) or how}", line)

    failed = [one for one in chosen.played if not one.turn.succeeded]
    for one in failed:
        if len(one.turn.opened) < rules.opens and _returns_unopened_boxes(one, *convention.counting):
            what = f"`{convention.name}` stops with openings to spare, and returns boxes that it never opened"
            raise CannotPlay(f"{what}. {how}", one.last_line)

    if (line := _line_that_sweeps(chosen.played)) and _is_copy(code, line):
        raise CannotPlay(
            "copying the boxes uses up every turn, because reading a box opens it. "
            "Leave the copy out, and read only the boxes that the prisoner chooses.",
            line,
        )
    if (line := _line_that_sweeps(failed)) and _is_check(code, line, boxes):
        raise CannotPlay(
            f"`in {boxes}` searches the slips, opening boxes from the front until the turn is used up. "
            "If it is only meant to check a number, leave it out.",
            line,
        )

    is_one_short = _longest_search(chosen) == (rules.prisoners - 1) // 2 < rules.opens
    if is_one_short and (size := _where_halved(code, f"len({boxes}) - 1")):
        raise CannotPlay(
            f"`len({boxes}) - 1` is taken for the number of boxes, as if place 0 were unused, which loses an "
            f"opening. There is no spare place here, even counting from 1: use `len({boxes})`.",
            size.lineno,
        )


def _longest_search(tryout: Tryout) -> int:
    return max(len(one.turn.opened) for one in tryout.played)


def _returns_unopened_boxes(played: Played, first_prisoner: int, first_slip: int) -> bool:
    """Whether it returned a row of numbers that are neither the boxes opened nor the slips seen."""
    opened = {box + first for box in played.turn.opened for first in (0, first_prisoner, first_slip)}
    seen = {played.deal[box] + first_slip for box in played.turn.opened}
    returned = played.returned
    is_pair = isinstance(returned, tuple) and len(returned) == 2  # Such as (found, path), or (box, tries).
    rows = [set(row) for row in (returned if is_pair else [returned]) if _is_row_of_numbers(row)]
    return any(not row <= opened and not row <= seen for row in rows)


def _is_row_of_numbers(row: Any) -> bool:
    is_row = isinstance(row, _ROW) and getattr(row, "ndim", 1) == 1
    return is_row and all(isinstance(one, Integral) and not isinstance(one, bool) for one in row)


def _line_that_sweeps(played: Sequence[Played]) -> int | None:
    """The line on which all of these turns ran out, opening boxes from the front, if there is one."""
    lines = {one.last_line for one in played}
    turns = [one.turn for one in played]
    sweeps = all(turn.overran and turn.opened == tuple(range(len(turn.opened))) for turn in turns)
    return lines.pop() if sweeps and len(lines) == 1 else None


def _spans(node: ast.expr | ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def _is_copy(code: Sequence[ast.AST], line: int) -> bool:
    """Whether the line copies a row outright, or comes before a search that is therefore never reached."""
    for node in each(ast.expr, *code):
        is_whole_slice = isinstance(node, ast.Subscript) and ast.unparse(node.slice) == ":"
        is_copier = isinstance(node, ast.Call) and called(node) in _COPIERS and not calls(node, "range", "reversed")
        if (is_whole_slice or is_copier or isinstance(node, ast.Starred)) and _spans(node, line):
            return True
    for function in each(ast.FunctionDef, *code):
        later = [statement for statement in function.body if statement.lineno > line and _spans(function, line)]
        if any(each(ast.Subscript, *later)) or any(called(call) != "print" for call in each(ast.Call, *later)):
            return True
    return False


def _is_check(code: Sequence[ast.AST], line: int, boxes: str | None) -> bool:
    """Whether the line has an `x in boxes`, in code that goes on to open boxes by a number of its own choosing."""
    tests = [node for node in each(ast.Compare, *code) if isinstance(node.ops[0], ast.In | ast.NotIn)]
    is_tested = any(is_name(node.comparators[0], boxes) and _spans(node, line) for node in tests)
    is_indexed = any(is_name(node.value, boxes) for node in each(ast.Subscript, *code))
    return is_tested and is_indexed and not any(calls(root, "index") for root in code)


def _where_halved(code: Sequence[ast.AST], size: str) -> ast.expr | None:
    """Where the size is written, if it is halved there or under a name."""
    text = "\n".join(map(ast.unparse, code))
    written = re.escape(size)
    if re.search(rf"\({written}\) //? 2|(\w+) = {written}\n(?s:.*)\b\1 //? 2", text):
        return next(node for node in each(ast.BinOp, *code) if ast.unparse(node) == size)
    return None


def size_advice(harness: Harness, code: Sequence[ast.AST], chosen: Tryout) -> Warnings:
    """A warning if a number in the code holds it to a smaller game. The score is still that of the code."""
    if not chosen.runs:
        return ()
    found = _classic_size(harness, code, chosen) if "boxes" in harness.expected else _own_colours(harness, code, chosen)
    if found is None:
        return ()
    line, words = found
    return (ResultWarning(WarningKind.WRITTEN_IN, f"{harness.files.source.place(line)} assumes {words}"),)


def _classic_size(harness: Harness, code: Sequence[ast.AST], chosen: Tryout) -> tuple[int, str] | None:
    """The line of a 50 or a 100, and words on it, if nobody opens more than 50 boxes or any past the 100th."""
    rules, boxes = harness.game.rules, chosen.convention.parameter("boxes")
    read = names_in(*code)
    settings = [node for node in harness.files.tree.body if isinstance(node, ast.Assign) and names_in(node) & read]
    furthest = max((box for one in chosen.played for box in one.turn.opened), default=0)
    is_cut_short = _longest_search(chosen) <= 50 < rules.opens
    suspects = [(50, f"{boxes}.opens")] if is_cut_short else []
    if rules.prisoners > 100 and (is_cut_short or furthest < 100):
        suspects.append((100, f"len({boxes})"))
    for size, mend in suspects:
        if lines := [node.lineno for node in each(ast.Constant, *settings, *code) if node.value in (size, size + 1)]:
            game = f"{rules.prisoners:,} boxes, of which each prisoner may open {rules.opens:,}"
            return min(lines), f"{size}, but this game has {game}. Use `{mend}` in its place."
    return None


def _own_colours(harness: Harness, code: Sequence[ast.AST], chosen: Tryout) -> tuple[int, str] | None:
    """The line of a `sum(...) % 2`, and words on it, if the game has another number of colours."""
    wraps = {}
    for node in each(ast.BinOp, *code):
        match node:
            case ast.BinOp(total, ast.Mod(), ast.Constant(int(size))) if calls(total, "sum", "count"):
                wraps[size] = node.lineno
    colours = harness.game.rules.colours
    if len(wraps) != 1 or colours in wraps or chosen.convention.parameter("colours"):
        return None
    ((size, line),) = wraps.items()
    mend = "Change the setting, or take a parameter `colours` and use that."
    return line, f"{size:,} colours, but this game has {colours:,}. {mend}"
