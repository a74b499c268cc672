"""Advice on code that opens boxes."""

import ast
from collections.abc import Iterator

from core.model.warnings import ResultWarning, WarningKind, Warnings
from core.user_strategies.child.advice.adviser import Adviser, Doubt
from core.user_strategies.child.rehearsal import Rehearsal
from core.user_strategies.written import players, signs


class BoxesAdviser(Adviser):
    def notes(self, error: BaseException) -> list[str]:
        notes = [doubt.detail for doubt in (self._whole_team(), self._written_in(), self._padding()) if doubt]
        if self._reading.base and not self._reading.keyed and "no box" in str(error):
            notes.append(f"counting from 1, the boxes are still a list: box k is `{self._boxes}[k - 1]`.")
        return notes

    def _doubts(self) -> Iterator[Doubt]:
        yield self._whole_team()
        yield self._written_in()
        yield self._padding()
        yield self._checking()
        yield self._bounding()
        seen = self._reader.seen
        if seen and seen.works:
            yield self._copying(seen)
            yield self._wrapping(seen)

    def _if_idle(self) -> Warnings:
        if self._whole_team():
            return ()
        name = self._reading.name
        classes = [node.lineno for node in self._tree.body if getattr(node, "name", "") == name]
        line = self._function.lineno if self._function else max(classes, default=0)
        where = f", on line {line}," if line else ""
        how = f"Open one by reading `{self._boxes}[number]`: what is returned is not used."
        detail = f"`{name}`{where} never read the boxes that it was given. {self._instead() or how}"
        return (ResultWarning(WarningKind.NOTHING_OPENED, detail),)

    @property
    def _boxes(self) -> str:
        return self._reader.parameter("boxes") or "boxes"

    def _instead(self) -> str:
        others = [one.name for one in players.players(self._tree, self._expected) if one.name != self._reading.name]
        file = self._reader.harness.files.source.path.name
        return f"`{others[0]}` looks like one prisoner's turn: try {file}:{others[0]}." if others else ""

    def _whole_team(self) -> Doubt:
        if not self._function or any(meant == "prisoner" for _, meant in self._reading.setup):
            return None
        turns = players.searchers(self._tree, self._expected)
        line = players.team_loop(self._function, self._reader.parameter("prisoner"), turns)
        if line is None:
            return None
        return ResultWarning(
            WarningKind.WHOLE_TEAM,
            f"`{self._reading.name}` loops over the prisoners on line {line}, but the referee calls it once for each "
            f"prisoner. {self._instead() or 'Keep only the inside of that loop, with the prisoner as a parameter.'}",
        )

    def _written_in(self) -> Doubt:
        sizes = signs.sizes_written_in(self._tree, self._code, dict(self._reading.meanings))
        rules = self._rules
        for size, mend in ((100, f"len({self._boxes})"), (50, f"{self._boxes}.opens")):
            if size in sizes and size not in (rules.opens, rules.prisoners):
                return ResultWarning(
                    WarningKind.WRITTEN_IN,
                    f"line {sizes[size]} assumes {size}, but this game has {rules.prisoners:,} boxes, of which each "
                    f"prisoner may open {rules.opens:,}. Use `{mend}` in its place.",
                )
        return None

    def _padding(self) -> Doubt:
        size = signs.counts_one_box_fewer(self._code, self._boxes)
        if size is None:
            return None
        return ResultWarning(
            WarningKind.SPARE_PLACE,
            f"line {size.lineno} takes `{ast.unparse(size)}` for the number of boxes, as if place 0 were unused. "
            f"There is no spare place here, even counting from 1: use `len({self._boxes})`.",
        )

    def _checking(self) -> Doubt:
        check = signs.checks_for_a_box(self._function, self._boxes) if self._function else None
        if check is None or self._reading.keyed:
            return None
        return ResultWarning(
            WarningKind.CHECK_OPENS_BOXES,
            f"`{ast.unparse(check):.60}` on line {check.lineno} searches the slips, opening boxes from the front. "
            "If it is only meant to check the number, leave it out.",
        )

    def _bounding(self) -> Doubt:
        bound = signs.bounded_from_one(self._code, self._rules.prisoners)
        if bound is None or not self._reader.may_count_from_one:
            return None
        return self._seems_from_one(f"line {bound.lineno} has `{ast.unparse(bound):.60}`, which box 0 is not within.")

    def _copying(self, seen: Rehearsal) -> Doubt:
        from_the_front = all(turn.overran and turn.opened == tuple(range(len(turn.opened))) for turn in seen.turns)
        if not from_the_front:
            return None
        for copy in signs.copies(self._code):
            if all(copy.lineno <= line <= (copy.end_lineno or 0) for line in seen.last_lines):
                return ResultWarning(
                    WarningKind.COPIES_BOXES,
                    f"the copy on line {copy.lineno}, `{ast.unparse(copy):.60}`, used up every turn, because reading "
                    "a box opens it. Leave the copy out, and read only the boxes that the prisoner chooses.",
                )
        return None

    def _wrapping(self, seen: Rehearsal) -> Doubt:
        if list(seen.wrapped) != [-1]:
            return None
        wraps = f"line {seen.wrapped[-1]} asks for box -1, which Python takes as the last box."
        other = self._reader.from_one()
        if other and not other.wrapped:
            return self._seems_from_one(wraps)
        prisoner = self._reader.parameter("prisoner")
        sought = signs.seeks_another_number(self._function, prisoner) if self._function else None
        if sought is None:
            return None
        return ResultWarning(
            WarningKind.MIXED_COUNTING,
            f"{wraps} Line {sought.lineno} looks for `{ast.unparse(sought)}`, but here prisoners and slips "
            f"both count from {self._reading.base}: look for the prisoner's own number.",
        )
