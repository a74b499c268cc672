"""A lesson's words as HTML. All that its author typed is escaped here."""

import html
import itertools

from PySide6.QtGui import QPainter

from core.experiments.formula import Formula, pieces_of
from core.experiments.lessons.lesson import Card, Lesson, cards_at
from gui.common.prose import ITEM, TIMES_TEN, UNBROKEN_TIMES_TEN
from gui.common.theme import LIGHT
from gui.lessons.web.frames import address_of, painted

TONES = {True: "good", False: "bad", None: ""}
WIDEST_MATHS = 4000  # Pixels.


def tag(name: str, inside: str | None = "", kind: str = "", /, **attributes: object) -> str:
    """An element of class `kind`, around HTML. With None inside, it has no end. An attribute of None is left out."""
    named = {"class": kind or None} | {key.replace("_", "-"): value for key, value in attributes.items()}
    written = "".join(f' {key}="{html.escape(str(value))}"' for key, value in named.items() if value is not None)
    return f"<{name}{written}>" if inside is None else f"<{name}{written}>{inside}</{name}>"


def maths(formula: Formula, inline: bool = True) -> str:
    """A formula as an image, since many phones have no font for MathML."""
    from gui.common.typesetting import SIZE, typeset  # ziamath is slow to import.

    drawing = typeset(formula, LIGHT.ink, inline=inline)
    bounds = drawing.bounds

    def paint(painter: QPainter) -> None:
        painter.translate(-bounds.topLeft())
        drawing.paint(painter)

    address = address_of(painted(paint, bounds.width(), bounds.height(), min(1.5, WIDEST_MATHS / bounds.width())))
    style = f"width:{bounds.width() / SIZE:.2f}em;vertical-align:{-bounds.bottom() / SIZE:.2f}em"
    return tag("img", None, "maths", alt=formula.text, style=style, src=address)


def line(text: str) -> str:
    """Words with any $maths$ in them."""
    pieces = pieces_of(text.replace(TIMES_TEN, UNBROKEN_TIMES_TEN))
    return "".join(html.escape(piece) if isinstance(piece, str) else maths(piece) for piece in pieces)


def prose(text: str) -> str:
    """Each line as a paragraph, or as an item of a list if it begins with a dash."""
    blocks = []
    for is_list, lines in itertools.groupby(filter(None, text.split("\n")), lambda one: one.startswith(ITEM)):
        parts = "".join(tag("li" if is_list else "p", line(one.removeprefix(ITEM)), dir="auto") for one in lines)
        blocks.append(tag("ul", parts) if is_list else parts)
    return "".join(blocks)


def card(heading: str, inside: str, good: bool | None = None, **attributes: object) -> str:
    heading = tag("h3", html.escape(heading)) if heading else ""
    return tag("div", heading + inside, f"card {TONES[good]}", **attributes)


def _cards_of_bet(lesson: Lesson, place: int, bet_place: int) -> list[tuple[int | None, Card]]:
    """The card that each answer to a bet brings to a step, if any. None stands for passing the bet over."""
    bet, usual = lesson.steps[bet_place].bet, cards_at(lesson, place, {})
    choices = [None, *range(len(bet.answers))] if bet else []
    brought = ((choice, one) for choice in choices for one in cards_at(lesson, place, {bet_place: choice}))
    return [(choice, one) for choice, one in brought if one not in usual]


def settled_bets(lesson: Lesson, place: int) -> str:
    """Every card with which a step might settle an earlier bet. The script shows those that apply."""
    earlier = sorted(one for one in {lesson.bet_recalled_at(place), place - 1} if one is not None and one >= 0)
    return "".join(
        card(one.heading, prose(one.text), one.good, data_bet=bet, data_choice="" if choice is None else choice)
        for bet in earlier
        for choice, one in _cards_of_bet(lesson, place, bet)
    )


def own_bet(lesson: Lesson, place: int) -> str:
    """A step's bet. Each answer unfolds its reply, which needs no script."""
    answers, asked = [], None
    for choice, asked in _cards_of_bet(lesson, place, place):
        assert choice is not None
        mark = {True: "✓ Right.", False: "✗ No.", None: ""}[asked.good]
        if asked.good is False and asked.right is not None:
            mark += f" The answer: “{asked.answers[asked.right]}”."
        reply = tag("div", prose(f"{mark} {asked.reply}".strip() or "Your guess is noted."), TONES[asked.good])
        summary = tag("summary", line(asked.answers[choice]), dir="auto")
        answers.append(tag("details", summary + reply, data_answer=choice, data_key=asked.digits[choice]))
    return card(asked.heading, prose(asked.text) + "".join(answers)) if asked else ""
