"""The picture of the boxes: one deal as cycles or as a room, and a prisoner's way through it."""

import math
from itertools import chain
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from core.model.puzzle import Turn
from core.model.trial import Trial
from core.puzzles.boxes import story
from gui.common.canvas import Canvas, text_width
from gui.common.theme import Look
from gui.scenes.boxes.ring_shapes import NODE
from gui.scenes.boxes.rings import MOST_NODES, Rings, beside, clearance, draw_dots, draw_nodes
from gui.scenes.boxes.room import DETAILED_PITCH, Room
from gui.scenes.boxes.styles import BAD, FAINT, GOOD, LIT, NEUTRAL, PLAIN, Marking, inks
from gui.scenes.scene import Moment, Motion, Scene, Target

CYCLES, ROOM = range(2)
SIGNAL_BAND = 34  # Kept clear at the top, for a strategy that passes a signal on.


class BoxesScene(Scene):
    views = (("Cycles", "Show each box in its cycle"), ("Room", "Show the boxes as the prisoners meet them"))
    attempt_view = ROOM
    swappable = True
    findable = "box"
    steps_a_second = 2.5
    tip = "Click a box to follow it, or drag it onto another to swap slips."

    def __init__(self, trial: Trial, width: float, height: float) -> None:
        super().__init__(trial, width, height)
        self.loops = story.loops(trial)
        self.box_called = np.array(self.loops.box_called or range(self.count))
        self.label_of = np.argsort(self.box_called)
        labels = np.fromiter(chain.from_iterable(self.loops.cycles), int, self.count)
        area = (width, SIGNAL_BAND if trial.strategy.channel else 0, height)
        self.rings = Rings(
            self.box_called[labels],
            [len(cycle) for cycle in self.loops.cycles],
            trial.rules.opens if self.loops.followed else self.count,
            area,
        )
        self.room = Room(self.loops.slips, area)
        self.tones = np.where(np.array(trial.succeeded)[self.label_of], GOOD, BAD)

    def places(self, view: int) -> Numbers:
        return self.room.places if view == ROOM else self.rings.places

    def pitch(self, view: int) -> float:
        return self.room.pitch if view == ROOM else self.rings.pitch

    def target_at(self, x: float, y: float, view: int, zoom: float) -> Target | None:
        offsets = self.places(view) - (x, y)
        box = int(np.einsum("ij,ij->i", offsets, offsets).argmin())
        distance = np.abs(offsets[box]).max() if view == ROOM else np.hypot(*offsets[box])
        return Target(box) if distance <= max(0.46 * self.pitch(view), 4 / zoom) else None

    def neighbour(self, number: int, across: int, down: int, view: int) -> int:
        if view == ROOM:
            return (number + across + down * self.room.columns) % self.count
        if down:
            return int(
                self.rings.boxes[self.rings.starts[(self.rings.ring_of[number] + down) % len(self.rings.starts)]]
            )
        path = self.rings.path(number)
        return int(path[across % len(path)])

    def prisoner_at(self, number: int) -> int:
        return int(self.label_of[number])

    def last_step(self, turn: Turn) -> int:
        return len(turn.opened)

    def slider(self, moment: Moment) -> tuple[int, int]:
        return (moment.step, len(moment.turn.opened)) if moment.turn else (0, self.trial.rules.opens)

    def slid_to(self, moment: Moment, value: int) -> tuple[int | None, int]:
        return moment.turn.prisoner if moment.turn else 0, value

    def sentence(self, moment: Moment, look: Look) -> str:
        if moment.attempt:
            prisoner = moment.attempt.turn.prisoner
            cycle = len(self.rings.path(self.box_called[prisoner]))
            zoom = " Zoom in to read the boxes." if moment.users_turn and self.room.pitch < DETAILED_PITCH else ""
            return story.attempt_sentence(self.trial, moment.attempt, cycle, look.base) + zoom
        if moment.held is not None:
            return f"Choose the box whose slip to swap with that of box {moment.held + look.base}."
        if moment.turn:
            return story.step_sentence(self.trial, moment.turn, moment.step, look.base)
        if moment.pointed is not None:
            return story.box_sentence(self.trial, self.rings.path(moment.pointed).tolist(), look.base, look.hidden)
        overview = story.overview(self.trial, look.base, look.hidden)
        room_for_tip = len(overview + self.tip) * look.text < 3.4 * self.width  # Two lines.
        return f"{overview} {self.tip}" if room_for_tip else overview

    def key(self, moment: Moment, look: Look) -> str:
        cycles = story.overview(self.trial, look.base, look.hidden or moment.turn is not None)
        return (
            f"Each box bears its number, and an open one shows its slip above. {cycles}"
            if moment.view == ROOM
            else cycles
        )

    def marking(self, moment: Moment, hidden: bool) -> Marking:
        followed, opens = self.loops.followed, self.trial.rules.opens
        tones = np.full(self.count, NEUTRAL) if hidden or moment.users_turn else self.tones
        strengths, lids = np.full(self.count, PLAIN), np.ones(self.count, bool)
        turn = moment.attempt.turn if moment.attempt else moment.turn
        first = latest = runs_out = None
        if turn:
            first = int(self.box_called[turn.prisoner]) if followed and not moment.users_turn else None
            lit = np.array(turn.opened[: len(turn.opened) if moment.attempt else moment.step], int)
            lids[:] = False
            lids[lit] = True
            latest = int(lit[-1]) if len(lit) else None
            if moment.attempt and moment.attempt.finished:
                first, followed = int(self.box_called[turn.prisoner]), True
            elif first is None or (moment.view == ROOM and len(lit) < len(turn.opened)):
                first = None
                # The search alone matters, and its tone is known only at its end.
                over = len(lit) == len(turn.opened) and not moment.attempt and not hidden
                tones = np.full(self.count, NEUTRAL)
                tones[lit] = BAD if over and not turn.succeeded else GOOD
        elif moment.pointed is not None and moment.held is None:
            first = moment.pointed
            lit = self.rings.path(first)[: opens if followed and not hidden else None]
        else:
            lit = np.array([], int)
        if first is not None:
            path = self.rings.path(first)
            strengths[:] = FAINT
            strengths[path] = PLAIN
            runs_out = int(path[opens - 1]) if followed and len(path) > opens and not hidden else None
        strengths[lit] = LIT
        return Marking(3 * tones + strengths, lids, first, latest, runs_out, not self.loops.followed and not turn)

    def paint(self, canvas: Canvas, moment: Moment) -> None:
        marking = self.marking(moment, canvas.look.hidden)
        if moment.motion:
            self._paint_moving(canvas, moment.view, moment.motion, marking)
            return
        if moment.view == ROOM:
            self.room.paint(canvas, marking, moment.settled)
        else:
            self.rings.paint(canvas, marking)
        if not moment.users_turn:
            self._paint_spy(canvas, moment.view)
        self._paint_pointers(canvas, moment, marking)
        if self.trial.strategy.channel and not moment.attempt:
            self._paint_signal(canvas, moment)

    def _paint_moving(self, canvas: Canvas, view: int, motion: Motion, marking: Marking) -> None:
        def between(old: Any, new: Any) -> Any:
            return old + (new - old) * motion.done

        spots = canvas.pixels(between(motion.places, self.places(view)))
        pitch = between(motion.pitch, self.pitch(view)) * canvas.zoom
        shown, ringed = (
            np.flatnonzero(canvas.shows(spots, pitch)),
            between(motion.view == CYCLES, 1.0 * (view == CYCLES)),
        )
        if len(shown) > MOST_NODES or pitch < 7:
            shown = shown[:: max(1, len(shown) // 20_000)]
            for style, ink in enumerate(inks(canvas.theme)):
                draw_dots(canvas, spots[shown[marking.styles[shown] == style]], ink.line, pitch)
            return
        if self.count <= 300:
            canvas.style(None, canvas.theme.tint(canvas.theme.muted, 0.7 * ringed**2))
            canvas.lines(spots, spots[self.box_called[list(self.loops.slips)]])
        draw_nodes(canvas, shown, spots[shown], marking, pitch, ringed)

    def _outline(self, canvas: Canvas, view: int, box: int, colour: str, dashed: bool = False) -> None:
        (x, y), pitch = canvas.pixels(self.places(view)[box]), self.pitch(view) * canvas.zoom
        canvas.style(None, colour, 2.2, dashed)
        if view == ROOM:
            half = max(4, 0.49 * pitch)
            canvas.painter.drawRoundedRect(QRectF(x - half, y - half, 2 * half, 2 * half), 4, 4)
        else:
            canvas.circle(x, y, max(5, NODE * pitch + 1.5))

    def _note(self, canvas: Canvas, view: int, box: int, words: str, colour: str) -> None:
        """Near a box, where it covers the least, with a line to it."""
        spots, size, pitch = canvas.pixels(self.places(view)), canvas.look.text - 1, self.pitch(view) * canvas.zoom
        spot, half = spots[box], np.array([text_width(words, size) / 2 + size / 2, 0.8 * size])
        if not canvas.shows(spot[None], 0)[0]:
            return
        if view == ROOM:  # Over the edge between two rows, where it hides no number.
            canvas.pill(spot[0], spot[1] + max(0.5 * pitch, 4) + 0.5 * size, words, size, colour)
            return
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        ways = np.column_stack([np.sin(angles), np.cos(angles)])
        gaps = (0.5 * pitch + 4, pitch + 12, 1.6 * pitch + 20, 2.6 * pitch + 20)
        middles = np.concatenate([beside(spot, ways, gap, half) for gap in gaps])
        near = spots[(np.abs(spots - spot) < 3 * pitch + 160).all(axis=1)]
        window = canvas.window
        edges = (window.left(), window.top(), window.right(), window.bottom())
        others = np.concatenate([near[:: max(1, len(near) // 200)], canvas.pixels(self.rings.lettering)])
        room = clearance(middles, half, others, edges)
        middle = middles[np.minimum(room, NODE * pitch + 1).argmax()]
        canvas.style(None, colour)
        canvas.lines(middle[None], (spot + (middle - spot) * 0.46 * pitch / math.dist(middle, spot))[None])
        canvas.pill(middle[0], middle[1], words, size, colour)

    def _paint_pointers(self, canvas: Canvas, moment: Moment, marking: Marking) -> None:
        theme, view = canvas.theme, moment.view
        spots = self.places(view)
        if view == ROOM and moment.turn and moment.step > 1 and not moment.attempt and self.loops.followed:
            start, end = canvas.pixels(spots[list(moment.turn.opened[moment.step - 2 : moment.step])])
            canvas.arrow(start, end, 0.42 * self.pitch(view) * canvas.zoom, theme.ink, 1.6)
        for box in {marking.first, marking.latest, moment.pointed}:
            if box is not None:
                self._outline(canvas, view, box, theme.ink)
        if marking.runs_out is not None:
            self._outline(canvas, view, marking.runs_out, theme.ink)
            self._note(canvas, view, marking.runs_out, "openings run out", theme.bad)
        if moment.held is not None:
            self._outline(canvas, view, moment.held, theme.ink, dashed=True)
            if moment.pointed is not None:
                start, end = canvas.pixels(spots[[moment.held, moment.pointed]])
                for one, other in ((start, end), (end, start)):
                    canvas.arrow(one, other, 0.45 * self.pitch(view) * canvas.zoom, theme.ink, 1.6)

    def _paint_spy(self, canvas: Canvas, view: int) -> None:
        """The two arrows that the spy's swap took away."""
        if not self.loops.swap:
            return
        colour, gap = canvas.theme.series[1], 0.44 * self.pitch(view) * canvas.zoom
        for box in self.loops.swap:
            start, end = canvas.pixels(self.places(view)[[box, self.trial.deal[box]]])
            if view == CYCLES and math.dist(start, end) < 20_000:  # Dashes are slow to draw by the million.
                canvas.arrow(start, end, gap, colour, 1.5, dashed=True)
            self._outline(canvas, view, box, colour)
            self._note(canvas, view, box, "spy's cut" if view == CYCLES else "spy", colour)

    def _paint_signal(self, canvas: Canvas, moment: Moment) -> None:
        theme, turn, window = canvas.theme, moment.turn, canvas.window
        canvas.style(theme.panel)
        canvas.painter.drawRoundedRect(QRectF(window.left(), window.top(), window.width(), SIGNAL_BAND - 5), 6, 6)
        middle, y = window.center().x(), window.top() + (SIGNAL_BAND - 5) / 2
        if turn is None:
            words = f"Bends the rules: {self.trial.strategy.channel}"
            canvas.text(middle, y, words, min(13, 13 * (window.width() - 12) // text_width(words, 13)), theme.muted)
            return
        canvas.text(middle, y, f"Prisoner {turn.prisoner + canvas.look.base}", 13, theme.ink, bold=True)
        sent = story.signal_text(turn.sent) if moment.step == len(turn.opened) else "…"
        for side, words in ((-1, f"learns {story.signal_text(turn.received)}"), (1, f"passes on {sent}")):
            ends = np.array([[middle + side * 58, y], [middle + side * 82, y]])[::side]
            canvas.arrow(ends[0], ends[1], 0, theme.series[1], 1.6)
            canvas.text(middle + side * 88, y, words, 13, theme.series[1], anchor=float(side < 0))
