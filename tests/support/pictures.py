"""Reading a picture as a person would: its colours and shapes from pixels, and its words and arrows from SVG.

A scene's layout says where to look. What is there is read only from what was painted.
"""

import math
import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QBuffer, QRectF, QSize, QVariantAnimation
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from core.experiments.experiment import Experiment
from core.model.trial import play_trial
from gui.common.canvas import Canvas
from gui.common.theme import Look, font
from gui.scenes.boxes.lettering import tag_colour
from gui.scenes.boxes.ring_packing import disc_radius
from gui.scenes.boxes.room import SLIP_PAPER, TAGGED_MIDDLE, TAGGED_SIZE
from gui.scenes.boxes.team import HEAD
from gui.scenes.catalog import scene_of
from gui.scenes.hats.people import DETAILED_UNIT, DISTANT_HATS, hat_colours
from gui.scenes.scene import Moment
from tests.support.user import wait_until

SIZE = (720, 580)
SVG = "{http://www.w3.org/2000/svg}"
GOOD, BAD, NEUTRAL = "good", "bad", "muted"  # Tones, by their names in a theme.


def scene_for(puzzle, strategy, seed=1, deal=None, forced=(), **settings):
    """Of the first trial, laid out."""
    experiment = Experiment(puzzle, settings, (strategy,), seed=seed)
    (loaded,) = experiment.load_strategies()
    scene = scene_of(play_trial(experiment.game, loaded, deal=deal, forced=frozenset(forced)))
    scene.lay_out(*SIZE)
    return scene


def painted(scene, moment=None, sharpness=2, **look):
    """As for a file, with `sharpness` pixels to each of the scene's. `look` holds any fields of `Look`."""
    moment, look = moment or Moment(), Look(**look)

    def paint(device, scale=1):
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            scene.paint(Canvas(painter, look, QRectF(0, 0, scene.width, scene.height)), moment)

    image = QImage(QSize(scene.width, scene.height) * sharpness, QImage.Format.Format_RGB32)
    image.fill(QColor(look.theme.paper))
    paint(image, sharpness)
    shown = scene.as_shown(moment, look.hidden)
    return Picture(scene.at(shown), shown.view, look.theme, image, paint)


def on_screen(user):
    """What the tab in front shows once nothing moves. Read it before the user does anything else."""
    user.settle()
    widget, playback = user.tab.watch.view, user.tab.state.playback
    wait_until(lambda: playback.scene.height == widget.height() and widget.laid_out)  # A notice may just have gone.
    assert widget.zoom == 1
    for animation in widget.findChildren(QVariantAnimation):
        animation.setCurrentTime(animation.duration())
    theme = user.preferences.look.theme
    scene = playback.scene.at(playback.shown)
    picture = Picture(scene, playback.shown.view, theme, widget.grab().toImage(), widget.render)
    picture.places = picture.places.round()  # On screen, shapes are stamped on whole pixels.
    return picture


# Any picture.


class Text(NamedTuple):
    words: str
    middle: tuple[float, float]
    colour: str
    size: float
    width: float


class Arrow(NamedTuple):
    """Between two boxes or prisoners. A head with no shaft counts as a loop."""

    start: int
    end: int
    dashed: bool = False


class _Shaft(NamedTuple):
    start: np.ndarray
    end: np.ndarray
    dashed: bool


