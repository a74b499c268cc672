"""Which boxes are open, lit or dimmed at one moment, and in whose colours."""

import functools
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from core.experiments.shown import BEFORE_SWAP
from core.model.batch import Numbers
from core.puzzles.boxes.left_open import OpenTurn
from core.puzzles.boxes.referee import BoxesTurn
from core.puzzles.boxes.story import BoxesStory
from gui.common.theme import Theme
from gui.scenes.scene import Moment

# A box's style is its tone and its strength, in one number.
GOOD, BAD, NEUTRAL = range(3)
HUES = (4, 2, 1, 3)  # Among the theme's series. They are further tones, which only tell one ring from the next.
FAINT, PLAIN, LIT = range(3)
_STRENGTHS = 3
_PLAIN_TINTS = {GOOD: 0.3, BAD: 0.07, NEUTRAL: 0.13}  # Unlike in grey, too.

OneOrMany = TypeVar("OneOrMany", int, Numbers)


def style_of(tone: OneOrMany, strength: OneOrMany) -> OneOrMany:
    style: OneOrMany = _STRENGTHS * tone + strength
    return style


def tone_of(style: OneOrMany) -> OneOrMany:
    return style // _STRENGTHS


def strength_of(style: OneOrMany) -> OneOrMany:
    return style % _STRENGTHS


class Inks(NamedTuple):
    fill: str
    line: str
    text: str


class Marking(NamedTuple):
    styles: Numbers
    open: Numbers  # Whether each lid is up.
    first: int | None = None  # Where a search began,
    latest: int | None = None  # has got to,
    runs_out: int | None = None  # and must end, on a cycle that is too long.
    missed: int | None = None  # Holds the slip that the user did not find.
    dashed: bool = False  # Whether the bad tone needs more than colour, as no ring's label explains it.
    labels: Numbers | None = None  # The team's secret ones, to hang on the boxes in the room.
    swap: tuple[int, int] | None = None  # The spy's.
    linked: bool = False  # Whether arrows join each box to the next while they move.
    judged: bool = True  # Whether a ring may be called too long.
    runs: Numbers | None = None  # The rising run of each slip.

    def dashes(self, style: int) -> bool:
        """Whether a box of this style has a dashed outline."""
        return self.dashed and tone_of(style) == BAD


@functools.lru_cache(maxsize=2)
def inks(theme: Theme) -> list[Inks]:
    """Returns the colours of each style."""
    by_style = {}
    for tone, colour in enumerate([theme.good, theme.bad, theme.muted, *(theme.series[hue] for hue in HUES)]):
        by_style[style_of(tone, FAINT)] = Inks(
            fill=theme.tint(colour, 0.04), line=theme.tint(colour, 0.35), text=theme.tint(theme.ink, 0.6)
        )
        by_style[style_of(tone, PLAIN)] = Inks(theme.tint(colour, _PLAIN_TINTS.get(tone, 0.22)), colour, theme.ink)
        by_style[style_of(tone, LIT)] = Inks(fill=colour, line=colour, text=theme.paper)
    return [by_style[style] for style in sorted(by_style)]


