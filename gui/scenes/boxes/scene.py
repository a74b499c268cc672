"""The picture of the boxes: one deal as cycles or as a room, and a prisoner's way through it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP
from core.model.batch import Numbers
from core.model.trial import Trial
from core.puzzles.boxes.referee import BoxesTurn
from core.puzzles.boxes.story import BoxesStory
from core.puzzles.boxes.strategies import SignalStory
from gui.common.canvas import Canvas, text_width
from gui.common.theme import Look
from gui.scenes.boxes.lettering import Area
from gui.scenes.boxes.marking import Marker, Marking, inks
from gui.scenes.boxes.pointers import MOST_ARCS, MOST_WIDE_ARCS, Pointers, draw_arcs
from gui.scenes.boxes.ring_layout import might_wind
from gui.scenes.boxes.ring_packing import disc_radius
from gui.scenes.boxes.rings import MOST_NODES, NODES_PITCH, Rings, draw_dots, draw_nodes
from gui.scenes.boxes.room import DETAILED_PITCH, PAPERS, Room
from gui.scenes.boxes.team import Team
from gui.scenes.scene import Moment, Motion, Scene, Target, View

CYCLES, ROOM = range(2)
MOST_MOVING_DOTS = 20_000
SAMPLED_ARCS = 100
FADE = 0.05  # The share of the way over which boxes turn into discs.
VEIL = 0.45  # How far the room fades behind its arrows.
ROOM_KEY = "Each box bears its number, and an open one shows its slip above."
WAVY_KEY = "A wavy ring is only a long one, folded to fit."

# The signal band, in pixels.
BAND_HEIGHT = 34
BAND_TEXT = 13
NEAR, FAR = 48, 60  # From its middle to each end of an arrow,
WORDS = 64  # and to its words.


class BoxesScene(Scene):
    story: BoxesStory
    tip = "Click a prisoner to follow them, or drag a box onto another to swap slips."
    views = (
        View("cycles", "Cycles", "Show each box in its cycle"),
        View("room", "Room", "Show the boxes as the prisoners meet them"),
    )
    plain_view = ROOM
    playback_tells = True
    findable = "box"
    turns_have_steps = True
    unveiling = ("Each box holds a slip", "Each slip leads to the next box", "The arrows untangle")
    first_words = "One shuffle of the slips"
    first_look_hides = False
    shows_team = True
    has_facts = True
    steps_a_second = 2.5
    top_speed = 2000

    def __init__(self, trial: Trial, as_dealt: bool = False) -> None:
        """Makes the scene. With `as_dealt`, it shows what the warden left, before any spy or secret labels."""
        super().__init__(trial)
        self.prelude = AFTER_SWAP if self.story.swap else 0
        self._as_dealt = as_dealt
        self._earlier: BoxesScene | None = None

    def arrange(self) -> None:
        story = self.story
        self._earlier = None
        self._slips = story.deal if self._as_dealt else story.slips
        self.box_called = np.arange(self.count) if self._as_dealt else np.array(story.box_called)
        self.label_of = np.argsort(self.box_called)
        top = BAND_HEIGHT if isinstance(story, SignalStory) else 0
        self.team = Team(story, self.width, top, self.height)
        self._area = Area(self.team.width if self.shows_team else 0, top, self.width, self.height)
        secret_labels = self.label_of if story.relabels and not self._as_dealt else None
        self.rings = self._rings_of(story.dealt_cycles if self._as_dealt else story.cycles, secret_labels)
        self.room = Room(self._slips, self._area)
        self.marker = Marker(story, self.rings.path, self.label_of)

    def _rings_of(self, cycles: list[list[int]], secret_labels: Numbers | None) -> Rings:
        lengths = [len(cycle) for cycle in cycles]
        boxes = self.box_called[np.fromiter(chain.from_iterable(cycles), int, self.count)]
        boxes[self.count - lengths.count(1) :].sort()  # Lone boxes stand in order of number, not of secret label.
        longest_allowed = self.story.rules.opens if self.story.follows_cycles else self.count
        return Rings(boxes, lengths, longest_allowed, self._area, secret_labels)

    def at(self, moment: Moment) -> "BoxesScene":
        is_earlier = self._spy_step(moment) == BEFORE_SWAP or (moment.uncovered and self.prelude)
        is_earlier = is_earlier or (moment.first_look and self.story.dealt_cycles is not self.story.cycles)
        if self._as_dealt or not is_earlier:
            return self
        if self._earlier is None:  # Few trials are stepped through, so it is laid out only when asked for.
            self._earlier = BoxesScene(self.trial, as_dealt=True)
            self._earlier.shows_team = self.shows_team
            self._earlier.lay_out(self.width, self.height)
        return self._earlier

    def _spy_step(self, moment: Moment) -> int | None:
        return moment.step if self.prelude and moment.in_prelude else None

    def places(self, view: int) -> Numbers:
        return self.room.places if view == ROOM else self.rings.places

    def pitch(self, view: int) -> float:
        return self.room.pitch if view == ROOM else self.rings.pitch

    def target_at(self, x: float, y: float, view: int, zoom: float) -> Target | None:
        if (prisoner := self.team.prisoner_at(x, y)) is not None:
            return Target(int(self.box_called[prisoner]), by_proxy=True)
        offsets = self.places(view) - (x, y)
        box = int(np.einsum("ij,ij->i", offsets, offsets).argmin())
        distance = np.abs(offsets[box]).max() if view == ROOM else np.hypot(*offsets[box])
        return Target(box) if distance <= max(0.46 * self.pitch(view), 4 / zoom) else None

    def neighbour(self, number: int, across: int, down: int, view: int) -> int:
        if view == ROOM:
            return (number + across + down * self.room.columns) % self.count
        rings = self.rings
        if down:
            ring = (rings.ring_of[number] + down) % len(rings.starts)
            return int(rings.boxes[rings.starts[ring]])
        path = rings.path(number)
        return int(path[across % len(path)])

    def prisoner_at(self, number: int) -> int:
        return int(self.label_of[number])

    def last_step(self, turn: BoxesTurn) -> int:
        return len(turn.opened)

    def slider(self, moment: Moment) -> tuple[int, int]:
        if step := self._spy_step(moment):
            return step - BEFORE_SWAP, AFTER_SWAP - BEFORE_SWAP
        return (moment.step, len(moment.turn.opened)) if moment.turn else (0, self.trial.rules.opens)

    def slid_to(self, moment: Moment, value: int) -> tuple[int | None, int]:
        if self._spy_step(moment):
            return None, BEFORE_SWAP + value
        prisoner = moment.turn.prisoner if moment.turn else 0
        return prisoner, value

    # Words.

    def turn_sentence(self, story: BoxesStory, moment: Moment) -> str:
        return story.step_sentence(moment.turn, moment.step)

    def step_heading(self, story: BoxesStory, moment: Moment) -> str:
        if step := self._spy_step(moment):
            return "Before the spy's swap" if step == BEFORE_SWAP else "After the spy's swap"
        return story.step_heading(moment.turn, moment.step)

    def overview(self, story: BoxesStory, moment: Moment, room: float) -> str:
        if step := self._spy_step(moment):
            return story.swap_sentence(done=step == AFTER_SWAP)
        if moment.pointed is not None:
            return story.box_sentence(self.rings.path(moment.pointed).tolist())
        if moment.view == ROOM and story.runs:
            return self.remark(story, moment)
        overview = f"{story.overview()} {self.remark(story, moment)}".strip()
        return f"{overview} {self.tip}" if len(overview + self.tip) < room else overview

    def first_sentence(self, moment: Moment, look: Look) -> str:
        story = self.story.counting_from(look.base)
        if (box := moment.pointed) is not None:
            cycle = self.at(moment).rings.path(box)
            return f"{story.slip_sentence(box, story.deal[box], len(cycle))} {self.tip}"
        if moment.view == CYCLES:
            opening = super().first_sentence(moment, look)
        elif self.room.pitch < DETAILED_PITCH:
            opening = "Each square is a box. Scroll to zoom in on its slip."
        else:
            opening = "The prisoners find the boxes closed. Here each shows its slip above its number."
        return f"{opening} {self.remark(story, moment)}".strip()

    def sentence(self, moment: Moment, look: Look) -> str:
        if moment.held is not None and not moment.attempt:
            return f"Choose the box whose slip to swap with that of box {moment.held + look.base}."
        sentence = super().sentence(moment, look)
        is_too_small = moment.users_turn and self.room.pitch < DETAILED_PITCH
        return f"{sentence} Scroll to zoom in on the boxes." if is_too_small else sentence

    def puzzle_key(self, story: BoxesStory, moment: Moment) -> str:
        return f"{ROOM_KEY} {story.question_sentence() if moment.uncovered else story.puzzle_sentence()}"

    def trial_key(self, story: BoxesStory, moment: Moment) -> str:
        if moment.first_look:
            how_to_read = ROOM_KEY if moment.view == ROOM else self.trial.game.puzzle.words.picture
            return f"{how_to_read} {self.remark(story, moment)}".strip()
        sentences = [ROOM_KEY] if moment.view == ROOM else []
        if step := self._spy_step(moment):
            sentences.append(story.swap_sentence(done=step == AFTER_SWAP))
        elif moment.view == CYCLES or not (moment.turn or moment.attempt):  # The cycles would tell how a search ends.
            sentences.append(story.overview(judged=moment.turn is None))
        sentences.append(self.remark(story, moment))
        if self.shows_team and not (moment.attempt or step == BEFORE_SWAP):
            sentences.append("Ticks mark the prisoners who succeeded.")
        return " ".join(filter(None, sentences))

    def remark(self, story: BoxesStory, moment: Moment) -> str:
        """Explains any rising runs in the room, or any wavy ring."""
        if moment.view == ROOM:
            return story.runs_sentence([paper.name for paper in PAPERS]) if story.runs and not moment.attempt else ""
        if not self.width:  # A caption is written before the layout, which depends on the room that it leaves.
            return (
                WAVY_KEY.replace("A ", "Any ", 1)
                if might_wind(max(len(story.cycles[0]), len(story.dealt_cycles[0])), self.count)
                else ""
            )
        return WAVY_KEY if self.at(moment).rings.any_is_wavy else ""

    # Painting.

    def paint_puzzle(self, canvas: Canvas, story: BoxesStory, moment: Moment) -> None:
        scene = self.at(moment)
        scene._paint_boxes(canvas, moment, scene.marker.of_puzzle(moment))
        self._paint_team(canvas, moment, self.team.waiting())

    def paint_trial(self, canvas: Canvas, story: BoxesStory, moment: Moment) -> None:
        scene = self.at(moment)
        if moment.first_look:
            pointed = moment.pointed if moment.held is None else None
            scene._paint_boxes(canvas, moment, scene.marker.of_deal(pointed, scene.rings.ring_of))
            self._paint_team(canvas, moment, self.team.waiting())
            return
        scene._paint_boxes(canvas, moment, scene.marker.of_trial(moment, in_the_room=moment.view == ROOM))
        pointed = None if moment.pointed is None or moment.users_turn else self.prisoner_at(moment.pointed)
        self._paint_team(canvas, moment, self.team.tones(moment), pointed)
        if isinstance(story, SignalStory) and not moment.attempt:
            _paint_signal_band(canvas, story, str(self.trial.strategy.warnings[0]), moment)

    def _paint_team(self, canvas: Canvas, moment: Moment, tones: Numbers, pointed: int | None = None) -> None:
        if self.shows_team:
            self.team.paint(canvas, moment, tones, pointed)

    def _paint_boxes(self, canvas: Canvas, moment: Moment, marking: Marking) -> None:
        view = moment.view
        if moment.motion:
            self._paint_moving(canvas, view, moment.motion, marking)
            return
        if view == ROOM:
            self.room.paint(canvas, marking, moment.settled)
        else:
            self.rings.paint(canvas, marking)
        pointers = Pointers(canvas, self.room if view == ROOM else self.rings, self._area, marking)
        for box in marking.swap or ():
            pointers.outline(box, canvas.theme.series[1])
        self._point_at_the_search(pointers, canvas, moment, marking)
        if marking.swap:  # After the outlines, which would cut through its notes.
            self._point_at_the_spy(pointers, marking.swap, view, canvas.theme.series[1])
        if moment.held is not None:
            pointers.outline(moment.held, canvas.theme.ink, dashed=True)
            if moment.pointed is not None:
                pointers.arrow(moment.held, moment.pointed, canvas.theme.ink, both_ways=True)

    def _paint_moving(self, canvas: Canvas, view: int, motion: Motion, marking: Marking) -> None:
        """Draws the boxes on their way. The room fades as they leave it, once its arrows have been drawn."""

        def between(old: Any, new: Any) -> Any:
            return old + (new - old) * motion.done

        spots = canvas.pixels(between(motion.places, self.places(view)))
        pitch = between(motion.pitch, self.pitch(view)) * canvas.zoom
        roundness = between(float(motion.view == CYCLES), float(view == CYCLES))
        left_the_room = min(1, roundness / FADE)
        if left_the_room < 1:
            veil = VEIL * motion.drawn if motion.view == ROOM else 0
            with _faded(canvas, (1 - veil) * (1 - left_the_room)):
                self.room.paint(canvas, marking, settled=1)
        if marking.linked:
            drawn = motion.drawn if view == CYCLES else left_the_room
            self._paint_links(canvas, spots, marking, pitch, roundness, drawn)
        if left_the_room:
            with _faded(canvas, left_the_room):
                _paint_travellers(canvas, spots, marking, pitch, roundness)

    def _paint_links(
        self, canvas: Canvas, spots: Numbers, marking: Marking, pitch: float, roundness: float, drawn: float
    ) -> None:
        """Draws the arrow from each box to the next, or from a sample of very many."""
        boxes = np.arange(0, self.count, 1 if self.count <= MOST_ARCS else math.ceil(self.count / SAMPLED_ARCS))
        starts, ends = spots[boxes], spots[self.box_called[self.room.slips[boxes]]]
        styles, wide = marking.styles[boxes], self.count <= MOST_WIDE_ARCS
        for style in set(styles.tolist()):
            alike, colour = styles == style, inks(canvas.theme)[style].line
            draw_arcs(canvas, starts[alike], ends[alike], 1.1 * disc_radius(pitch), colour, 1 - roundness, drawn, wide)

    def _point_at_the_spy(self, pointers: Pointers, swap: tuple[int, int], view: int, colour: str) -> None:
        if self._as_dealt and view == ROOM:
            pointers.arrow(*swap, colour, both_ways=True)
        for box in swap:
            if view == CYCLES:
                pointers.note(box, "spy cuts here" if self._as_dealt else "spy's cut", colour)
            elif not self._as_dealt:
                pointers.note(box, "spy", colour)

    def _point_at_the_search(self, pointers: Pointers, canvas: Canvas, moment: Moment, marking: Marking) -> None:
        ink = canvas.theme.ink
        for box in {marking.first, marking.latest, marking.runs_out, marking.missed, moment.pointed}:
            if box is not None:
                pointers.outline(box, ink)
        if moment.view == ROOM and moment.turn and moment.step and self.story.follows_cycles:
            opened = moment.turn.opened[: moment.step]
            if moment.step == len(moment.turn.opened):  # The slip that ends a search leads back to its first box.
                pointers.trail([*opened, opened[0]] if moment.turn.succeeded else opened, ink)
            elif moment.step > 1:
                pointers.trail(opened[:-1], canvas.theme.muted)
                pointers.arrow(opened[-2], opened[-1], ink)
        if marking.runs_out is not None:
            pointers.note(marking.runs_out, "openings run out", canvas.theme.bad)
        if marking.missed is not None:
            pointers.note(marking.missed, "your slip", ink)


@contextmanager
def _faded(canvas: Canvas, opacity: float) -> Iterator[None]:
    canvas.painter.setOpacity(opacity)
    yield
    canvas.painter.setOpacity(1)


def _paint_travellers(canvas: Canvas, spots: Numbers, marking: Marking, pitch: float, roundness: float) -> None:
    """Draws moving boxes: numbered if they are large enough, and otherwise as dots."""
    shown = np.flatnonzero(canvas.shows(spots, pitch))
    if len(shown) <= MOST_NODES and pitch >= NODES_PITCH:
        draw_nodes(canvas, shown, spots[shown], marking, pitch, roundness)
        return
    shown = shown[:: max(1, len(shown) // MOST_MOVING_DOTS)]
    styles = marking.styles[shown]
    for style in np.flatnonzero(np.bincount(styles)).tolist():
        draw_dots(canvas, spots[shown[styles == style]], inks(canvas.theme)[style].line, pitch)


def _paint_signal_band(canvas: Canvas, story: SignalStory, warning: str, moment: Moment) -> None:
    """Draws the strip above the boxes, for a strategy that passes a signal from each prisoner to the next."""
    theme, window = canvas.theme, canvas.window
    turn = moment.turn
    band = QRectF(window.left(), window.top(), window.width(), BAND_HEIGHT - 5)
    canvas.style(theme.panel)
    canvas.painter.drawRoundedRect(band, 6, 6)
    x, y = band.center().x(), band.center().y()
    if turn is None:
        fitting = BAND_TEXT * (window.width() - 12) // text_width(warning, BAND_TEXT)
        canvas.text(x, y, warning, min(BAND_TEXT, fitting), theme.muted)
        return

    colour = theme.series[1]
    received = "nothing" if turn.received is None else story.signal_words(turn.received)
    sent = story.signal_words(turn.sent) if moment.step == len(turn.opened) else "…"
    learns, passes = f"learns {received}", f"passes on {sent}"
    widest = max(text_width(learns, BAND_TEXT), text_width(passes, BAND_TEXT))
    size = min(BAND_TEXT, BAND_TEXT * (window.width() / 2 - WORDS) // widest)
    canvas.text(x, y, f"Prisoner {story.number(turn.prisoner)}", BAND_TEXT, theme.ink, bold=True)
    canvas.arrow(np.array([x - FAR, y]), np.array([x - NEAR, y]), 0, colour, 1.6)
    canvas.text(x - WORDS, y, learns, size, colour, anchor=1)
    canvas.arrow(np.array([x + NEAR, y]), np.array([x + FAR, y]), 0, colour, 1.6)
    canvas.text(x + WORDS, y, passes, size, colour, anchor=0)
