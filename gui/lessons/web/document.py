"""A lesson as one HTML file, which holds its pictures, style and script, and so needs no network."""

import base64
import hashlib
import html
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

from core.experiments.lessons.lesson import Lesson, Step
from core.experiments.lessons.worked import Stage
from core.files import disk
from gui.common.theme import LIGHT, Look
from gui.lessons.panes import ANSWER_IS_HIDDEN
from gui.lessons.web.frames import Frame, address_of, evenly, frames_of, image_of
from gui.lessons.web.markup import TONES, card, line, maths, own_bet, prose, settled_bets, tag

TEXT = 14  # The size of type in a picture.
FEW_STEPS = 50  # A lesson of more has as many pixels in all, so coarser pictures.
FINE, COARSE = 3, 2  # An image's pixels for each of the page's.
PLAYBACK_BYTES = 5_000_000  # A lesson's playbacks share these, by skipping frames.
MOST_FRAMES = 120
FEW_FRAMES = 12  # A longer playback is coarse until its end.

_PLAYS_ITSELF = "In the app, this turn is yours. Here it is played for you, one move at a time."
_WORKED = {
    "play": _PLAYS_ITSELF,
    "follow": _PLAYS_ITSELF,
    "edit": "In the app, you would change this yourself. Think what you would try, and then see one way.",
}
_BUTTONS = {"undo": "Undo", "advance": "Next move", "end": "To the end"}
_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline';
 script-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="data:,"><style>{style}</style><script>{script}</script></head>
<body><header>{heading}<select class="scripted" aria-label="Go to a step">{contents}</select></header>
<main>{steps}</main>
<nav class="scripted"><button id="back">Back</button><span id="place"></span><button id="next">Next</button></nav>
</body></html>
"""


def write_web_page(lesson: Lesson, worked: Sequence[list[Stage]], path: Path) -> disk.Writing:
    """Writes the page, from the stages that `play_steps` made of each step. It yields after each frame."""
    budget, sections = _Budget(lesson), []
    for place, stages in enumerate(worked):
        frames = []
        for frame in budget.draw(place, stages):
            frames.append(frame)
            yield place / len(worked)
        sections.append(_section(lesson, place, frames, [stage.choice for stage in stages if stage.choice]))
        yield (place + 1) / len(worked)
    disk.write_whole(path, _page(lesson, sections).encode(errors="replace"))


def _page(lesson: Lesson, sections: list[str]) -> str:
    style, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("page.css", "page.js"))
    return _PAGE.format(
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        title=html.escape(lesson.title or "Lesson"),
        heading=tag("h1", html.escape(lesson.title), dir="auto"),
        style=style,
        script=script,
        contents="".join(_contents(*chapter) for chapter in lesson.chapters),
        steps="\n".join(sections),
    )


class _Budget:
    """Shares a page's bytes among the playbacks of its steps, which are drawn in order."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._spare_bytes = PLAYBACK_BYTES

    def draw(self, place: int, stages: list[Stage]) -> Iterator[str]:
        """Yields a step's frames: as many as its share of the bytes allows, and always the first and the last."""
        step = self._lesson.steps[place].finished
        look = Look(LIGHT, self._lesson.base, step.shown.hidden, TEXT)
        frames = frames_of(step, stages, look)
        if not frames:
            return
        scale = FINE * min(1, math.sqrt(FEW_STEPS / len(self._lesson.steps)))
        last = _frame(step, frames[-1], image_of(frames[-1], look, scale, trimmed=len(frames) == 1))
        playbacks = sum(bool(later.task.action) for later in self._lesson.steps[place:])
        share = self._spare_bytes * 4 / max(playbacks, 6)  # More than an even share, since most playbacks are short.
        passing_scale = scale if len(frames) <= FEW_FRAMES else min(scale, COARSE)
        typical = last
        if len(frames) > FEW_FRAMES:  # The end of a playback may look nothing like the rest.
            middle = frames[len(frames) // 2]
            typical = _frame(step, middle, image_of(middle, look, passing_scale))
        affordable = int(share / len(typical))
        kept = frames if frames[0].choice else evenly(frames, min(max(2, affordable), MOST_FRAMES))
        for frame in kept[:-1]:
            if len(kept) < len(frames):
                frame = frame._replace(sentence=f"{frame.sentence} (This page skips some moves.)")
            drawn = _frame(step, frame, image_of(frame, look, passing_scale))
            self._spare_bytes -= len(drawn)
            yield drawn
        yield last


def _section(lesson: Lesson, place: int, frames: list[str], choices: list[str]) -> str:
    step = lesson.steps[place].finished
    chapter = tag("p", html.escape(step.chapter), "chapter", dir="auto")
    title = tag("h2", tag("span", str(place + 1), "number") + line(step.title), dir="auto", tabindex=-1)
    words = chapter + title + prose(step.text) + settled_bets(lesson, place)
    if len(frames) > 1 and not choices and step.task.action in _WORKED:
        words += card("Worked example", prose(_WORKED[step.task.action]))
    stage = _stage(frames, choices) if frames else prose("" if step.shown.filled == "words" else ANSWER_IS_HIDDEN)
    if (formula := lesson.steps[place].mathematics).text:
        stage += tag("p", maths(formula, inline=False), "formula")
    parts = tag("div", words, "words") + tag("div", stage, "stage") + tag("div", own_bet(lesson, place), "bet")
    return tag("section", parts, "" if frames else "alone", id=f"step-{place + 1}")


def _contents(chapter: str, places: range) -> str:
    """A chapter's steps by number alone, since a title may answer a bet."""
    options = "".join(tag("option", f"Step {place + 1}") for place in places)
    return tag("optgroup", options, label=chapter) if chapter else options


def _frame(step: Step, frame: Frame, drawn: Image.Image) -> str:
    heading = tag("p", html.escape(frame.heading), f"verdict {TONES[frame.good]}")
    image = tag("img", None, alt=frame.description, width=drawn.width, height=drawn.height, src=address_of(drawn))
    reply = {True: step.task.success, False: step.task.failure, None: ""}[frame.succeeded]
    told = tag("p", html.escape(frame.sentence)) + (card("", prose(reply), frame.succeeded) if reply else "")
    return tag("figure", heading + tag("div", image, "picture") + tag("figcaption", told))


def _stage(frames: list[str], choices: list[str]) -> str:
    """The frames, above buttons that pick one or step through them."""
    if choices:
        buttons = ["Light:", *(tag("button", name, data_frame=choices.index(name)) for name in sorted(choices))]
    else:
        buttons = [tag("button", words, kind) for kind, words in _BUTTONS.items() if len(frames) > 1]
        buttons.append(tag("button", "Enlarge", "enlarge"))
    figures = tag("div", "".join(frames), "frames", aria_live="polite")
    controls = tag("div", "".join(buttons), "controls scripted")
    return tag("div", figures + controls, "viewer picked" if choices else "viewer")
