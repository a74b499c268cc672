"""What every picture offers to the view that shows it and the playback that steps through it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from core.model.batch import Numbers
from core.model.referee import Attempt, Move
from core.model.story import Verdict
from core.model.trial import Trial
from gui.common.canvas import Canvas
from gui.common.theme import Look

SMALLEST_SIZE = (200, 160)
LETTERS_IN_TWO_LINES = 3.4  # For each size of type in the picture's width.


class View(NamedTuple):
    """One of the ways in which a scene can draw a deal."""

    key: str
    title: str
    tip: str


class Target(NamedTuple):
    """The place under the pointer: a box or a prisoner."""

    number: int
    on_value: bool = False  # On what was dealt there, such as the hat.
    by_proxy: bool = False  # On the prisoner who belongs to that place, but is drawn away from it.


class Choice(NamedTuple):
    """Something that the user can say, when playing."""

    move: Move
    key: str  # What to type for it.
    name: str  # Which shows the key too.
    fill: str | None


class Motion(NamedTuple):
    """Things on their way from where they were."""

    places: Numbers
    pitch: float
    view: int
    done: float
    drawn: float = 1  # How far any arrows have been drawn, which comes before anything moves.


class Moment(NamedTuple):
    """How much of a trial is shown. With no turn, step 0 is the whole trial at its end, and others are its prelude."""

    turn: Any = None
    step: int = 0
    view: int = 0  # Among the scene's `views`.
    attempt: Attempt[Any] | None = None  # The user is playing, or has just played.
    pointed: int | None = None  # By the pointer or the keyboard.
    held: int | None = None  # Picked up, to be swapped.
    considered: int = 0  # Among the scene's `choices`, the one that Enter would say.
    settled: float = 1  # How far the latest step's movement has got.
    motion: Motion | None = None
    uncovered: bool = False  # Though the answer is hidden, the whole deal is shown.
    first_look: bool = False  # A new tab shows the deal, and nothing of how it came out.

    @property
    def users_turn(self) -> bool:
        return self.attempt is not None and not self.attempt.finished

    @property
    def in_prelude(self) -> bool:
        return self.turn is None and self.attempt is None and self.step > 0

    @property
    def in_playback(self) -> bool:
        return self.attempt is None and (self.turn is not None or self.in_prelude)


class Scene(ABC):
    """The picture of a trial. It is made and laid out in a worker thread, so neither step may touch Qt.

    Only this class asks whether the answer is hidden. If it is, a subclass is asked for the puzzle alone, through
    `paint_puzzle` and `puzzle_key`, at a moment that gives nothing away. Words need no layout, except in `sentence`.
    """

    tip: str
    views: tuple[View, ...] = ()  # If there is a choice.
    plain_view = 0  # The one that gives nothing away.
    first_words: str  # Over the picture in a new tab, in place of a verdict.
    first_look_hides = True  # Whether a new tab shows just the puzzle, as if the answer were hidden.
    shows_team = False  # Whether the prisoners stand apart from the deal. A figure may leave them out.
    has_facts = False  # Whether its story has any.
    playback_tells = False  # Whether watching a turn would give the trick away.
    findable = ""  # What a number can find.
    prelude = 0  # How many steps come before the first prisoner's turn. They count from 1.
    turns_have_steps = False
    unveiling: tuple[str, ...] = ()  # Titles for the plain view, and for two movements from there to the first.
    steps_a_second = 0.5
    top_speed = 100  # Of playback, in times the usual.
    width = height = 0.0  # Until it is laid out.

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.story: Any = trial.story(base=1)  # For its facts. Words come from the story that a method is given.
        self.count = len(trial.deal)

    def lay_out(self, width: float, height: float) -> None:
        """Lays the picture out for a size in pixels."""
        self.width = max(width, SMALLEST_SIZE[0])
        self.height = max(height, SMALLEST_SIZE[1])
        self.arrange()

    @abstractmethod
    def arrange(self) -> None:
        """Give everything its place within `width` and `height`."""

    # What may be shown.

    @property
    def has_choice_of_view(self) -> bool:
        """Whether this trial can be drawn in more than the plain view."""
        return bool(self.views)

    @classmethod
    def as_shown(cls, moment: Moment, hidden: bool) -> Moment:
        """Returns the moment to show. With the answer hidden, it has the plain view and no playback that would tell."""
        if not hidden:
            return moment
        plain = moment._replace(view=cls.plain_view)
        return plain._replace(turn=None, step=0) if cls.playback_tells else plain

    @classmethod
    def view_to_play_in(cls, chosen: int) -> int:
        """Returns the view for the user's turn: the plain one, unless the chosen one shows only what they may know."""
        return cls.plain_view

    def _prepared(self, moment: Moment, look: Look) -> tuple[Any, Moment]:
        """Returns the story as the reader counts, and the moment to show."""
        return self.trial.story(look.base), self.as_shown(moment, look.hidden)

    def paint(self, canvas: Canvas, moment: Moment) -> None:
        paint = self.paint_puzzle if canvas.look.hidden else self.paint_trial
        paint(canvas, *self._prepared(moment, canvas.look))

    def key(self, moment: Moment, look: Look) -> str:
        """Says how to read the picture, for a caption and for a screen reader."""
        key = self.puzzle_key if look.hidden else self.trial_key
        return key(*self._prepared(moment, look))

    def verdict(self, moment: Moment, look: Look) -> Verdict | None:
        """Returns how the trial or the user's turn came out, or None while that is concealed."""
        story, attempt = self.trial.story(look.base), moment.attempt
        if attempt and attempt.finished:
            return story.own_verdict(attempt.turn) if look.hidden else story.attempt_verdict(attempt)
        return None if attempt or look.hidden else story.verdict()

    def sentence(self, moment: Moment, look: Look) -> str:
        """Says what is happening, for under the picture in the window."""
        story, moment = self._prepared(moment, look)
        if moment.attempt:
            return str(story.attempt_sentence(moment.attempt, look.hidden))
        if look.hidden:
            return str(story.sight_sentence(moment.turn.prisoner) if moment.turn else story.puzzle_sentence())
        if moment.turn:
            return self.turn_sentence(story, moment)
        return self.overview(story, moment, room=LETTERS_IN_TWO_LINES * self.width / look.text)

    def heading(self, moment: Moment, look: Look) -> str:
        """Returns a figure's heading. In a playback it names the step, since the verdict would run ahead."""
        story, moment = self._prepared(moment, look)
        if moment.first_look and not look.hidden:
            return self.first_words
        if not moment.in_playback:
            return str(self.verdict(moment, look) or self.trial.game.puzzle.words.heading(self.trial.rules))
        if look.hidden:
            return f"What prisoner {story.number(moment.turn.prisoner)} sees"
        return self.step_heading(story, moment)

    def caption(self, moment: Moment, look: Look) -> str:
        """Returns a figure's caption: what happens in any turn that is shown, and how to read the picture."""
        moment, key = self.as_shown(moment, look.hidden), self.key(moment, look)
        # Not a subclass's `sentence`, which may tell the user what to click.
        return f"{Scene.sentence(self, moment, look)} {key}" if moment.turn or moment.attempt else key

    def first_sentence(self, moment: Moment, look: Look) -> str:
        """Says what the picture shows, for a new tab."""
        return self.trial.game.puzzle.words.picture

    def remark(self, story: Any, moment: Moment) -> str:
        """Explains whatever in the trial's picture would puzzle someone who knows the rest."""
        return ""

    # The puzzle alone.

    @abstractmethod
    def paint_puzzle(self, canvas: Canvas, story: Any, moment: Moment) -> None:
        """Draws only what the rules give: nothing of the strategy, and no outcome but the user's own."""

    @abstractmethod
    def puzzle_key(self, story: Any, moment: Moment) -> str:
        """Says how to read what `paint_puzzle` draws."""

    # The trial, with its answer.

    @abstractmethod
    def paint_trial(self, canvas: Canvas, story: Any, moment: Moment) -> None:
        """Draws the strategy at work, and the outcomes that are known by this moment."""

    @abstractmethod
    def trial_key(self, story: Any, moment: Moment) -> str:
        """Says how to read what `paint_trial` draws."""

    @abstractmethod
    def turn_sentence(self, story: Any, moment: Moment) -> str:
        """Says what happens at this moment of a prisoner's turn."""

    @abstractmethod
    def step_heading(self, story: Any, moment: Moment) -> str:
        """Names a moment of a prisoner's turn, or of the prelude, in a few words."""

    @abstractmethod
    def overview(self, story: Any, moment: Moment, room: float) -> str:
        """Returns what to say when no turn is shown. There is `room` for about so many letters."""

    # Places.

    @abstractmethod
    def places(self, view: int) -> Numbers:
        """Returns where each box or prisoner stands."""

    @abstractmethod
    def pitch(self, view: int) -> float:
        """Returns how far apart the boxes or prisoners stand."""

    @abstractmethod
    def target_at(self, x: float, y: float, view: int, zoom: float) -> Target | None: ...

    def at(self, moment: Moment) -> "Scene":
        """Returns the scene whose places hold at this moment: another, if things stand elsewhere in the prelude."""
        return self

    def neighbour(self, number: int, across: int, down: int, view: int) -> int:
        """Returns the place that an arrow key leads to."""
        return (number + across + down) % self.count

    def prisoner_at(self, number: int) -> int:
        return number

    def shows_sight(self, view: int) -> bool:
        """Whether this view has room for lines of sight, so that the user may draw them."""
        return False

    def choices(self) -> Sequence[Choice]:
        """Returns what the user can say when playing. With none, the user plays by clicking places."""
        return ()

    # Playback. Unless a scene says otherwise, each prisoner's turn is one step.

    def order(self) -> Sequence[int]:
        return range(self.count)

    def last_step(self, turn: Any) -> int:
        return 0

    def slider(self, moment: Moment) -> tuple[int, int]:
        """Returns the slider's value and its maximum."""
        value = self.order().index(moment.turn.prisoner) if moment.turn else self.count
        return value, self.count

    def slid_to(self, moment: Moment, value: int) -> tuple[int | None, int]:
        """Returns the prisoner and step at a slider's value."""
        prisoner = self.order()[value] if value < self.count else None
        return prisoner, 0
