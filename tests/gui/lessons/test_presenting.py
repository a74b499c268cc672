"""A lesson at the pace of a clicker."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from core.experiments.drawables import source_of
from core.puzzles import catalog
from tests.support.lesson_files import text_of
from tests.support.reader import Reader
from tests.support.user import pause, wait_until

pytestmark = pytest.mark.window(plots=False)

LOOP = 'puzzle = "boxes"\nstrategies = ["loop"]\n'
SHORT = LOOP + 'deal = "(3 7 2 5)(1 8 4)(6)"\nshow = "room"\n'
LONG = LOOP + f'deal = "({" ".join(map(str, range(1, 41)))})"\nshow = "room"\nfollow = 1\n'
RUN = LOOP + 'prisoners = 8\ntrials = 100_000\nshow = "convergence"\n'


def present(user, tmp_path, *steps):
    (tmp_path / "mine.toml").write_text(text_of(*steps, 'show = "words"\ntext = "The end"'), "utf-8")
    user.press("F5")
    user.focus()
    user.window.documents.open_any(tmp_path / "mine.toml")
    return Reader(user)


def on_show(reader):
    state = reader.state
    attempt = state.playback.moment.attempt
    source = state.filled in ("convergence", "page") and source_of(state.puzzle, state.shown.plot)
    played = {"run": state.run.trials, "sweep": len(state.sweep.findings)}.get(source)
    picture = (state.shown, attempt and attempt.moves) if state.filled == "picture" else ()
    return reader.player.place, state.experiment.deal, state.experiment.table, played, picture, reader.player.cards


@pytest.mark.parametrize("name", catalog.LESSONS)
def test_a_clicker_walks_a_whole_lesson_and_takes_back_each_press(user, name):
    user.press("F5")
    user.focus()
    user.window.lessons.open_built_in(name)
    reader = Reader(user)
    reader.page.setUpdatesEnabled(False)  # Painting would take most of the time.
    player, seen = reader.player, [on_show(reader)]
    while reader.page.commands.next.isEnabled():
        step = player.step
        if not reader.page.commands.pacer.next_press:
            assert not player.unfinished_plot and not reader.state.playback.moment.users_turn
            assert (player.succeeded is not None) == (step.task.action not in (None, "watch")), step.title
        user.press("PgDown")
        if player.step is not step:
            assert not (reader.state.playback.playing or reader.state.run.running or reader.state.sweep.running)
        reader.settle()
        assert on_show(reader) != seen[-1] and reader.page.stage.notice.isHidden()
        seen.append(on_show(reader))
    assert player.is_last and len(seen) > len(player.lesson.steps)
    for before in reversed(seen[:-1]):
        reader.press("PgUp")
        assert on_show(reader) == before
    assert not reader.page.commands.back.isEnabled()


@pytest.mark.parametrize("action", ["watch", "play"])
def test_after_a_few_boxes_one_press_finishes_a_long_search(user, tmp_path, action):
    reader = present(user, tmp_path, LONG + f'do = "{action}"')

    def opened_after(key):
        reader.press(key)
        moment = reader.state.playback.moment
        return len(moment.attempt.moves) if moment.attempt else moment.step

    keys = ["PgDown", "Right", "Space", "PgDown", "PgDown", "PgDown", "PgUp", "Left"]
    assert [opened_after(key) for key in keys] == [1, 2, 3, 4, 5, 20, 5, 4]


def test_presses_that_outrun_the_picture_are_kept(user, tmp_path):
    reader = present(user, tmp_path, LOOP, SHORT + 'follow = 4\ndo = "follow"')
    for _ in range(3):
        reader.page.commands.next.trigger()
    reader.settle()
    assert reader.state.playback.moment.attempt.moves == (3, 0)


def test_a_sample_change_does_what_the_task_asks(user, tmp_path):
    reader = present(user, tmp_path, LOOP + 'deal = "(3 7 2 5 1 8)(4 6)"\ndo = "edit"\nsuccess = "Free"')
    reader.press("PgDown")
    assert reader.cards[0].reply.text == "Free" and reader.pane.verdict.won


def test_a_run_that_was_blanked_does_not_go_on_in_the_next_step(user, tmp_path):
    reader = present(user, tmp_path, RUN)
    reader.state.run.set_full_speed(False)
    user.press("PgDown")
    wait_until(lambda: reader.state.run.trials)
    user.press("B")
    user.press("B")
    reader.player.go(1)  # Before the blank screen has been destroyed.
    pause(20)
    assert not reader.state.run.running


def test_presses_that_are_waiting_do_not_move_a_lesson_that_has_been_left(user, tmp_path):
    reader = present(user, tmp_path, SHORT, 'prisoners = 2000\nshow = "cycles"', "trial = 2")
    player, moves = reader.player, []
    for _ in range(3):
        reader.page.commands.next.trigger()
    player.moved.connect(lambda: moves.append(player.place))
    user.window.lessons.leave()
    player.changed.emit()
    pause(20)
    assert not moves


def test_a_run_waits_pauses_while_blank_and_can_be_hurried(user, tmp_path):
    reader = present(user, tmp_path, RUN)
    run = reader.state.run
    run.set_full_speed(False)
    assert not run.trials and reader.page.side.cue.text() == "Next press: start the run"
    user.press("PgDown")
    wait_until(lambda: run.trials)
    user.press("B")
    assert not run.running
    user.press("PgDown")
    wait_until(lambda: run.running)
    user.press("PgDown")
    wait_until(lambda: run.finished)
    assert reader.player.place == 0 and not run.full_speed


def test_presenting_stops_a_playback_and_leaving_lets_it_end(user, tmp_path):
    reader = present(user, tmp_path, SHORT + 'follow = 3\ndo = "watch"')
    playback = reader.state.playback
    reader.press("PgDown")
    playback.set_speed(0.01)
    user.press("F5")
    assert playback.playing
    user.press("F5")
    assert not playback.playing and playback.position == (2, 1)
    reader.press("F5")
    assert playback.position == (2, 4)


def test_the_presented_simulator_pauses_while_blank_and_rests_its_buttons(user):
    user.press("F5")
    user.focus()
    playback, leave = user.tab.state.playback, user.window.presenter_bars[user.tab].leave
    user.press("Ctrl+P")
    user.press("B")
    assert not playback.playing
    user.press("B")
    wait_until(lambda: playback.playing)
    assert leave.graphicsEffect().isEnabled()
    QTest.mouseMove(user.window.windowHandle(), QPoint(50, 50))
    pause(1)
    assert not leave.graphicsEffect().isEnabled()
