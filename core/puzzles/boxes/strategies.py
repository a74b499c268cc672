"""Strategies for the boxes. Each function is one prisoner's turn."""

from random import Random

from core.puzzles.boxes.channels import Visit
from core.puzzles.boxes.room import Boxes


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
