"""A place in the playback of a trial, and the order in which places follow one another."""

from typing import NamedTuple

from core.experiments.shown import LAST
from gui.scenes.scene import Moment, Scene


class Position(NamedTuple):
    prisoner: int | None = None  # None for the whole trial, or with a step, for that step of its prelude.
    step: int = 0


def stepped(scene: Scene, moment: Moment, by: int) -> Position:
    """Forward or back, and on to the next prisoner. The whole trial lies beyond both ends."""
    turn, forward = moment.turn, by > 0
    if turn:
        end_of_turn = scene.last_step(turn) if forward else 0
        if moment.step != end_of_turn:
            return Position(turn.prisoner, max(0, moment.step + by))
    return _after(scene, moment) if forward else _before(scene, moment)


def _after(scene: Scene, moment: Moment) -> Position:
    """What follows a finished turn, a step of the prelude or the whole trial."""
    turn, order = moment.turn, scene.order()
    if turn is None and moment.step < scene.prelude:
        return Position(None, moment.step + 1)
    place = order.index(turn.prisoner) + 1 if turn else 0
    return Position(order[place]) if place < len(order) else Position()


def _before(scene: Scene, moment: Moment) -> Position:
    turn, order = moment.turn, scene.order()
    if moment.in_prelude:
        return Position(None, moment.step - 1)
    place = order.index(turn.prisoner) if turn else len(order)
    return Position(order[place - 1], LAST) if place else Position(None, scene.prelude)
