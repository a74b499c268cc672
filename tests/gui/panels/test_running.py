"""Run, Pause, Reset and the steps, with real threads."""

from dataclasses import replace

import numpy as np
import pytest

from core.engine.runner import Runner
from tests.support.user import pause, wait_until


def on_boxes_and(hat_puzzle):
    """The hat puzzles are one game with parameters, so they take turns at what all runs have in common."""
    return pytest.mark.parametrize("tab", ["boxes", hat_puzzle], indirect=True)


def counted_alone(tab):
    """The tallies that the command line would give for the trials that the tab has reached."""
    return Runner(tab.state.document.experiment.game, tab.state.document.fitting, threads=1).finish(
        tab.state.run.trials
    )


def assert_sound(tab):
    assert tab.state.run.trials
    for result, tally in zip(tab.state.run.results, counted_alone(tab), strict=True):
        assert np.array_equal(result.tally.successes, tally.successes)
        assert np.array_equal(result.tally.curve, tally.curve)


def test_opens_on_a_drawn_trial_with_the_exact_value(user):
    for tab in user.each_tab():
        assert user.trial.number == 1
        assert user.trial.story(1).verdict().reason in tab.watch.verdict.text()
        assert tab.state.document.experiment.trials == 1_000_000
        assert [series.kind for series in tab.measure.convergence.chart.series] == ["curve", "level"]


def test_a_run_counts_the_same_trials_as_the_command_line(user, tab):
    user.tick("random")
    user.run(3000)
    assert tab.state.run.trials == 3000
    assert_sound(tab)
    curves = [series for series in tab.measure.convergence.chart.series if series.kind == "curve"]
    assert [(curve.x[0], curve.x[-1]) for curve in curves] == [(1, 3000)] * 2
    assert "3,000 trials" in tab.measure.headline.accessibleDescription()
    assert tab.setup.progress.value() == 1000


def test_a_paced_run_shows_its_early_trials_and_flips_the_picture(user):
    tab, seen = user.tab, set()
    tab.state.document.update(trials=100)
    tab.state.run.changed.connect(lambda: seen.add(tab.state.run.trials))
    user.click(tab.setup.start)
    wait_until(lambda: tab.state.run.finished)  # At its own pace.
    user.settle()
    assert {1, 100} < seen
    assert 1 < user.trial.number <= 100
    assert_sound(tab)


@on_boxes_and("hats")
def test_pause_holds_the_count_and_resuming_changes_no_number(user, tab):
    user.click(tab.setup.start)
    wait_until(lambda: tab.state.run.trials > 1)
    user.click(tab.setup.start)
    paused_at = tab.state.run.trials
    pause(100)
    assert (tab.state.run.trials, tab.setup.start.text()) == (paused_at, "Resume")
    user.run(paused_at + 5000)
    assert_sound(tab)


@on_boxes_and("line")
def test_steps_add_up_and_reset_clears(user, tab):
    for control in (tab.setup.one, tab.setup.hundred, tab.setup.one):
        user.click(control)
    user.settle()
    assert tab.state.run.trials == user.trial.number == 102
    assert_sound(tab)
    user.click(tab.setup.reset)
    user.settle()
    assert tab.state.run.trials == 0


@on_boxes_and("passing")
def test_changing_a_setting_mid_run_never_mixes_results(user, tab):
    tab.setup.endless.setChecked(True)
    user.click(tab.setup.full_speed)
    user.click(tab.setup.start)
    wait_until(lambda: tab.state.run.trials > 1000)
    user.type(tab.setup.form.controls["prisoners"], 6)
    assert tab.state.run.trials == 0
    wait_until(lambda: tab.state.run.trials > 1000)
    user.click(tab.setup.start)
    assert len(tab.state.run.results[0].tally.successes) == 7
    assert_sound(tab)


@on_boxes_and("hats")
def test_closing_mid_run_leaves_no_thread(user, tab):
    tab.setup.endless.setChecked(True)
    user.click(tab.setup.start)
    wait_until(lambda: tab.state.run.trials)
    assert user.window.close()
    assert not tab.state.run.worker.busy  # The fixture then joins every thread.


def test_tabs_run_independently(user):
    boxes = user.tab
    boxes.setup.endless.setChecked(True)
    user.click(boxes.setup.start)
    user.go_to("line")
    user.run(500)
    so_far = boxes.state.run.trials
    wait_until(lambda: boxes.state.run.trials > so_far)
    assert user.tab.state.run.trials == 500


@pytest.mark.window(puzzle="line")
def test_the_line_shows_the_mean_and_the_worst_trial(user):
    tab = user.go_to("line")
    user.run(2000)
    assert "exact 9.33" in tab.measure.headline.accessibleDescription()
    assert "worst trial 9" in tab.measure.headline.accessibleDescription()
    user.click(tab.measure.statistics["wins"])
    user.settle()
    assert tab.measure.convergence.chart.title == "Success rate"


def test_a_finished_run_is_offered_again_with_a_new_seed(user):
    user.run(200)
    assert user.tab.setup.start.text() == "Run with a new seed"
    user.tab.state.document.update(seed=0)  # No drawn seed is 0.
    user.run(200)
    user.run(200)
    assert user.tab.state.document.experiment.seed != 0
    assert_sound(user.tab)


def test_a_strategy_that_does_not_fit_is_greyed_out_with_the_reason(user):
    user.tick("timing")
    user.set(prisoners=99)
    row = user.tab.setup.strategies.rows["timing"]
    assert not row.box.isEnabled()
    assert "even number" in row.note.text()
    assert [result.strategy.key for result in user.run(10)] == ["loop"]


def test_nothing_runs_with_no_strategy_ticked(user):
    user.tick("loop")
    assert not user.tab.setup.start.isEnabled()
    user.press("Ctrl+R", "Ctrl+J")
    user.settle()
    assert user.tab.state.run.trials == 0


@pytest.mark.window(plots=False)
def test_openings_follow_the_prisoners_until_chosen(user):
    controls = user.tab.setup.form.controls
    user.set(prisoners=40)
    assert controls["opens"].value == 20
    user.set(opens=30, prisoners=50)
    assert controls["opens"].value == 30
    user.set(prisoners=10)
    assert controls["opens"].value == 5
    assert not controls["swaps"].isVisible()
    controls["warden"].setCurrentIndex(1)
    assert controls["swaps"].isVisible()


def test_a_bad_number_of_trials_is_mended_where_it_was_typed(user):
    setup = user.tab.setup
    user.click(setup.fold)
    user.type(setup.trials, "2e3")
    assert user.tab.state.document.experiment.trials == 2000
    user.type(setup.trials, "lots")
    assert "whole number" in setup.trials.problem.text()
    assert setup.trials.text() == "lots"
    user.type(setup.trials, 30)
    assert user.tab.state.document.experiment.trials == 30
    assert not setup.trials.problem.isVisible()


def test_results_with_theory_worked_out_afresh_are_drawn(user):
    """Resuming yields the same tallies again, and comparing results must not compare their arrays."""
    (result,) = user.run(100)
    user.tab.state.run.worker.yielded.emit(
        [replace(result, exact=replace(result.exact, successes=result.exact.successes + 0))]
    )
    user.settle()
    assert user.tab.measure.convergence.chart.series[0].x[-1] == 100


@pytest.mark.window(puzzle="passing", plots=False)
def test_rules_that_no_ticked_strategy_fits_tick_the_one_in_the_picture(user):
    document = user.tab.state.document
    user.set(colours=3)
    assert document.fitting == [user.trial.strategy] and "hamming" in document.ticked
    user.choose("Undo Change Colours")
    assert document.ticked == ("hamming",)
