"""The flags that style a figure, and the check that they suit it."""

import argparse
from dataclasses import fields
from pathlib import Path

from core.experiments import style
from core.experiments.chart import Chart
from core.experiments.drawables import Findings, drawable, source_of
from core.experiments.experiment import Experiment
from core.experiments.shown import Shown
from core.experiments.style import Style
from core.model.errors import Refusal

_OF_AXES = ("x_range", "y_range", "x_label", "y_label")


def unicode(typed: str) -> str:
    """An argument as text, taking bytes that the locale could not decode for UTF-8."""
    return typed.encode(errors="surrogateescape").decode(errors="replace")


def add_figure_flags(parser: argparse.ArgumentParser, subcommand: str) -> None:
    add = parser.add_argument_group("figures").add_argument
    switch = argparse.BooleanOptionalAction
    add("--size", metavar="column|page|slide|WxH", type=style.read_size, help="W and H are in millimetres")
    add("--font-size", metavar="POINTS", type=style.FONT_SIZE.read, help="of the ordinary type")
    add("--face", metavar="sans|serif", type=style.FACE.read, help="of all the type (default sans)")
    add("--dpi", metavar="N", type=style.DPI.read, help="of a .png")
    add("--width", metavar="PIXELS", type=style.PIXELS.read, help="of a .png or .gif, in place of --dpi")
    add("--bare", action="store_true", help="leave off the title and caption")
    if subcommand == "show":
        add("--team", action=switch, help="draw the prisoners beside the boxes (default), or do not")
        add("--verdict", action=switch, help="draw how the trial came out (default), or only its cycles or hats")
    else:
        for axis in "xy":
            words = "in the units of the CSV, where a rate is from 0 to 1"
            add(f"--{axis}-range", metavar="A:B", type=style.read_range, help=words)
            add(f"--{axis}-label", metavar="TEXT", type=unicode, help="it may hold $maths$")
        add("--legend", action=switch, help="draw the legend (default), or do not")
        add("--annotations", action=switch, help="mark a histogram's won and lost areas (default), or do not")
    if subcommand in ("show", "simulate"):
        add("--speed", metavar="TIMES", type=style.SPEED.read, help="of a .gif: 2 is twice as fast")


def style_from(options: argparse.Namespace) -> Style:
    given = {field.name: getattr(options, field.name, None) for field in fields(Style)}
    return Style(**{name: value for name, value in given.items() if value is not None})


def check_style(chosen: Style, experiment: Experiment, figures: dict[str, Path]) -> None:
    """Refuse, before the run, a style that the figures in these files could not have."""
    from core.experiments.formula import split_maths  # It would slow the launch.

    for words in (chosen.title, chosen.x_label, chosen.y_label):
        split_maths(words)
    paper = chosen.paper(square="picture" in figures)
    if any(path.suffix.lower() in (".png", ".gif") for path in figures.values()):
        style.check_pixels(*paper.pixels)
    if flag := next((name for name in _OF_AXES if getattr(chosen, name)), None):
        has_axes = source_of(experiment.puzzle, experiment.plot) in ("run", "sweep")
        if not has_axes:
            raise Refusal(f"The {experiment.plot} chart has no axes, so it takes no --{flag.replace('_', '-')}.")
        empty = drawable(experiment, Shown().of(experiment.plot), Findings())
        assert isinstance(empty, Chart)
        chosen.check_ranges(empty)
