"""The figures that can be made of what a tab holds, still and moving."""

from core.experiments.drawables import MOST_IN_A_QUESTION, Picture, pages_of, subjects_of
from core.experiments.shown import LAST, Shown
from core.experiments.style import Style
from gui.export.animations import Animation, animation_of
from gui.export.figures import Figure, figure_of
from gui.models.figure_styles import MOVING_PLOTS
from gui.models.tab_state import TabState

OF_THE_TRIAL = ("picture", "question", "key", "search", "into-cycles", "playback")


def still_figures(state: TabState) -> dict[str, str]:
    """The title of each figure that can be made now, by its key."""
    found, hidden = state.findings, state.preferences.hidden
    subjects = subjects_of(state.puzzle)
    titles = {"picture": subjects["picture"].title} if found.trial else {}
    if found.trial and len(found.trial.deal) <= MOST_IN_A_QUESTION:
        titles["question"] = "Question: the deal alone"
        if not hidden:
            titles["key"] = "Key to the question"
    titles["convergence"] = subjects["convergence"].title
    if state.can_export("table"):
        titles["table"] = subjects["table"].title
    if state.filled == "lengths":
        titles["lengths"] = subjects["lengths"].title
    uncounted = _uncounted_measures(state)
    for key, page in pages_of(state.puzzle).items():
        if state.can_export(key) and key not in uncounted:
            titles[key] = page.title
    return titles


def _uncounted_measures(state: TabState) -> set[str]:
    """The measures that are counted only while they are chosen, and have not been in all the run's trials."""
    run = state.run
    histograms = run.results[0].tally.histograms if run.results else {}
    counted = {key for key, histogram in histograms.items() if histogram.deals == run.trials}
    on_request = {key for key, measure in state.puzzle.measures.items() if measure.is_counted_on_request}
    return on_request - counted - {state.page}


def moving_figures(state: TabState) -> dict[str, str]:
    """The title of each animation that can be made now, by its key."""
    found, hidden = state.findings, state.preferences.hidden
    titles: dict[str, str] = {}
    if found.trial and not hidden and state.playback.scene_type.turns_have_steps:
        titles |= {"search": "Animation: a prisoner's search", "into-cycles": "Animation: Room into Cycles"}
    elif found.trial and not hidden:
        titles["playback"] = "Animation: turn by turn"
    if state.run.trials:
        titles["converging"] = "Animation: the curve converging"
    if found.grid and not hidden:
        titles["sorting"] = "Animation: the team sorting"
    return titles


def _heading(state: TabState, key: str) -> str:
    """The experiment's title, unless it may name the trick: as an example's may, and with the answer hidden any."""
    may_tell = state.preferences.hidden or (key == "question" and state.title_is_from_example)
    return "" if may_tell else state.snapshot().title


def shown_in(state: TabState, key: str, prisoner: int = 0, view: str = "") -> Shown:
    """What a figure shows. The prisoner and the view are those chosen for an animation."""
    if key not in OF_THE_TRIAL or key == "picture":
        return state.shown.of(MOVING_PLOTS.get(key, key))
    if key in ("question", "key"):
        return Shown(prisoner=state.shown.prisoner, step=LAST)
    return Shown("" if key == "into-cycles" else view, prisoner if key == "search" else None, LAST)


def still_figure(state: TabState, key: str, style: Style | None = None) -> Figure:
    """A figure, by default in the style that was last chosen for it."""
    shown = shown_in(state, key)
    drawable = state.drawable(shown.subject)
    assert drawable
    if isinstance(drawable, Picture) and key != "picture":
        drawable = drawable._replace(shown=shown, attempt=None, question=key == "question")
    return figure_of(drawable, state.preferences.look, _heading(state, key), style or state.styles.of(key))


def moving_figure(state: TabState, key: str, style: Style, shown: Shown | None = None) -> Animation:
    shown = shown or shown_in(state, key)
    drawable = state.drawable(shown.subject)
    assert drawable
    if isinstance(drawable, Picture):
        turn = None if shown.prisoner is None else drawable.trial.turn(shown.prisoner)
        drawable = Picture(drawable.trial, shown, turn)
    return animation_of(drawable, state.preferences.look, _heading(state, key), style)