class Picture:
    """Points are in the scene's own pixels. A `reach` is half of a rectangle's width and height."""

    def __init__(self, scene, view, theme, image, paint):
        self.scene = scene
        self.view = view
        self.theme = theme
        self.places = scene.places(view)
        self.pitch = scene.pitch(view)
        self._paint = paint
        self._sharpness = image.width() / scene.width
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        self._pixels = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]

    def pixels(self, middle, reach=0):
        """By row, column and channel."""
        left, top = np.maximum(0, (np.asarray(middle) - reach) * self._sharpness).astype(int)
        right, bottom = ((np.asarray(middle) + reach) * self._sharpness).astype(int)
        return self._pixels[top : bottom + 1, left : right + 1].astype(int)

    def colour(self, middle, reach=0):
        """The commonest, which is the fill behind any lettering."""
        packed = self.pixels(middle, reach) @ (1 << 16, 1 << 8, 1)
        ((commonest, _),) = Counter(packed.ravel().tolist()).most_common(1)
        return f"#{commonest:06x}"

    def boldest_colour(self, middle, reach):
        """The least like the paper, which is that of a thin line or a dot."""
        pixels = self.pixels(middle, reach).reshape(-1, 3)
        return QColor(*pixels[self.contrast(pixels).argmax()].tolist()).name()

    def contrast(self, pixels):
        return np.abs(pixels - _channels(self.theme.paper)).sum(axis=-1)

    def tone(self, colour):
        """Which of the theme's tones this is, however far it has faded towards the paper. None if it is none."""
        paper = _channels(self.theme.paper)
        seen = _channels(colour) - paper
        errors = {}
        for tone in (GOOD, BAD, NEUTRAL):
            full = _channels(getattr(self.theme, tone)) - paper
            strength = seen @ full / (full @ full)
            errors[tone] = np.abs(seen - strength * full).max() if strength > 0.02 else math.inf
        closest = min(errors, key=errors.get)
        return closest if errors[closest] < 3 else None

    def has_tone(self, tone):
        """Whether it shows anywhere, in its full colour or near it."""
        colour = _channels(getattr(self.theme, tone)).astype(np.int16)
        red, green, blue = (np.abs(self._pixels[..., channel] - colour[channel]) < 30 for channel in range(3))
        return bool((red & green & blue).any())

    def edge_is_dashed(self, middle, half_length):
        """A level edge that is solid looks the same all the way along."""
        columns = self.pixels(middle, (half_length, 1))
        return bool(np.ptp(columns, axis=1).max() > 60)

    def circle_is_dashed(self, middle, radius):
        angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
        points = middle + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        columns, rows = (points * self._sharpness).astype(int).T
        inks = self.contrast(self._pixels[rows, columns])
        gaps = inks < 0.5 * inks.max()
        return bool(gaps.mean() > 0.2)

    def nearest(self, point):
        """The box or prisoner."""
        return int(np.hypot(*(self.places - point).T).argmin())

    @cached_property
    def texts(self):
        return [_text(element) for _, element in self._elements("text")]

    @property
    def words(self):
        return [text.words for text in self.texts]

    def words_at(self, middle, reach):
        """Of whatever is centred within this rectangle."""
        within = (np.abs(self._text_middles - middle) <= reach).all(axis=1)
        return " ".join(self.texts[place].words for place in np.flatnonzero(within))

    @cached_property
    def arrows(self):
        shafts = [_shaft(group, element) for group, element in self._elements("polyline")]
        polygons = [_points(element.get("points")) for _, element in self._elements("polygon")]
        paths = [_points(element.get("d")) for _, element in self._elements("path")]
        outlines = [np.unique(points, axis=0) for points in polygons + paths]
        triangles = [corners for corners in outlines if len(corners) == 3]
        # The wash inside a ring of three has its corners on the boxes.
        heads = [one for one in triangles if max(math.dist(at, self.places[self.nearest(at)]) for at in one) > 1]
        return sorted(self._arrow(corners, shafts) for corners in heads)

    @cached_property
    def heads(self):
        """The corners of each triangle, in the order in which they were drawn."""
        shapes = [
            element.get("points") or element.get("d")
            for tag in ("polygon", "path")
            for _, element in self._elements(tag)
        ]
        return [points[:3] for points in map(_points, shapes) if len(np.unique(points, axis=0)) == 3]

    def lines(self, colour):
        """The points of each open line in this colour."""
        lines = self._elements("polyline")
        return [_points(element.get("points")) for group, element in lines if group.get("stroke") == colour]

    def _arrow(self, corners, shafts):
        middle = corners.mean(axis=0)
        tip = max(corners, key=lambda corner: math.dist(corner, middle))
        head = math.dist(tip, middle)
        for shaft in sorted(shafts, key=lambda shaft: math.dist(shaft.end, middle)):
            if math.dist(shaft.end, middle) < 0.7 * head and (shaft.end - shaft.start) @ (tip - middle) > 0:
                return Arrow(self.nearest(_tail(shaft, shafts)), self.nearest(tip), shaft.dashed)
        return Arrow(self.nearest(tip), self.nearest(tip))

    @cached_property
    def _text_middles(self):
        return np.reshape([text.middle for text in self.texts], (-1, 2))

    def _elements(self, tag):
        """Each with the group that holds its style. Shapes in units of their own, such as a nose, are left out."""
        groups = [group for group in self._svg.iter(f"{SVG}g") if group.get("transform") == "matrix(1,0,0,1,0,0)"]
        return [(group, element) for group in groups for element in group.findall(SVG + tag)]

    @cached_property
    def _svg(self):
        buffer = QBuffer()
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(QSize(self.scene.width, self.scene.height))
        self._paint(generator)
        return ElementTree.fromstring(buffer.data().data())


