"""The figures that can be made of what a tab holds, still and moving."""

from core.experiments.drawables import MOST_IN_A_QUESTION, Picture, pages_of, subjects_of
from core.experiments.shown import LAST, Shown
from core.experiments.style import Style
from gui.export.animations import Animation, animation_of
from gui.export.figures import Figure, figure_of
from gui.models.figure_keys import FORMS, subject_of
from gui.models.tab_state import TabState


def still_figures(state: TabState) -> dict[str, str]:
    """The title of each figure that can be made now, by its key."""
    trial, uncounted = state.findings.trial, _uncounted_measures(state)
    is_legible = trial and len(trial.deal) <= MOST_IN_A_QUESTION
    offered = {
        "picture": trial,
        "question": is_legible,
        "key": is_legible and not state.preferences.hidden,
        "convergence": True,
        "table": state.can_export("table"),
        "lengths": state.filled == "lengths",
        **{key: state.can_export(key) and key not in uncounted for key in pages_of(state.puzzle)},
    }
    subjects = subjects_of(state.puzzle)
    return {key: (FORMS.get(key) or subjects[key]).title for key in offered if offered[key]}


def _uncounted_measures(state: TabState) -> set[str]:
    """The measures that are counted only while they are chosen, and have not been in all the run's trials."""
    run = state.run
    histograms = run.results[0].tally.histograms if run.results else {}
    counted = {key for key, histogram in histograms.items() if histogram.deals == run.trials}
    on_request = {key for key, measure in state.puzzle.measures.items() if measure.is_counted_on_request}
    return on_request - counted - {state.page}


def moving_figures(state: TabState) -> dict[str, str]:
    """The title of each animation that can be made now, by its key."""
    found, may_tell = state.findings, not state.preferences.hidden
    has_searches = state.playback.scene_type.turns_have_steps
    offered = {
        "search": found.trial and may_tell and has_searches,
        "into-cycles": found.trial and may_tell and has_searches,
        "playback": found.trial and may_tell and not has_searches,
        "converging": state.run.trials,
        "sorting": found.grid and may_tell,
    }
    return {key: FORMS[key].title for key in offered if offered[key]}


def _heading(state: TabState, key: str) -> str:
    """The experiment's title, unless it may name the trick: as an example's may, and with the answer hidden any."""
    may_tell = state.preferences.hidden or (key == "question" and state.title_is_from_example)
    return "" if may_tell else state.snapshot().title


def shown_in(state: TabState, key: str, prisoner: int = 0, view: str = "") -> Shown:
    """What a figure shows. The prisoner and the view are those chosen for an animation."""
    if key not in FORMS or subject_of(key) != "picture":
        return state.shown.of(subject_of(key))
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
    return figure_of(drawable, state.preferences.look, _heading(state, key), style or state.style_of(key))


def moving_figure(state: TabState, key: str, style: Style, shown: Shown | None = None) -> Animation:
    shown = shown or shown_in(state, key)
    drawable = state.drawable(shown.subject)
    assert drawable
    if isinstance(drawable, Picture):
        turn = None if shown.prisoner is None else drawable.trial.turn(shown.prisoner)
        drawable = Picture(drawable.trial, shown, turn)
    return animation_of(drawable, state.preferences.look, _heading(state, key), style)
