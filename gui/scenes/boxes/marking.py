"""Which boxes are open, lit or dimmed at one moment, and in whose colours."""

import numpy as np

from core.model.batch import Numbers
from core.puzzles.boxes.referee import BoxesTurn
from core.puzzles.boxes.story import BoxesStory
from gui.scenes.boxes.rings import Rings
from gui.scenes.boxes.styles import BAD, FAINT, GOOD, LIT, NEUTRAL, PLAIN, Marking, style_of
from gui.scenes.scene import Moment


class Marker:
    """A box takes the tone of the prisoner whose number, or secret label, it bears."""

    def __init__(self, story: BoxesStory, rings: Rings, label_of: Numbers) -> None:
        self._story = story
        self._rings = rings
        self._count = len(label_of)
        self._outcomes = np.where(np.array(story.record.succeeded)[label_of], GOOD, BAD)

    def marking(self, moment: Moment, hidden: bool, in_the_room: bool) -> Marking:
        if hidden:
            return self._bare(moment)
        attempt = moment.attempt
        if attempt and attempt.finished:
            return self._on_its_cycle(attempt.turn, len(attempt.turn.opened))
        if attempt:
            return self._alone(attempt.turn, len(attempt.turn.opened), failed=False)
        if moment.in_prelude:  # Nobody has succeeded or failed yet.
            return self._unmarked(lids=np.ones(self._count, bool))
        if moment.turn:
            return self._following(moment.turn, moment.step, in_the_room)
        return self._whole(moment.pointed if moment.held is None else None, in_the_room)

    def _bare(self, moment: Moment) -> Marking:
        """Only the boxes that the user opens, and at the end of their turn, where their slip was."""
        attempt = moment.attempt
        if attempt is None:
            return self._unmarked(lids=np.full(self._count, moment.uncovered))
        turn = attempt.turn
        failed = attempt.finished and not turn.succeeded
        search = self._alone(turn, len(turn.opened), failed)
        if not failed:
            return search
        missed = self._story.slips.index(turn.prisoner)
        return search._replace(open=self._lids([*turn.opened, missed]), latest=None, missed=missed)

    def _unmarked(self, lids: Numbers) -> Marking:
        return Marking(self._styles(np.full(self._count, NEUTRAL), lit=[]), lids)

    def _following(self, turn: BoxesTurn, step: int, in_the_room: bool) -> Marking:
        over = step == len(turn.opened)
        # In the room, the cycle would give away where an unfinished search is going.
        if self._story.follows_cycles and (over or not in_the_room):
            return self._on_its_cycle(turn, step)
        return self._alone(turn, step, failed=over and not turn.succeeded)

    def _alone(self, turn: BoxesTurn, step: int, failed: bool) -> Marking:
        """A search by itself, whose tone is known only at its end."""
        opened = list(turn.opened[:step])
        tones = np.full(self._count, NEUTRAL)
        tones[opened] = BAD if failed else GOOD
        styles = self._styles(tones, lit=opened)
        return Marking(styles, self._lids(opened), latest=opened[-1] if opened else None)

    def _on_its_cycle(self, turn: BoxesTurn, step: int) -> Marking:
        opened = list(turn.opened[:step])
        path = self._rings.path(self._story.box_called[turn.prisoner])
        return Marking(
            self._styles(self._outcomes, lit=opened, path=path),
            self._lids(opened),
            first=int(path[0]),
            latest=opened[-1] if opened else None,
            runs_out=self._runs_out(path),
        )

    def _whole(self, pointed: int | None, in_the_room: bool) -> Marking:
        """With the cycle of any box that is pointed at."""
        follows, all_open = self._story.follows_cycles, np.ones(self._count, bool)
        dashed = in_the_room or not follows
        if pointed is None:
            return Marking(self._styles(self._outcomes, lit=[]), all_open, dashed=dashed)
        path = self._rings.path(pointed)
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
        """Beside a `path`, the other boxes are faint."""
        strengths = np.full(self._count, PLAIN if path is None else FAINT)
        if path is not None:
            strengths[path] = PLAIN
        strengths[lit] = LIT
        return style_of(tones, strengths)
