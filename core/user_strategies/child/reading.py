"""How a file's own function is called to take a turn."""

import inspect
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from core.model.errors import IllegalMove
from core.model.record import Play
from core.model.strategy import CHANCE_PARAMETERS
from core.user_strategies.written.meanings import Meanings


class Reading(NamedTuple):
    """A meaning is a parameter of the puzzle's template, or `opens`, `count` (of prisoners), `rng` or `team_rng`.
    It may also be `others`: the hats, without the prisoner's own place.

    With base 1, the prisoner's number and every slip are one more than the referee's. The boxes are then
    a list read at number - 1, or if `keyed`, a dict whose keys start at the base and which has no negative ones.
    """

    function: Callable[..., Any]  # The user's own. A method is bound, unless each turn makes an object for it.
    name: str
    meanings: Meanings  # (parameter, meaning), in order. Other parameters keep their defaults.
    base: int = 0
    keyed: bool = False
    setup: Meanings = ()  # For making the object whose method it is.
    first_colour: int = 0  # Code that counts prisoners from 1 may count colours either way.

    @property
    def chance(self) -> tuple[str, ...]:
        return tuple(meaning for _, meaning in self.meanings + self.setup if meaning in CHANCE_PARAMETERS)


def adapted(reading: Reading, owner: Any, expected: Sequence[str], rules: Any) -> tuple[Reading, Play]:
    """The reading with its method bound, and its function in the referee's signature. `owner` is a method's class."""
    fixed = {"count": rules.prisoners, **rules._asdict()}
    makes_object = owner is not None and any(meaning not in fixed for _, meaning in reading.setup)
    method = reading.name.rpartition(".")[2]
    if owner is not None and not makes_object:
        made = owner(**{name: fixed[meaning] for name, meaning in reading.setup})
        reading = reading._replace(function=getattr(made, method))
    function = reading.function
    in_order = [meaning for _, meaning in reading.meanings if meaning not in CHANCE_PARAMETERS]
    leading = 0 if makes_object else _leading(function, reading.meanings)
    if in_order == list(expected) and leading >= len(expected) and not (reading.base or reading.keyed):
        return reading, function
    meant = {meaning for _, meaning in reading.meanings + reading.setup}
    changes = _changes(meant, reading)
    by_place, by_name = reading.meanings[:leading], reading.meanings[leading:]

    def play(*view: Any, **chance: Any) -> Any:
        given = dict(zip(expected, view, strict=True), **chance)
        for meaning, source, change in changes:
            given[meaning] = change(given[source])
        given = fixed | given
        turn = function
        if makes_object:
            turn = getattr(owner(**{name: given[meaning] for name, meaning in reading.setup}), method)
        answer = turn(*[given[meaning] for _, meaning in by_place], **{name: given[one] for name, one in by_name})
        return _colour_from_one(answer, given["colours"]) if reading.first_colour else answer

    return reading, play


def _leading(function: Play, meanings: Meanings) -> int:
    """How many of the parameters can be passed by position."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Some compiled functions have no signature.
        return len(meanings)
    for place, (parameter, (name, _)) in enumerate(zip(parameters, meanings, strict=False)):
        if parameter.kind is parameter.VAR_POSITIONAL:
            return sum(meaning not in CHANCE_PARAMETERS for _, meaning in meanings)
        if parameter.name != name or parameter.kind is parameter.KEYWORD_ONLY:
            return place
    return len(meanings)


def _changes(meant: set[str], reading: Reading) -> list[tuple[str, str, Callable[[Any], Any]]]:
    """Each meaning that is not as the referee gives it, with what it is made from, and how."""
    base, keyed = reading.base, reading.keyed

    def shift(hat: int) -> int:
        return hat + 1 if reading.first_colour else hat  # A rehearsal's marked hat stays marked.

    def hats(row: Sequence[int | None]) -> Any:
        shifted = [None if hat is None else shift(hat) for hat in row]
        return dict(enumerate(shifted, base)) if keyed else tuple(shifted)

    def others(row: Sequence[int | None]) -> Any:
        seen = {place: shift(hat) for place, hat in enumerate(row, base) if hat is not None}
        return seen if keyed else list(seen.values())

    changes: list[tuple[str, str, Callable[[Any], Any]]] = [("others", "hats", others)]
    if base or keyed:
        changes += [(row, row, hats) for row in ("hats", "heard", "ahead")]
        changes += [("boxes", "boxes", lambda boxes: _KeyedBoxes(boxes, base) if keyed else _BoxesFromOne(boxes))]
        changes += [("prisoner", "prisoner", lambda prisoner: prisoner + base)]
    return [change for change in changes if change[0] in meant]


def _colour_from_one(answer: Any, colours: int) -> Any:
    try:
        colour = operator.index(answer)
    except TypeError:
        return answer  # For the referee to judge.
    if not 1 <= colour <= colours:
        named = colour if abs(colour) < 10**20 else "with so large a value"
        raise IllegalMove(f"there is no colour {named}: this file is read as counting them from 1 to {colours}")
    return colour - 1


class _Room:
    """What the referee's boxes offer, however they are numbered."""

    def __init__(self, boxes: Any, base: int = 1) -> None:
        self._boxes = boxes
        self._base = base

    @property
    def opens(self) -> int:
        return int(self._boxes.opens)

    def __len__(self) -> int:
        return len(self._boxes)

    def copy(self, memo: Any = None) -> Any:
        return self

    __copy__ = __deepcopy__ = copy

    def __setitem__(self, box: Any, slip: Any) -> None:
        self._boxes[box] = slip  # For the referee to refuse.


class _BoxesFromOne(_Room, Sequence[int]):
    def __getitem__(self, box: Any) -> Any:
        slip = self._boxes[box]
        return [one + 1 for one in slip] if isinstance(box, slice) else slip + 1


class _KeyedBoxes(_Room, Mapping[int, int]):
    def __getitem__(self, box: Any) -> Any:
        if box not in self:
            last = len(self) - 1 + self._base
            raise IllegalMove(
                f"there is no box {box!r:.60}: this file is read as numbering them {self._base} to {last}"
            )
        return self._boxes[box - self._base] + self._base

    def __contains__(self, box: object) -> bool:
        return box in range(self._base, len(self) + self._base)

    def __iter__(self) -> Iterator[int]:
        return iter(range(self._base, len(self) + self._base))