class Marker:
    """Makes each moment's `Marking`. A box takes the tone of the prisoner whom the story names for it."""

    def __init__(self, story: BoxesStory, cycle_from: Callable[[int], Numbers], label_of: Numbers) -> None:
        self._story = story
        self._cycle_from = cycle_from
        self._labels = label_of if story.relabels else None
        self._count = len(label_of)
        self._outcomes = np.where(np.array(story.record.succeeded)[list(story.judges())], GOOD, BAD)
        self._runs = np.repeat(range(len(story.runs)), [len(run) for run in story.runs]) if story.runs else None

    def of_deal(self, pointed: int | None, ring_of: Numbers) -> Marking:
        """Marks each cycle in a hue that says nothing of who succeeds, and dims all but any that is pointed at."""
        hues = NEUTRAL + 1 + ring_of % len(HUES)
        tones = np.where(np.bincount(ring_of)[ring_of] > 1, hues, NEUTRAL)
        styles = self._styles(tones, lit=[], path=None if pointed is None else self._cycle_from(pointed))
        return Marking(styles, np.ones(self._count, bool), linked=True, judged=False, runs=self._runs)

    def of_trial(self, moment: Moment, in_the_room: bool) -> Marking:
        """Marks the search and the outcomes so far, with the team's secrets."""
        swap = None if moment.users_turn else self._story.swap
        runs = None if moment.attempt else self._runs
        return self._progress(moment, in_the_room)._replace(labels=self._labels, swap=swap, linked=True, runs=runs)

    def _progress(self, moment: Moment, in_the_room: bool) -> Marking:
        attempt = moment.attempt
        if attempt and attempt.finished and isinstance(attempt.turn, OpenTurn):
            return self.of_puzzle(moment)  # No cycle explains how it ended.
        if attempt and attempt.finished:
            return self._on_its_cycle(attempt.turn, len(attempt.turn.opened))
        if attempt:
            return self._alone(attempt.turn, len(attempt.turn.opened), failed=False)
        if moment.in_prelude and moment.step == BEFORE_SWAP:  # Until the spy has been, nothing is settled.
            return self._unmarked(lids=np.ones(self._count, bool))
        if moment.turn:
            return self._following(moment.turn, moment.step, in_the_room)
        return self._whole(moment.pointed if moment.held is None else None, in_the_room)

    def of_puzzle(self, moment: Moment) -> Marking:
        """Marks only the boxes that the user opens, and at the end of their turn, where their slip was."""
        attempt = moment.attempt
        if attempt is None:
            return self._unmarked(lids=np.full(self._count, moment.uncovered))
        turn = attempt.turn
        failed = attempt.finished and not turn.succeeded
        search = self._alone(turn, len(turn.opened), failed)
        if attempt.finished and turn.succeeded and isinstance(turn, OpenTurn):  # The user has played everyone.
            return Marking(self._styles(np.full(self._count, GOOD), lit=search.open), search.open)
        if not failed:
            return search
        missed = self._story.slips.index(turn.prisoner)
        return search._replace(open=search.open | self._lids([missed]), latest=None, missed=missed)

    def _unmarked(self, lids: Numbers) -> Marking:
        return Marking(self._styles(np.full(self._count, NEUTRAL), lit=[]), lids)

    def _following(self, turn: BoxesTurn, step: int, in_the_room: bool) -> Marking:
        over = step == len(turn.opened)
        # In the room, the cycle would give away where an unfinished search is going.
        if self._story.follows_cycles and (over or not in_the_room):
            return self._on_its_cycle(turn, step)
        return self._alone(turn, step, failed=(over and not turn.succeeded) or step > self._story.rules.opens)

    def _alone(self, turn: BoxesTurn, step: int, failed: bool) -> Marking:
        """Marks a search by itself, whose tone is known only at its end."""
        opened = list(turn.opened[:step])
        tones = np.full(self._count, NEUTRAL)
        tones[opened] = BAD if failed else GOOD
        found_open = turn.found_open if isinstance(turn, OpenTurn) else []
        showing = self._story.slips.index(turn.prisoner) if turn.succeeded and not turn.opened else None
        lids = self._lids([*found_open, *opened])
        return Marking(self._styles(tones, lit=opened), lids, first=showing, latest=opened[-1] if opened else None)

    def _on_its_cycle(self, turn: BoxesTurn, step: int) -> Marking:
        opened = list(turn.opened[:step])
        path = self._cycle_from(self._story.box_called[turn.prisoner])
        return Marking(
            self._styles(self._outcomes, lit=opened, path=path),
            self._lids(opened),
            first=int(path[0]),
            latest=opened[-1] if opened else None,
            runs_out=self._runs_out(path),
        )

    def _whole(self, pointed: int | None, in_the_room: bool) -> Marking:
        """Marks every outcome, and the cycle of any box that is pointed at."""
        follows, all_open = self._story.follows_cycles, np.ones(self._count, bool)
        dashed = in_the_room or not follows
        if pointed is None:  # A win fills the boxes, which shows from afar and in grey.
            styles = self._styles(self._outcomes, lit=self._outcomes == GOOD if self._story.record.won else [])
            return Marking(styles, all_open, dashed=dashed)
        path = self._cycle_from(pointed)
        runs_out = self._runs_out(path) if follows else None
        lit = path if runs_out is None else path[: self._story.rules.opens]
        styles = self._styles(self._outcomes, lit, path)
        return Marking(styles, all_open, first=pointed, runs_out=runs_out, dashed=dashed)

    def _runs_out(self, path: Numbers) -> int | None:
        opens = self._story.rules.opens
        return int(path[opens - 1]) if len(path) > opens else None

    def _lids(self, opened: list[int]) -> Numbers:
        lids = np.zeros(self._count, bool)
        lids[opened] = True
        return lids

    def _styles(self, tones: Numbers, lit: Numbers | list[int], path: Numbers | None = None) -> Numbers:
        """Returns each box's style. Beside a `path`, the other boxes are faint."""
        strengths = np.full(self._count, PLAIN if path is None else FAINT)
        if path is not None:
            strengths[path] = PLAIN
        strengths[lit] = LIT
        return style_of(tones, strengths)