def _channels(colour):
    return np.array(QColor(colour).getRgb()[:3])


def _points(numbers):
    return np.array(re.findall(r"-?[\d.]+(?:e[-+]\d+)?", numbers), float).reshape(-1, 2)


def _shaft(group, element):
    start, *_, end = _points(element.get("points"))
    return _Shaft(start, end, dashed=group.get("stroke-dasharray", "none") != "none")


def _tail(shaft, shafts):
    """Where a shaft begins, which for a curve of many pieces is the start of the first."""
    earlier = {tuple(piece.end): piece.start for piece in shafts}
    start = shaft.start
    while tuple(start) in earlier:
        start = earlier.pop(tuple(start))
    return start


def _text(element):
    bold = int(element.get("font-weight")) > 400
    size = float(element.get("font-size"))
    metrics = QFontMetricsF(font(size, bold))
    x = float(element.get("x")) + metrics.horizontalAdvance(element.text) / 2
    y = float(element.get("y")) - metrics.capHeight() / 2
    return Text(element.text, (x, y), element.get("fill"), size, metrics.horizontalAdvance(element.text))


# The boxes.


class Box(NamedTuple):
    label: str
    tone: str | None
    lit: bool
    dashed: bool
    slip: str | None = None  # None if no slip shows.


def read_boxes(picture):
    """In either view, if they are drawn large enough to bear their numbers."""
    in_the_room = picture.scene.views[picture.view].key == "room"
    read = _box_in_the_room if in_the_room else _box_on_a_ring
    return [read(picture, place, picture.pitch) for place in picture.places]


def _box_on_a_ring(picture, place, pitch):
    fill = picture.colour(place, 0.7 * disc_radius(pitch))
    label = picture.words_at(place, 0.1 * pitch)
    return Box(label, picture.tone(fill), _is_lit(picture, fill), picture.circle_is_dashed(place, disc_radius(pitch)))


def _box_in_the_room(picture, place, pitch):
    is_tagged = (picture.pixels(place, 0.45 * pitch) == _channels(tag_colour(picture.theme))).all(axis=2).any()
    if is_tagged:
        place, pitch = place + np.array([0, TAGGED_MIDDLE * pitch]), TAGGED_SIZE * pitch
    slip, front, foot = (place + np.array([0, down * pitch]) for down in (-0.17, 0.24, 0.44))
    fill = picture.colour(front, (0.35 * pitch, 0.15 * pitch))
    slip_words = picture.words_at(slip, 0.08 * pitch)
    slip_shows = slip_words or picture.colour(slip, (0.28 * pitch, 0.15 * pitch)) == SLIP_PAPER
    return Box(
        label=picture.words_at(front, 0.08 * pitch),
        tone=picture.tone(fill),
        lit=_is_lit(picture, fill),
        dashed=picture.edge_is_dashed(foot, 0.3 * pitch),
        slip=slip_words if slip_shows else None,
    )


def read_team(picture):
    """The mark on each prisoner beside the boxes, or None, if they are drawn as figures."""
    team = picture.scene.team
    return [_mark_at(picture, (x, y + HEAD * team.pitch), 0.29 * team.pitch) for x, y in team.places]


def _mark_at(picture, middle, radius):
    fill = picture.colour(middle, 0.7 * radius)
    tone = {picture.theme.good: GOOD, picture.theme.bad: BAD}.get(fill)
    if tone is None:
        return None
    faint = 0.6 * picture.contrast(_channels(fill))
    shapes = [
        shape
        for shape, points in _TELLING_POINTS.items()
        if all(picture.contrast(picture.pixels(middle + radius * np.array(point))).min() < faint for point in points)
    ]
    return Mark(" and ".join(shapes), tone)


def _is_lit(picture, fill):
    return fill in (picture.theme.good, picture.theme.bad, picture.theme.muted)


# Prisoners in hats. Lengths are in prisoners' widths, from the neck.


class Patch(NamedTuple):
    """A hat or a bubble."""

    text: str
    fill: str


