"""Each built-in lesson, from end to end and back, with a clicker's keys."""

import pytest

from core.experiments.shown import LAST
from core.model.trial import play_trial
from core.puzzles import catalog
from gui.lessons.panes import LengthsPane, PicturePane, PlotPane, ProofPane, TablePane, TeamPane
from gui.scenes.catalog import SCENES
from tests.support.reader import Reader


def check_picture(reader, step):
    experiment, playback = step.experiment, reader.state.playback
    strategy = experiment.load_strategies()[0]
    expected = play_trial(experiment.game, strategy, experiment.trial, experiment.deal, experiment.forced)
    trial = playback.scene.trial
    assert (trial.deal, trial.succeeded, trial.strategy.key) == (expected.deal, expected.succeeded, strategy.key)
    assert playback.prisoner == (step.shown.prisoner or 0 if step.task.is_a_turn else step.shown.prisoner)
    assert playback.moment.users_turn == step.task.is_a_turn
    if playback.moment.turn and step.shown.step == LAST:
        assert playback.moment.step == playback.scene.last_step(playback.moment.turn)
    if step.shown.view and not step.task.action:
        assert reader.state.shown.view == step.shown.view
    if step.shown.hidden:
        assert not reader.pane.verdict.text()
    return trial.deal, playback.shown._replace(turn=None, attempt=None), playback.prisoner


def check_plot(reader, step):
    chart, experiment = reader.pane.view.chart, step.experiment
    if step.shown.plot == "sweep":
        assert [point.value for point in reader.state.sweep.findings] == list(experiment.sweep.values())
    else:
        assert [result.strategy.key for result in reader.state.run.results] == list(experiment.strategies)
        for result in reader.state.run.results:
            assert (result.game, result.tally.trials) == (experiment.game, experiment.trials)
    assert not chart.empty
    return chart.title, [series.y.tobytes() for series in chart.series]


def check_team(reader, step):
    chart = reader.pane.view.diagram.chart
    assert chart.grid.complete and chart.grid.game.rules == step.experiment.rules
    assert [team.strategy.key for team in chart.grid.teams] == list(step.experiment.strategies)
    assert chart.sorted == step.shown.sorted
    return chart.description


def check_proof(reader, step):
    chart = reader.pane.view.diagram.chart
    assert chart.proof.complete and f"{chart.proof.deals:,}" in step.finished.title + step.finished.text
    return chart.description


def check_lengths(reader, step):
    chart = reader.pane.view.diagram.chart
    assert (chart.boxes, chart.counting) == (step.experiment.rules.prisoners, step.shown.counting)
    return chart.description


def check_table(reader, step):
    table = reader.pane.panel.cells.table
    assert table == step.experiment.table or (table.is_blank and not step.experiment.table)
    return reader.pane.panel.score.text()


CHECKS = {
    PicturePane: check_picture,
    PlotPane: check_plot,
    TeamPane: check_team,
    ProofPane: check_proof,
    LengthsPane: check_lengths,
    TablePane: check_table,
}


def checked(reader, place):
    """What is on show, once it has been held to the step."""
    step, words = reader.player.lesson.steps[place], reader.words
    assert reader.player.place == place
    assert (words.title.text, words.text.text) == (step.finished.title, step.finished.text)
    assert "{" not in words.title.text + words.text.text + "".join(card.text.text for card in reader.cards)
    assert words.scroller.verticalScrollBar().maximum() == 0
    if step.shown.filled == "words":
        assert reader.page.stage.isHidden() and words.formula.isVisible() == bool(step.formula)
        return None, [answer.mark for answer in reader.answers]
    assert reader.page.stage.formula.isVisible() == bool(step.formula)
    assert reader.pane.isVisible() and reader.page.stage.notice.isHidden()
    assert reader.state.preferences.hidden == step.shown.hidden
    return CHECKS[type(reader.pane)](reader, step), [answer.mark for answer in reader.answers]


@pytest.mark.parametrize("key", catalog.LESSONS)
def test_a_lesson_shows_each_step_and_back_shows_the_same(open_window, key):
    user = open_window(size=(1280, 720), puzzle=key if key in catalog.KEYS else "boxes", plots=False)
    if key in catalog.KEYS:
        user.press("F1")
    else:
        user.choose(catalog.LESSONS[key])
    reader = Reader(user)
    steps = reader.player.lesson.steps
    seen = []
    for place, step in enumerate(steps):
        if place:
            reader.press("PgDown")
        if step.bet and place % 2:
            reader.press("1")
        seen.append(checked(reader, place))
    for place in reversed(range(len(steps) - 1)):
        reader.press("PgUp")
        assert checked(reader, place) == seen[place]
    reader.press("End", "PgDown", "Right")
    assert reader.player.is_last
    reader.press("Return")
    assert reader.page is None and user.tab.isVisible()


@pytest.mark.parametrize("puzzle", catalog.PUZZLES, ids=catalog.KEYS)
def test_a_file_can_name_each_view_of_a_scene(puzzle):
    assert puzzle.extras.views == tuple(view.key for view in SCENES[puzzle.key].views)
