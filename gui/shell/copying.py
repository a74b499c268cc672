"""Putting a figure, or the command line that repeats what is on screen, on the clipboard."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from core.experiments.command import command_line, style_flags
from core.experiments.drawables import source_of
from core.experiments.shown import LAST, Shown
from core.experiments.style import Style
from core.model.errors import Refusal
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
        put_on_clipboard(still_figure(state, subject))
        state.document.told.emit("Copied the figure.")


def copy_plot_command(state: TabState) -> None:
    _copy_command(state, state.experiment.plot)


def copy_trial_command(state: TabState) -> None:
    _copy_command(state, "picture")


def _copy_command(state: TabState, subject: str) -> None:
    """Copy the command that plays a subject. Once its figure has been zoomed or styled, the command draws it too."""
    style = state.styles.of(subject)
    drawing = drawing_flags(state, state.shown.of(subject), style, file_name(state, subject, ".pdf"))
    try:
        line = command_for(state, subject, drawing if style != Style() else [])
    except Refusal as refusal:
        state.document.refused.emit(refusal)
    else:
        QGuiApplication.clipboard().setText(line)
        is_secret = state.preferences.hidden  # The line names the strategies.
        state.document.told.emit("Copied the command." if is_secret else f"Copied: {line[:300]}")


def command_for(state: TabState, subject: str, more: Sequence[str]) -> str:
    """The command line that plays a subject as the tab has it, or a run if that subject cannot be played."""
    document, source = state.document, source_of(state.puzzle, subject)
    if source == "lengths":
        raise Refusal("Only a lesson draws this figure, so there is no command for it.")
    subcommand, strategies = "simulate", document.fitting
    counts_every_deal = source == "team" and "--plot" in more and state.team.grid and state.team.grid.game.exhaustive
    if source == "trial":
        subcommand, strategies = "show", [document.watched]
        subject = "convergence"
    elif source == "table":
        strategies = [document.table_strategy]
        subject = "team"
    elif source == "sweep" and state.experiment.sweep:
        subcommand, strategies = "sweep", document.chosen
    elif (source == "proof" or counts_every_deal) and (provable := state.proof.provable().strategies):
        subcommand, strategies = "prove", provable
    if more and (source == "proof" or subject in state.puzzle.measures):  # These draw the first strategy alone.
        strategies = sorted(strategies, key=lambda strategy: strategy is not document.watched)
    keys = tuple(strategy.key for strategy in strategies)
    trials = state.run.trials or state.experiment.trials
    experiment = replace(state.snapshot(), strategies=keys, trials=trials, plot=subject)
    return command_line(experiment, subcommand, state.preferences.look.base, more)


def file_name(state: TabState, key: str, ending: str) -> str:
    return f"{state.puzzle.key}-{key}{ending}"


def drawing_flags(state: TabState, shown: Shown, style: Style, name: str, moves: bool = False) -> list[str]:
    """The flags that draw what is shown, in a style, to a file of this name."""
    is_picture = shown.subject == "picture"
    flags = _turn_flags(state, shown) if is_picture else []
    if shown.subject == "team" and not moves:
        flags.append("--sort" if shown.sorted else "--no-sort")
    still = "--picture" if is_picture else "--plot"
    return [*flags, *style_flags(style), "--animation" if moves else still, name]


def _turn_flags(state: TabState, shown: Shown) -> list[str]:
    """The flags that choose a picture's view, prisoner and step."""
    flags = ["--view", shown.view] if shown.view else []
    if shown.prisoner is not None:
        flags += ["--follow", str(shown.prisoner + state.preferences.look.base)]
        if shown.step != LAST and state.playback.scene_type.turns_have_steps:
            flags += ["--step", str(shown.step)]
    return flags
