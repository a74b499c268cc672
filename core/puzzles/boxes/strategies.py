"""The strategies for the boxes. Each has its function for one prisoner's turn, and may have a story of its own."""

from abc import abstractmethod
from random import Random
from typing import Any, NamedTuple

from core.model.randomness import TEAM
from core.model.referee import Channel, Deal
from core.model.strategy import BuiltIn
from core.puzzles.boxes import plans, theory
from core.puzzles.boxes.left_open import LEFT_OPEN, OpenRoom, OpenStory
from core.puzzles.boxes.referee import Boxes, BoxesReferee, BoxesTurn
from core.puzzles.boxes.rules import Rules, may_fail, unfit_to_search, unfit_with_spy
from core.puzzles.boxes.story import BoxesStory


def follow_the_loop(prisoner: int, boxes: Boxes) -> None:
    box = prisoner
    for _ in range(boxes.opens):
        slip = boxes[box]
        if slip == prisoner:
            return
        box = slip


class LoopStory(BoxesStory):
    follows_cycles = True

    def reason(self) -> str:
        longest, opens = len(self.cycles[0]), self.rules.opens
        if may_fail(self.rules) and not all(self.record.succeeded):
            return super().reason()  # A long cycle no longer decides: the count does.
        if not self.record.won:
            return f"a cycle of {longest:,} is longer than {opens:,}"
        if self.swap:
            whole = len(self.dealt_cycles[0])
            return f"the spy cut a cycle of {whole:,} into {whole - whole // 2:,} and {whole // 2:,}"
        return f"the longest cycle, {longest:,}, is within {opens:,}"


LOOP = BuiltIn(
    "loop",
    "Follow the loop",
    "Open the box with your number, then the box named by each slip you find.",
    follow_the_loop,
    theory.loop,
    LoopStory,
    in_full=plans.loop,
)


def open_at_random(prisoner: int, boxes: Boxes, rng: Random) -> None:
    for box in rng.sample(range(len(boxes)), boxes.opens):
        if boxes[box] == prisoner:
            return


RANDOM = BuiltIn(
    "random",
    "Open at random",
    "Open different boxes at random until your openings run out.",
    open_at_random,
    theory.random,
    needs=unfit_to_search,
)


def search_own_half(prisoner: int, boxes: Boxes) -> None:
    from_front = prisoner < len(boxes) // 2
    for step in range(boxes.opens):
        box = step if from_front else len(boxes) - 1 - step
        if boxes[box] == prisoner:
            return


HALVES = BuiltIn(
    "halves",
    "Search your own half",
    "Low numbers open boxes from the front, and high numbers from the back.",
    search_own_half,
    theory.halves,
    needs=unfit_to_search,
    in_full=plans.halves,
)


def follow_relabelled_loop(prisoner: int, boxes: Boxes, team_rng: Random) -> None:
    # Everyone's team_rng starts alike, so everyone makes the same secret renumbering.
    box_called = list(range(len(boxes)))
    team_rng.shuffle(box_called)
    slip = prisoner
    for _ in range(boxes.opens):
        slip = boxes[box_called[slip]]
        if slip == prisoner:
            return


class RelabelledStory(LoopStory):
    relabels = True

    def boxes_by_label(self) -> Deal:
        return tuple(self.record.randomness.stream(TEAM).order(len(self.deal)))

    def box_name(self, box: int) -> str:
        return f"box {self.number(box)}, secretly labelled {self.number(self.box_called.index(box))},"

    def cycles_heading(self) -> str:
        return "Cycles, under the team's secret labels:"

    def overview(self, judged: bool = True) -> str:
        return f"By the secret labels on the boxes' tags, the prisoners really follow {self.cycle_lengths()}."


RELABELLED_LOOP = BuiltIn(
    "relabelled-loop",
    "Relabel, then loop",
    "Agree a secret renumbering of the boxes, then follow loops. No warden can plan against it.",
    follow_relabelled_loop,
    theory.relabelled_loop,
    RelabelledStory,
    needs=unfit_with_spy,
)


# The rest bend the rules.


def _unfit_for_halves(rules: Rules) -> str | None:
    if rules.prisoners != 2 * rules.opens:
        return "needs an even number of boxes, with exactly half of them opened"
    return unfit_to_search(rules)


def _end(front: bool) -> str:
    return "front" if front else "back"


