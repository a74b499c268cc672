"""What every picture offers to the view that shows it and the playback that steps through it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from core.model.batch import Numbers
from core.model.puzzle import Attempt, Deal, Turn
from core.model.trial import Trial
from gui.common.canvas import Canvas
from gui.common.theme import Look

LAST = -1  # As a step: the end of a prisoner's turn.


class Target(NamedTuple):
    """A box or a prisoner under the pointer."""

    number: int
    hat: bool = False


class Motion(NamedTuple):
    """Things on their way from where they were."""

    places: Numbers
    pitch: float
    view: int
    done: float


class Moment(NamedTuple):
    """How much of a trial is shown. With no turn, it is the whole trial at its end."""

    turn: Turn | None = None
    step: int = 0
    view: int = 0  # Among the scene's `views`.
    attempt: Attempt | None = None  # The user is playing, or has just played.
    pointed: int | None = None  # By the pointer or the keyboard.
    held: int | None = None  # Picked up, to be swapped.
    settled: float = 1  # How far the latest step's movement has got.
    motion: Motion | None = None

    @property
    def users_turn(self) -> bool:
        return self.attempt is not None and not self.attempt.finished


class Scene(ABC):
    """Laid out for a size in pixels. It is made in a worker thread, so making one must not touch Qt."""

    views: tuple[tuple[str, str], ...] = ()  # Each view's name and tooltip, if there is a choice.
    attempt_view = 0
    swappable = False
    can_force = False  # Whether a prisoner can be made to call wrongly.
    findable = ""  # What a number can find.
    steps_a_second = 0.5
    tip: str

    def __init__(self, trial: Trial, width: float, height: float) -> None:
        self.trial, self.width, self.height = trial, width, height
        self.count = len(trial.deal)

    @abstractmethod
    def paint(self, canvas: Canvas, moment: Moment) -> None: ...

    @abstractmethod
    def sentence(self, moment: Moment, look: Look) -> str: ...

    @abstractmethod
    def key(self, moment: Moment, look: Look) -> str:
        """How to read the picture, for a caption and for a screen reader."""

    @abstractmethod
    def places(self, view: int) -> Numbers:
        """Where each box or prisoner stands."""

    @abstractmethod
    def pitch(self, view: int) -> float:
        """How far apart they stand."""

    @abstractmethod
    def target_at(self, x: float, y: float, view: int, zoom: float) -> Target | None: ...

    def neighbour(self, number: int, across: int, down: int, view: int) -> int:
        """Where an arrow key leads."""
        return (number + across + down) % self.count

    def prisoner_at(self, number: int) -> int:
        return number

    def changed(self, number: int, by: int) -> Deal | None:
        """The deal with this hat changed."""
        return None

    def choices(self) -> Sequence[tuple[str, str]]:
        """The name and colour of each thing that the user can say when playing, if they do not click."""
        return ()

    # Playback. Unless a scene says otherwise, each prisoner's turn is one step.

    def order(self) -> Sequence[int]:
        return range(self.count)

    def last_step(self, turn: Turn) -> int:
        return 0

    def slider(self, moment: Moment) -> tuple[int, int]:
        """The slider's value and its maximum."""
        return self.order().index(moment.turn.prisoner) if moment.turn else self.count, self.count

    def slid_to(self, moment: Moment, value: int) -> tuple[int | None, int]:
        """The prisoner and step at a slider's value."""
        return self.order()[value] if value < self.count else None, 0