class Mark(NamedTuple):
    shape: str
    tone: str


TICK, CROSS = Mark("tick", GOOD), Mark("cross", BAD)
SMILE, FROWN, STRAIGHT = "smile", "frown", "straight"
MOUTH_WITH = {TICK: SMILE, CROSS: FROWN, None: STRAIGHT}

# Points of a mark's disc, in radii, that only this shape passes through.
_TELLING_POINTS = {"tick": [(-0.5, 0.05), (-0.15, 0.4)], "cross": [(-0.33, -0.33), (0.33, 0.33)]}


class Prisoner(NamedTuple):
    """In a distant crowd there is no text and no mouth, and a concealed hat is None."""

    label: str
    hat: Patch | None
    bubble: Patch | None
    dashed: bool  # The bubble's outline.
    mark: Mark | None
    mouth: str | None


def in_colour(colour):
    """A hat or bubble of this colour, from close up."""
    return Patch(str(colour), hat_colours(colour)[0])


def in_distant_colour(colour):
    fill = hat_colours(colour)[0]
    return Patch("", DISTANT_HATS.get(fill, fill))


def concealed(theme):
    """A hat that cannot be seen, from close up."""
    return Patch("?", theme.panel)


def read_prisoners(picture):
    """Of any `HatScene`."""
    return [_Figure(picture, place).read() for place in picture.places]


class _Figure:
    def __init__(self, picture, neck):
        self._picture = picture
        self._neck = neck
        self._unit = picture.pitch
        self._stance = picture.scene.stance
        self._distant = self._unit < DETAILED_UNIT

    def read(self):
        across, down = self._stance.bubble
        bubble = self._patch(across, down, text_reach=0.25)  # A bubble with a word in it grows to the right.
        has_outline = bubble is not None and not self._distant
        return Prisoner(
            label=self._picture.words_at(self._at(0, 0.335), 0.1 * self._unit),
            hat=self._patch(0, -0.555, text_reach=0.1),
            bubble=bubble,
            dashed=has_outline and self._picture.edge_is_dashed(self._at(across, down - 0.19), 0.09 * self._unit),
            mark=self._mark(),
            mouth=None if self._distant else self._mouth(),
        )

    def _at(self, across, down):
        return self._neck + self._unit * np.array([across, down])

    def _patch(self, across, down, text_reach):
        middle = self._at(across, down)
        fill = self._picture.colour(middle, 0 if self._distant else 0.16 * self._unit)
        text = self._picture.words_at(middle, (text_reach * self._unit, 0.1 * self._unit))
        return Patch(text, fill) if text or fill not in _backgrounds(self._picture.theme) else None

    def _mark(self):
        picture = self._picture
        middle, radius = self._at(*self._stance.mark), 0.152 * self._unit
        # Above and below the strokes of either shape.
        fills = {picture.colour(middle + np.array([0, side * 0.75 * radius])) for side in (-1, 1)}
        tones = [tone for tone in (GOOD, BAD) if getattr(picture.theme, tone) in fills]
        if not tones:
            return None
        disc = picture.contrast(_channels(getattr(picture.theme, tones[0])))

        def is_stroked(point):
            return picture.contrast(picture.pixels(middle + radius * np.array(point))).min() < 0.6 * disc

        shapes = [shape for shape, points in _TELLING_POINTS.items() if all(map(is_stroked, points))]
        return Mark(" and ".join(shapes), tones[0])

    def _mouth(self):
        columns = (0.08, 0.112, 0.144) if self._stance.sideways else (-0.05, 0, 0.05)
        left, middle, right = map(self._depth_of_lips, columns)
        sag = middle - (left + right) / 2
        if abs(sag) < 0.005:
            return STRAIGHT
        return SMILE if sag > 0 else FROWN

    def _depth_of_lips(self, across):
        """How far down the dark part of a strip of the face is."""
        half_height = 0.04
        brightness = self._picture.pixels(self._at(across, -0.062), (0, half_height * self._unit)).sum(axis=(1, 2))
        skin = brightness[0]
        darkness = np.maximum(0, skin - brightness)
        return np.average(np.linspace(-half_height, half_height, len(darkness)), weights=darkness)


def _backgrounds(theme):
    """The paper, the floor and the light on the watched prisoner."""
    return theme.paper, theme.panel, theme.tint(theme.good, 0.12)
