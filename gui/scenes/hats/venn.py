"""A second view for seven who may pass: three overlapping circles, with what a prisoner makes of them."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from core.model.batch import Numbers
from core.puzzles.hat_games.circles import CIRCLE_NAMES, TEAM, Circles, circles_round
from core.puzzles.hat_games.colours import NAMES
from core.puzzles.hat_games.passing_strategies import HammingStory
from core.puzzles.hat_games.story import HatStory
from gui.common.canvas import SMALLEST_TEXT, Canvas, text_width, wrapped
from gui.scenes.hats.circle import PassingScene
from gui.scenes.hats.people import Person, Placement, Stance
from gui.scenes.scene import Moment, View

PEOPLE, CIRCLES = range(2)

# In radii, from the middle of the three circles' bounds.
CENTRES = np.array([[-0.5, -0.433], [0.5, -0.433], [0, 0.433]])
HUB = CENTRES.mean(axis=0)
REACH = {1: 1.87, 2: 2.55, 3: 0}  # How far out one stands in so many circles, against the mean of their centres.
LABELS = np.array([[-0.82, -1.4], [0.82, -1.4], [0, 1.45]])
BOUNDS = np.array([3.06, 3.16])
UNIT = 0.41
STANCE = Stance((0.52, -0.2), (0.47, 0.3), (-0.42, -0.82, 0.42, 0.58))

PANEL_BESIDE, PANEL_BELOW = 0.36, 0.36  # Shares of the width, or of the height.
# In sizes of type.
LINE = 1.4
SMALL_RADIUS = 2.5
PANEL_WIDTH = 17.5


def _draw_circles(canvas: Canvas, middle: Numbers, radius: float, circles: Circles, unsure: Sequence[int] = ()) -> None:
    """Draws an odd circle bold and shaded, an even one dashed, and one that may be either with a plain line."""
    theme, centres = canvas.theme, middle + radius * CENTRES
    shade = theme.series[4]
    odd = [circle for circle in circles.odd if circle not in unsure]
    canvas.painter.save()
    canvas.painter.setOpacity(0.13 * canvas.painter.opacity())
    canvas.style(shade)
    for x, y in centres[odd]:
        canvas.circle(x, y, radius)
    canvas.painter.restore()
    width = max(1.2, radius / 100)
    for circle, (x, y) in enumerate(centres):
        if circle in odd:
            canvas.style(None, shade, 2.2 * width)
        else:
            canvas.style(None, theme.muted, width, dashed=circle not in unsure)
        canvas.circle(x, y, radius)


def _draw_small(canvas: Canvas, middle: Numbers, size: float, circles: Circles) -> None:
    radius, small = SMALL_RADIUS * size, max(SMALLEST_TEXT, 0.8 * size)
    _draw_circles(canvas, middle, radius, circles)
    for circle, (x, y) in enumerate(middle + radius * (HUB + 1.8 * (CENTRES - HUB))):
        canvas.text(x, y, circles.parity(circle), small, canvas.theme.ink, bold=circle in circles.odd)


class VennScene(PassingScene):
    """Draws the circles for seven who use Hamming's code, and leaves any other team where it stands."""

    views = (
        View("people", "People", "Show the prisoners where they stand"),
        View("circles", "Circles", "Show the seven in three circles, each odd or even"),
    )

    @property
    def has_choice_of_view(self) -> bool:
        return isinstance(self.story, HammingStory) and self.count == TEAM

    def _in_circles(self, view: int) -> bool:
        return view == CIRCLES and self.has_choice_of_view

    def lay_out(self, width: float, height: float) -> None:
        super().lay_out(width, height)
        whole = np.array([self.width, self.height])
        beside, below = whole * (1 - PANEL_BESIDE, 1), whole * (1, 1 - PANEL_BELOW)
        is_beside = (beside / BOUNDS).min() >= (below / BOUNDS).min()
        room = beside if is_beside else below
        self._radius, self._centre = float((room / BOUNDS).min()), room / 2
        corner = room * ((1, 0) if is_beside else (0, 1))
        self._panel = np.array([corner, whole])
        regions = [CENTRES[circles_round(prisoner)] for prisoner in range(TEAM)]
        middles = np.array([HUB + REACH[len(region)] * (region.mean(axis=0) - HUB) for region in regions])
        necks = middles + np.array([0, 0.11 * UNIT])
        self._in_regions = Placement(self._centre + self._radius * necks, UNIT * self._radius, STANCE)

    def placement(self, view: int) -> Placement:
        return self._in_regions if self._in_circles(view) else super().placement(view)

    def shows_sight(self, view: int) -> bool:
        return not self._in_circles(view) and super().shows_sight(view)

    def person(self, prisoner: int, watched: int | None, moment: Moment) -> Person:
        """Leaves out notes and passes among the circles, which have no room for words."""
        person = super().person(prisoner, watched, moment)
        if not self._in_circles(moment.view):
            return person
        has_guessed = person.says is not None and person.says.colour is not None
        return person._replace(note="", says=person.says if has_guessed else None)

    def trial_key(self, story: HatStory, moment: Moment) -> str:
        people = super().trial_key(story, moment)
        if not self._in_circles(moment.view):
            return people
        return f"An odd circle is shaded, and an even one dashed. Only guesses are shown. {people}"

    def paint_scenery(self, canvas: Canvas, story: HatStory, moment: Moment) -> None:
        if not (self._in_circles(moment.view) and isinstance(story, HammingStory)):
            super().paint_scenery(canvas, story, moment)
            return
        turn = self.watched(moment)
        unseen = turn.prisoner if turn and not (moment.attempt and moment.attempt.finished) else None
        circles = story.circles() if unseen is None else story.circles_seen(unseen)
        unsure = [] if unseen is None else circles_round(unseen)
        middle, radius = canvas.pixels(self._centre), self._radius * canvas.zoom
        _draw_circles(canvas, middle, radius, circles, unsure)
        size = max(SMALLEST_TEXT, 0.115 * radius)
        for circle, (x, y) in enumerate(middle + radius * LABELS):
            outcome = " + ?" if circle in unsure else f", {circles.parity(circle)}"
            words = f"{CIRCLE_NAMES[circle]}: {circles.whites[circle]} white{outcome}"
            is_odd = circle in circles.odd and circle not in unsure
            canvas.style(canvas.theme.paper, canvas.theme.rule)
            canvas.rounded(x, y, text_width(words, size, is_odd) + size, 1.6 * size, 0.4 * size)
            canvas.text(x, y, words, size, canvas.theme.ink, bold=is_odd)
        self._paint_panel(canvas, story, moment)

    def _paint_panel(self, canvas: Canvas, story: HammingStory, moment: Moment) -> None:
        """Writes what the circles mean for the team, or shows them under each colour of the followed prisoner's hat."""
        (left, top), (right, bottom) = canvas.pixels(self._panel)
        area, theme = QRectF(left, top, right - left, bottom - top), canvas.theme
        turn = self.watched(moment)
        cases = story.both_colours(turn.prisoner) if turn else []
        title, words = story.circles_in_words(turn, undecided=moment.users_turn)
        most = min(max(canvas.look.text + 2, self.height / 26) * canvas.zoom, area.width() / PANEL_WIDTH)
        drawing = 3 * SMALL_RADIUS + LINE + 0.6 if cases else 0
        for size in range(max(SMALLEST_TEXT, int(most)), SMALLEST_TEXT - 1, -1):
            lines = wrapped(words, size, area.width() - 2 * size)
            height = size * (LINE * (1 + len(lines)) + drawing)
            if height <= area.height():
                break
        x, y = area.center().x(), area.center().y() - (height - LINE * size) / 2
        canvas.text(x, y, title, 1.1 * size, theme.ink, bold=True)
        for colour, case in enumerate(cases):
            across = x + (colour - 0.5) * PANEL_WIDTH / 2 * size
            heading = f"If {NAMES[colour]}" + ("" if moment.users_turn else f": {case.quality}")
            stands_out = not (case.odd or moment.users_turn)
            canvas.text(across, y + LINE * size, heading, size, theme.bad if stands_out else theme.ink, stands_out)
            _draw_small(canvas, np.array([across, y + (LINE + 0.7 + 1.5 * SMALL_RADIUS) * size]), size, case)
        for place, line in enumerate(lines, start=1):
            canvas.text(x, y + (drawing + place * LINE) * size, line, size, theme.ink)
