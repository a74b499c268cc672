"""Putting a figure, or the command line that repeats what is on screen, on the clipboard."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from core.experiments.command import command_line, style_flags
from core.experiments.drawables import source_of
from core.experiments.shown import LAST, Shown
from core.experiments.style import Style
from core.model.errors import Refusal
from core.model.strategy import Strategy
from gui.models.figure_keys import moves, subject_of
from gui.models.tab_state import TabState

# Figures are imported only as they are needed, since they bring pyqtgraph, which would slow the launch.
if TYPE_CHECKING:
    from gui.export.figures import Figure


def put_on_clipboard(figure: "Figure") -> None:
    from gui.export import files

    data = QMimeData()
    data.setImageData(files.image(figure, figure.page))
    data.setData("image/svg+xml", files.encoded(figure, figure.page, ".svg"))
    QGuiApplication.clipboard().setMimeData(data)


def copy_figure(state: TabState, subject: str) -> None:
    from gui.shell.tab_figures import still_figure, still_figures

    if subject in still_figures(state):
        try:
            put_on_clipboard(still_figure(state, subject))
        except Refusal as refusal:  # A size that suited a PDF may be too large for an image.
            state.document.refused.emit(refusal)
        else:
            state.document.told.emit("Copied the figure.")


def copy_plot_command(state: TabState) -> None:
    _copy_command(state, state.experiment.plot)


def copy_trial_command(state: TabState) -> None:
    _copy_command(state, "picture")


def _copy_command(state: TabState, subject: str) -> None:
    """Copy the command that plays a subject. Once its figure has been zoomed or styled, the command draws it too."""
    is_styled = state.styles.of(subject) != Style()
    drawing = Drawing(state.shown.of(subject), state.style_of(subject), ".pdf") if is_styled else None
    try:
        line = command_for(state, subject, drawing)
    except Refusal as refusal:
        state.document.refused.emit(refusal)
    else:
        QGuiApplication.clipboard().setText(line)
        is_secret = state.preferences.hidden  # The line names the strategies.
        state.document.told.emit("Copied the command." if is_secret else f"Copied: {line[:300]}")


class Drawing(NamedTuple):
    """How a command is to draw its figure."""

    shown: Shown
    style: Style
    ending: str


def command_for(state: TabState, key: str, drawing: Drawing | None = None) -> str:
    """The command line that plays a figure as the tab has it, or a run if that cannot be played."""
    subject = subject_of(key)
    subcommand, strategies = _way_to_play(state, subject, is_still=drawing is not None and not moves(key))
    draws_the_first_alone = subject in state.puzzle.measures or source_of(state.puzzle, subject) == "proof"
    if drawing and draws_the_first_alone:
        strategies = sorted(strategies, key=lambda strategy: strategy is not state.document.watched)
    experiment = replace(
        state.snapshot(),
        strategies=tuple(strategy.key for strategy in strategies),
        trials=state.run.trials or state.experiment.trials,
        plot={"picture": "convergence", "table": "team"}.get(subject, subject),
    )
    flags = _drawing_flags(state, key, drawing) if drawing else []
    return command_line(experiment, subcommand, state.preferences.look.base, flags)


def _way_to_play(state: TabState, subject: str, is_still: bool) -> tuple[str, Sequence[Strategy]]:
    """The subcommand that plays a subject, and its strategies."""
    document, source = state.document, source_of(state.puzzle, subject)
    if source == "lengths":
        raise Refusal("Only a lesson draws this figure, so there is no command for it.")
    if source == "trial":
        return "show", [document.watched]
    if source == "table":
        return "simulate", [document.table_strategy]
    if source == "sweep" and state.experiment.sweep:
        return "sweep", document.chosen
    has_every_deal = source == "team" and is_still and state.team.grid and state.team.grid.game.exhaustive
    if (source == "proof" or has_every_deal) and (provable := state.proof.provable().strategies):
        return "prove", provable
    return "simulate", document.fitting


def file_name(state: TabState, key: str, ending: str) -> str:
    return f"{state.puzzle.key}-{key}{ending}"


def _drawing_flags(state: TabState, key: str, drawing: Drawing) -> list[str]:
    shown, style, ending = drawing
    is_picture = shown.subject == "picture"
    flags = ["--question"] if key == "question" else []
    flags += _turn_flags(state, shown) if is_picture else []
    if key in ("team", "table"):  # A table's grid is never sorted.
        flags.append("--sort" if shown.sorted and key == "team" else "--no-sort")
    still = "--picture" if is_picture else "--plot"
    return [*flags, *style_flags(style), "--animation" if moves(key) else still, file_name(state, key, ending)]


def _turn_flags(state: TabState, shown: Shown) -> list[str]:
    """The flags that choose a picture's view, prisoner and step."""
    flags = ["--view", shown.view] if shown.view else []
    if shown.prisoner is not None:
        flags += ["--follow", str(shown.prisoner + state.preferences.look.base)]
        if shown.step != LAST and state.playback.scene_type.turns_have_steps:
            flags += ["--step", str(shown.step)]
    return flags
