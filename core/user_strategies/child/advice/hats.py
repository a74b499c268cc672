"""Advice on code that names the colour of a hat."""

import ast
from collections.abc import Iterator

from core.model.warnings import ResultWarning, WarningKind
from core.user_strategies.child.advice.adviser import Adviser, Doubt
from core.user_strategies.written import signs
from core.user_strategies.written.meanings import ROWS, in_words, named

CLEARLY_BETTER = 0.2  # In the share of some 200 turns that are right. Chance alone moves it by about 0.05.


class HatsAdviser(Adviser):
    def notes(self, error: BaseException) -> list[str]:
        names = signs.looks_up_names(self._tree, self._code)
        if names and isinstance(error, ValueError | KeyError):
            return [f"line {names.lineno} lists names, but {self._numbers()}. Use each hat as it is, and return one."]
        if doubt := self._overlooking_the_gap():
            return [doubt.detail]
        hats, seen = self._reader.parameter("hats"), self._reader.seen
        if hats and isinstance(error, TypeError) and seen and not seen.runs:
            return [f"`{hats}` has None at the prisoner's own place."]
        return []

    def _doubts(self) -> Iterator[Doubt]:
        yield self._out_of_order() or self._guessed_out_of_order()
        yield self._overlooking_the_gap()
        yield self._numbering_places()
        yield self._written_in()
        compared = self._reader.rehearse(self._reading, marked=True).compared if self._reader.seen else {}
        yield self._comparing_text(compared)
        yield self._seeking_one_too_high(compared) or self._starting_the_line_at_one()

    def _numbers(self) -> str:
        first = self._reading.first_colour
        return f"hats are numbers, from {first} to {first + self._rules.colours - 1}"

    def _out_of_order(self) -> Doubt:
        meanings = dict(self._reading.meanings)
        swapped = [name for name in self._expected if meanings.get(name, name) not in (name, "others")]
        if not swapped:
            return None
        name = swapped[0]
        return ResultWarning(
            WarningKind.OUT_OF_ORDER,
            f"`{name}`{self._on_its_line()} is given {in_words(meanings[name])}, because of where it stands. "
            f"Write `def {self._reading.name}({', '.join(self._expected)}):`.",
        )

    def _guessed_out_of_order(self) -> Doubt:
        """Where neither name says which row it is, and the code does better with them the other way round."""
        heard, ahead, seen = self._reader.parameter("heard"), self._reader.parameter("ahead"), self._reader.seen
        if not (heard and ahead and seen) or named(heard, ROWS) or named(ahead, ROWS):
            return None
        exchanged = {"heard": "ahead", "ahead": "heard"}
        meanings = tuple((name, exchanged.get(meant, meant)) for name, meant in self._reading.meanings)
        other = self._reader.rehearse(self._reading._replace(meanings=meanings))
        if not other.works or other.share_right < seen.share_right + CLEARLY_BETTER:
            return None
        return ResultWarning(
            WarningKind.OUT_OF_ORDER,
            f"`{heard}`{self._on_its_line()} is given the calls so far and `{ahead}` the hats ahead, but the code does "
            "far better the other way round. Name them for what they are, as in `(prisoner, heard, ahead, colours)`.",
        )

    def _on_its_line(self) -> str:
        return f" on line {self._function.lineno}" if self._function else ""

    def _overlooking_the_gap(self) -> Doubt:
        hats, prisoner = self._reader.parameter("hats"), self._reader.parameter("prisoner")
        sign = signs.expects_no_gap(self._function, hats, prisoner) if self._function else None
        if sign is None:
            return None
        return ResultWarning(
            WarningKind.OWN_PLACE,
            f"line {sign.lineno} has `{ast.unparse(sign):.60}`, but `{hats}` has a place for everyone, with None at "
            f"the prisoner's own. Begin the function with `{hats} = [hat for hat in {hats} if hat is not None]`.",
        )

    def _numbering_places(self) -> Doubt:
        prisoner = self._reader.parameter("prisoner")
        places = signs.numbers_places_from_one(self._function, prisoner) if self._function else None
        if places is None or self._reading.base:
            return None
        return ResultWarning(
            WarningKind.MIXED_COUNTING,
            f"line {places.lineno} numbers the hats from 1, but `{prisoner}` counts from 0. "
            f"Begin the function with `{prisoner} += 1`.",
        )

    def _written_in(self) -> Doubt:
        wraps = signs.wraps_a_sum_at(self._code)
        colours = self._rules.colours
        if len(wraps) != 1 or colours in wraps or self._reader.parameter("colours"):
            return None
        ((size, line),) = wraps.items()
        return ResultWarning(
            WarningKind.WRITTEN_IN,
            f"line {line} assumes {size:,} colours, but this game has {colours:,}. "
            "Change the setting, or take a parameter `colours` and use that.",
        )

    def _comparing_text(self, compared: dict[int | str, int]) -> Doubt:
        text = next((value for value in compared if isinstance(value, str)), None)
        if text is None:
            return None
        return ResultWarning(
            WarningKind.HATS_AS_TEXT,
            f"line {compared[text]} compares a hat with {text!r:.40}, which it never equals: {self._numbers()}. "
            "Compare it with a number.",
        )

    def _seeking_one_too_high(self, compared: dict[int | str, int]) -> Doubt:
        colours = self._rules.colours
        fits = colours in compared and set(compared) <= set(range(1, colours + 1))
        if not fits or not self._reader.from_one(first_colour=1):
            return None
        return self._seems_from_one(f"line {compared[colours]} looks for colour {colours}, which no hat has.")

    def _starting_the_line_at_one(self) -> Doubt:
        if "heard" not in self._expected or not self._function:
            return None
        test = signs.singles_out_one(self._function, self._reader.parameter("prisoner"))
        if test is None or not (self._reader.from_one() or self._reader.from_one(first_colour=1)):
            return None
        return self._seems_from_one(f"line {test.lineno} has `{ast.unparse(test)}`, but prisoner 0 calls first.")
