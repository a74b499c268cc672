"""The order of a trial's steps: the prelude, each prisoner's turn, and then the whole trial."""

from core.experiments.shown import LAST
from gui.scenes.scene import Moment, Scene

PrisonerAndStep = tuple[int | None, int]  # As in `Shown`.
FIRST_FEW, MOST_ONE_BY_ONE = 5, 12  # Moves, for a lecturer's clicker.


def is_time_to_finish(made: int, left: int) -> bool:
    """Whether a lecturer has shown enough moves of a long search for one press to finish it."""
    return made >= FIRST_FEW and made + left > MOST_ONE_BY_ONE


def stepped(scene: Scene, moment: Moment, by: int) -> PrisonerAndStep:
    """The step so far forward or back, going on to the next prisoner. The whole trial lies beyond both ends."""
    turn, forward = moment.turn, by > 0
    if turn:
        end_of_turn = scene.last_step(turn) if forward else 0
        if moment.step != end_of_turn:
            return turn.prisoner, max(0, moment.step + by)
    return _after(scene, moment) if forward else _before(scene, moment)


def _after(scene: Scene, moment: Moment) -> PrisonerAndStep:
    """What follows a finished turn, a step of the prelude or the whole trial."""
    turn, order = moment.turn, scene.order()
    if turn is None and moment.step < scene.prelude:
        return None, moment.step + 1
    place = order.index(turn.prisoner) + 1 if turn else 0
    return (order[place], 0) if place < len(order) else (None, 0)


def _before(scene: Scene, moment: Moment) -> PrisonerAndStep:
    turn, order = moment.turn, scene.order()
    if moment.in_prelude:
        return None, moment.step - 1
    place = order.index(turn.prisoner) if turn else len(order)
    return (order[place - 1], LAST) if place else (None, scene.prelude)
