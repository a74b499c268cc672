"""Strategies for the boxes. Each function is one prisoner's turn."""

from random import Random

from core.model.strategy import BuiltIn
from core.puzzles.boxes import theory
from core.puzzles.boxes.referee import LINGERING, ONE_BIT, Boxes, Visit
from core.puzzles.boxes.rules import MAX_SEARCHED_BOXES, Rules


def follow_the_loop(prisoner: int, boxes: Boxes) -> None:
    box = prisoner
    for _ in range(boxes.opens):
        slip = boxes[box]
        if slip == prisoner:
            return
        box = slip


def open_at_random(prisoner: int, boxes: Boxes, rng: Random) -> None:
    for box in rng.sample(range(len(boxes)), boxes.opens):
        if boxes[box] == prisoner:
            return


def search_own_half(prisoner: int, boxes: Boxes) -> None:
    from_front = prisoner < len(boxes) // 2
    for step in range(boxes.opens):
        box = step if from_front else len(boxes) - 1 - step
        if boxes[box] == prisoner:
            return


def follow_relabelled_loop(prisoner: int, boxes: Boxes, team_rng: Random) -> None:
    # Everyone's team_rng starts alike, so everyone makes the same secret renumbering.
    box_called = list(range(len(boxes)))
    team_rng.shuffle(box_called)
    slip = prisoner
    for _ in range(boxes.opens):
        slip = boxes[box_called[slip]]
        if slip == prisoner:
            return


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


def relay_one_bit(prisoner: int, boxes: Boxes, told_front: bool | None) -> bool:
    front = told_front is not False
    seen = boxes[: boxes.opens] if front else boxes[boxes.opens :]
    return (prisoner + 1 in seen) == front


def _no_spy(rules: Rules) -> str | None:
    return "cannot play with the spy" if rules.spy else None


def searchable(rules: Rules) -> str | None:
    """What any strategy needs that has no short cut through the cycles."""
    if rules.prisoners > MAX_SEARCHED_BOXES:
        return f"is limited to {MAX_SEARCHED_BOXES:,} boxes"
    return _no_spy(rules)


def _two_halves(rules: Rules) -> str | None:
    if rules.prisoners != 2 * rules.opens:
        return "needs an even number of boxes, with exactly half of them opened"
    return searchable(rules)


STRATEGIES = (
    BuiltIn(
        "loop",
        "Follow the loop",
        "Open the box with your number, then the box named by each slip you find.",
        follow_the_loop,
        theory.loop,
    ),
    BuiltIn(
        "random",
        "Open at random",
        "Open different boxes at random until your openings run out.",
        open_at_random,
        theory.random,
        searchable,
    ),
    BuiltIn(
        "halves",
        "Search your own half",
        "Low numbers open boxes from the front, and high numbers from the back.",
        search_own_half,
        theory.halves,
        searchable,
    ),
    BuiltIn(
        "relabelled-loop",
        "Relabel, then loop",
        "Agree a secret renumbering of the boxes, then follow loops. No warden can plan against it.",
        follow_relabelled_loop,
        theory.relabelled_loop,
        _no_spy,
    ),
    BuiltIn(
        "timing",
        "Time the visit",
        "Search from one end, lingering on each slip. The next prisoner guesses from your time where the "
        "low numbers are.",
        time_the_visit,
        theory.timing,
        _two_halves,
        LINGERING,
    ),
    BuiltIn(
        "relay",
        "Relay one bit",
        "Open the whole half that you were told, then signal which half holds the next prisoner's number.",
        relay_one_bit,
        theory.relay,
        _two_halves,
        ONE_BIT,
    ),
)