class SignalStory(BoxesStory):
    """The story of a strategy in which each prisoner passes something on to the next."""

    @abstractmethod
    def signal_words(self, signal: Any) -> str: ...

    def signal_remark(self) -> str:
        return ""

    def on_leaving(self, turn: BoxesTurn) -> str:
        following = turn.prisoner + 1
        if following == len(self.deal):
            return ""
        return f"Prisoner {self.number(following)} learns: {self.signal_words(turn.sent)}{self.signal_remark()}."


class Visit(NamedTuple):
    """What lingering tells the next prisoner."""

    seconds: int
    from_front: bool


def _read_visit(signal: int) -> Visit:
    """A visit from the number that the kernel writes: the seconds doubled, plus one for the front."""
    seconds, from_front = divmod(signal, 2)
    return Visit(seconds, bool(from_front))


def believes_low_in_front(size: int, last: Visit | None) -> bool:
    if last is None:
        return True
    return last.seconds <= sum(range(size // 2)) if last.from_front else last.seconds >= size - 1


def time_the_visit(prisoner: int, boxes: Boxes, last: Visit | None) -> Visit:
    from_front = believes_low_in_front(len(boxes), last) == (prisoner < len(boxes) // 2)
    seconds = 0
    for step in range(boxes.opens):
        slip = boxes[step if from_front else len(boxes) - 1 - step]
        seconds += slip
        if slip == prisoner:
            break
    return Visit(seconds, from_front)


class TimingStory(SignalStory):
    def signal_words(self, signal: Visit) -> str:
        return f"{signal.seconds:,} s at the {_end(signal.from_front)}"

    def signal_remark(self) -> str:
        """A warning that the seconds add up the slips as the code numbers them."""
        return " (slips counted from 0)" if self.base else ""

    def on_entering(self, turn: BoxesTurn) -> str:
        end = _end(believes_low_in_front(len(self.deal), turn.received))
        belief = f"they believe that the low numbers are at the {end}."
        if turn.received is None:
            return f"Going first, {belief}"
        return f"The last visit took {self.signal_words(turn.received)}, so {belief}"


TIMING = BuiltIn(
    "timing",
    "Time the visit",
    "Search from one end, lingering on each slip. The next prisoner guesses from your time where the low numbers are.",
    time_the_visit,
    theory.timing,
    TimingStory,
    needs=_unfit_for_halves,
    channel=Channel("each prisoner learns how long the last one stayed, and at which end", BoxesReferee(_read_visit)),
    in_full=plans.timing,
)


def relay_one_bit(prisoner: int, boxes: Boxes, told_front: bool | None) -> bool:
    front = told_front is not False
    seen = boxes[: boxes.opens] if front else boxes[boxes.opens :]
    return (prisoner + 1 in seen) == front


class RelayStory(SignalStory):
    def signal_words(self, signal: bool) -> str:
        return f"“{_end(signal)} half”"

    def on_entering(self, turn: BoxesTurn) -> str:
        if turn.received is None:
            return "Going first, they take the front half."
        return f"They were told {self.signal_words(turn.received)}."


RELAY = BuiltIn(
    "relay",
    "Relay one bit",
    "Open the whole half that you were told, then signal which half holds the next prisoner's number.",
    relay_one_bit,
    theory.relay,
    RelayStory,
    needs=_unfit_for_halves,
    channel=Channel("each prisoner signals one bit to the next", BoxesReferee(bool)),
    in_full=plans.relay,
)


def open_lowest_closed(prisoner: int, room: OpenRoom) -> None:
    while room.open(room.lowest_closed()) != prisoner:
        pass


OPEN_LOWEST = BuiltIn(
    "open-lowest",
    "Left open: lowest box",
    "An easier game, in which boxes stay open. Unless your slip is showing, open the lowest closed box until it is.",
    open_lowest_closed,
    theory.open_lowest,
    OpenStory,
    needs=unfit_to_search,
    channel=LEFT_OPEN,
    in_full=plans.open_lowest,
)


def loop_and_leave_open(prisoner: int, room: OpenRoom) -> None:
    slip = room.open(prisoner)
    while slip != prisoner:
        slip = room.open(slip)


OPEN_LOOP = BuiltIn(
    "open-loop",
    "Left open: the loop",
    "An easier game, in which boxes stay open. Unless your slip is showing, follow the loop until it is.",
    loop_and_leave_open,
    theory.open_loop,
    OpenStory,
    needs=unfit_to_search,
    channel=LEFT_OPEN,
    in_full=plans.open_loop,
)

STRATEGIES = (LOOP, RANDOM, HALVES, RELABELLED_LOOP, TIMING, RELAY, OPEN_LOWEST, OPEN_LOOP)
