"""Betting, playing, moving about and leaving."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.model.table import Cell
from gui.shell.window_commands import BlankScreen
from tests.support.lesson_files import BOXES, text_of
from tests.support.reader import Reader
from tests.support.user import LEFT, PLAIN, pause, wait_until

pytestmark = pytest.mark.window(plots=False)

HIDDEN = BOXES + 'prisoners = 6\nstrategies = ["loop", "random"]\ntrials = 200\nhidden = true\n'


def take(user, key, title=None):
    user.go_to(key)
    user.choose("Take the Lesson")
    reader = Reader(user)
    if title:
        reader.go_to(title)
    return reader


def take_released(user, title):
    """The boxes lesson as it was once released, whose words never change."""
    user.window.documents.open_any(Path(__file__).parents[2] / "data/release-2/lessons/boxes.toml")
    reader = Reader(user)
    reader.go_to(title)
    return reader


def own_lesson(user, tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    user.window.documents.open_any(tmp_path / "mine.toml")


def test_a_bet_is_marked_only_at_the_step_that_recalls_it(user):
    reader = take_released(user, "Now a hundred")
    user.click(reader.answers[0])
    assert [answer.mark for answer in reader.answers] == [None] * 4
    assert reader.state.run.trials == 0
    reader.go_to("Play it {trials} times")
    recalled = reader.cards[0]
    assert recalled.heading.text == "You guessed otherwise" and "trillion" in recalled.text.text
    assert reader.state.run.trials == 20_000


def test_any_other_bet_is_marked_at_once(user):
    reader = take_released(user, "Count a small prison")
    reader.press("3")
    assert [answer.mark for answer in reader.answers] == [None, True, False]
    reader.press("Tab", "Tab", "Return")
    assert [answer.mark for answer in reader.answers] == [None, True, None]
    assert "pattern holds" in reader.cards[0].reply.text


def test_a_bet_passed_over_with_a_clicker_is_answered_at_the_next_step(user):
    reader = take_released(user, "Count a small prison")
    reader.press("PgDown")
    assert reader.cards[0].text.text.endswith("exactly 70? The answer: “1 time in 70”.")


def test_a_turn_is_answered_and_is_still_there_on_coming_back(user):
    reader = take_released(user, "Try the loop")
    reader.press("4", "1", "Right", "Left")
    assert reader.state.playback.moment.attempt.moves == (3, 0)
    assert not reader.cards[0].reply.text
    reader.press("8")
    assert reader.cards[0].reply.text.startswith("There is your slip")
    user.click(reader.page.stage.again)
    reader.settle()
    reader.press("2", "3", "5", "6")
    assert reader.cards[0].reply.text.startswith("You strayed")


@pytest.mark.parametrize(("key", "is_right"), [("6", True), ("4", False), ("Return Return", False)])
@pytest.mark.window(puzzle="hats")
def test_a_key_says_a_colour(user, key, is_right):
    reader = take(user, "hats", "Your turn")
    assert not any(button.isChecked() for button in reader.pane.attempt_bar.buttons)
    reader.press(*key.split())
    task = reader.player.step.finished.task
    assert reader.cards[0].reply.text == (task.success if is_right else task.failure)


def test_a_swap_is_answered_and_kept(user):
    reader = take(user, "boxes", "One cycle, one fate")
    assert not reader.state.playback.scene.trial.won
    reader.press("Tab", "Right", "S", "Right", "Right", "Right", "S")
    swapped = reader.state.playback.scene.trial
    assert swapped.won and reader.cards[0].reply.text.startswith("All go free")
    reader.press("PgUp", "PgDown")
    assert reader.state.playback.scene.trial.deal == swapped.deal
    reader.press("Ctrl+R")
    assert not reader.state.playback.scene.trial.won and not reader.cards[0].reply.text


@pytest.mark.window(puzzle="passing")
def test_a_table_is_praised_only_when_none_can_do_better(user):
    reader = take(user, "passing", "Make a plan")
    cells, task = reader.pane.panel.cells, reader.player.step.finished.task
    for prisoner in range(3):
        for row, clicks in ((0, 2), (3, 1)):
            assert reader.cards[-1].reply.text != task.success
            for _ in range(clicks):
                QTest.mouseClick(cells.viewport(), LEFT, PLAIN, cells.spot(Cell(prisoner, row)).toPoint())
    assert reader.cards[-1].reply.text == task.success


def test_the_boxes_move_into_their_cycles(user):
    reader = take(user, "boxes", "Try the loop")
    wait_until(reader.page.stage.veil.isHidden)
    user.press("PgDown")
    assert reader.pane.view.moving and reader.page.stage.veil.isHidden()


def test_chapters_and_dots_jump_and_the_place_is_remembered(open_window):
    user = open_window(plots=False)
    reader = take(user, "line")
    user.choose("More colours")
    assert reader.words.title.text == "A third colour"
    dots = reader.page.side.dots
    QTest.mouseClick(dots, LEFT, PLAIN, QPoint(round(dots.places()[0][4]), 8))
    assert reader.player.place == 4
    user.window.close()
    assert take(open_window(plots=False), "line").player.place == 4


@pytest.mark.window(puzzle="line")
def test_a_look_at_the_simulator_loses_neither_the_place_nor_a_bet(user):
    reader = take(user, "line", "Someone slips up")
    reader.press("2", "End", "Return", "F1")
    assert reader.player.is_last
    reader.press("PgUp")
    assert reader.cards[0].heading.text == "You guessed right"


def test_leaving_disturbs_nothing(user):
    user.paste("2 3 1 5 4 6")
    results = user.run(300)
    before = user.tab.state.experiment, user.tab.state.shown
    reader = take(user, "boxes", "One cycle, one fate")
    reader.press("Ctrl+N", "Ctrl+B", "Ctrl+Z", "Ctrl+V", "PgDown", "Home", "Esc")
    assert reader.page is None
    assert (user.tab.state.experiment, user.tab.state.shown) == before
    assert user.tab.state.run.results is results and user.tab.state.document.modified


def test_exploring_carries_the_step_over_after_asking_about_unsaved_work(user):
    user.paste("2 3 1 5 4 6")
    reader = take(user, "boxes", "Your slip is on your cycle")
    step = reader.player.step
    user.click(reader.page.side.explore)
    user.answer("Cancel")
    assert reader.page and len(user.tab.state.experiment.deal) == 6
    user.click(reader.page.side.explore)
    user.answer("Don’t Save")
    user.settle()
    assert reader.page is None and user.trial.deal == step.experiment.deal
    assert (user.tab.state.shown.view, user.tab.state.shown.prisoner) == ("cycles", 2)
    assert user.tab.state.run.trials == 0


@pytest.mark.window(puzzle="passing")
def test_a_clicker_blanks_the_screen_and_its_next_key_only_brings_it_back(user):
    reader = take(user, "passing")
    user.press("F5")
    user.focus()
    for key in ("B", "."):
        user.press(key)
        assert isinstance(QApplication.focusWidget(), BlankScreen)
        assert user.window.grab().toImage().pixelColor(20, 300).name() == "#000000"
        user.press("PgDown")
        pause(1)
        assert reader.player.place == 0 and reader.page.hasFocus()
    reader.press("PgDown", "Esc")
    assert reader.player.place == 1 and not user.preferences.presenting


def test_a_lesson_spans_puzzles_and_its_text_stays_text(user, tmp_path):
    text = "<b>R&D</b> <img src=x> {1, 2}"
    own_lesson(user, tmp_path, f'[[step]]\npuzzle = "line"\ntext = "{text}"\n[[step]]\npuzzle = "hats"\nshow = "team"')
    reader = Reader(user)
    assert reader.words.text.text == text and reader.state.puzzle.key == "line"
    reader.press("Space")
    assert reader.pane.view.diagram.chart.grid.game.puzzle.key == "hats"


@pytest.mark.parametrize("answer", ["Load and run", "Do not load"])
def test_a_strategy_file_runs_only_after_asking(user, tmp_path, answer):
    ran = tmp_path / "ran"
    (tmp_path / "plan.py").write_text(f"open({str(ran)!r}, 'w')\ndef strategy(prisoner, hats, colours): return 0")
    own_lesson(user, tmp_path, '[[step]]\npuzzle = "hats"\nstrategy = "plan.py"')
    assert "plan.py" in user.question and not ran.exists()
    user.answer(answer)
    if user.window.lessons.page:
        Reader(user)
    assert ran.exists() == (answer == "Load and run")


@pytest.mark.window(puzzle="hats")
def test_a_faulty_lesson_is_refused_by_its_step(user, tmp_path):
    take(user, "hats")
    own_lesson(user, tmp_path, '[[step]]\npuzzle = "hats"\n[[step]]\nshow = "cycles"')
    assert "step 2" in user.notice and "'cycles'" in user.notice


@pytest.mark.parametrize("sight", ['show = "successes"', 'show = "together"', 'vary = "opens=2:3"'])
def test_a_hidden_step_s_plot_names_no_strategy(user, tmp_path, sight):
    own_lesson(user, tmp_path, text_of(HIDDEN + sight))
    chart = Reader(user).pane.view.chart
    assert {series.name for series in chart.series} - {""} == {"Secret plan 1", "Secret plan 2"}


def test_a_hidden_step_s_team_grid_names_no_strategy(user, tmp_path):
    own_lesson(user, tmp_path, text_of(HIDDEN + 'show = "team"'))
    view = Reader(user).pane.view
    words = " ".join([view.accessibleDescription(), *view.diagram.readout(0, 1)])
    assert "Secret plan 2" in words and "loop" not in words


FOLLOW = 'puzzle = "boxes"\nstrategy = "loop"\ndeal = "(3 7 2 5)(1 8 4)(6)"\nfollow = 4\ndo = "follow"\nsuccess = "Yes"'


def test_a_move_off_the_plan_is_corrected_and_earns_no_praise(user, tmp_path):
    own_lesson(user, tmp_path, text_of(FOLLOW))
    reader = Reader(user)
    reader.press("4", "1", "2")
    assert reader.state.playback.moment.attempt.moves == (3, 0)
    assert reader.cards[0].reply.text == reader.pane.sentence.text() == "The slip said 8, so open box 8."
    reader.press("8")
    assert "1 correction" in reader.cards[0].reply.text and not reader.pane.verdict.text()
    reader.press("Ctrl+R", "4", "1", "8")
    assert reader.cards[0].reply.text == "Yes" and reader.pane.verdict.won


def test_another_deal_is_fresh_and_has_replies_that_are_true_of_it(user, tmp_path):
    own_lesson(user, tmp_path, text_of(FOLLOW))
    reader = Reader(user)
    playback = reader.state.playback
    assert not reader.words.deal_again.isVisible()
    reader.press("4", "1", "8")
    first = playback.scene.trial.deal
    user.click(reader.words.deal_again)
    reader.settle()
    assert playback.scene.trial.deal != first and playback.moment.users_turn and playback.prisoner == 3
    reader.press(*(str(box + 1) for box in playback.planned_moves))
    assert reader.cards[0].reply.text == "You kept to the plan."


def test_nothing_gives_the_figure_until_its_curve_has_settled(user, tmp_path):
    bet = BOXES + 'prisoners = 8\ntitle = "Bet"\nquestion = "Often?"\nanswers = ["Yes", "No"]\nright = "Yes"'
    own_lesson(user, tmp_path, text_of(bet, 'show = "convergence"\nrecall = "Bet"\ntrials = 100_000'))
    reader = Reader(user)
    reader.press("1")
    reader.state.run.set_full_speed(False)
    user.press("PgDown")
    headline = reader.pane.headline
    wait_until(lambda: "so far" in headline.accessibleDescription())
    assert "%" not in headline.accessibleDescription() and reader.cards[0].heading.text == "Your guess"
    assert "level" not in {series.kind for series in reader.pane.view.chart.series}
    reader.settle()
    wait_until(lambda: headline.words)
    assert headline.accessibleDescription().count("%") == 1 and reader.cards[0].heading.text == "You guessed right"


def test_colours_bear_their_own_values(user, tmp_path):
    bet = 'puzzle = "hats"\nprisoners = 3\nquestion = "Which?"\nanswers = ["White", "Red", "Neither"]\nright = "Red"'
    own_lesson(user, tmp_path, text_of(bet))
    reader = Reader(user)
    reader.press("0")
    assert [(answer.digit, answer.mark) for answer in reader.answers] == [(1, None), (0, True), (3, None)]


def test_words_alone_fill_the_page_and_leave_the_buttons_where_they_were(user, tmp_path):
    own_lesson(user, tmp_path, text_of(BOXES, 'show = "words"\ntext = "So"\nformula = "1/2"', 'show = "room"'))
    reader = Reader(user)
    side = reader.page.side
    before = side.width(), side.next.mapTo(side, QPoint()), side.next.size()
    reader.press("PgDown")
    assert (reader.page.width(), side.next.mapTo(side, QPoint()), side.next.size()) == (side.width(), *before[1:])
    assert reader.words.formula.isVisible() and side.number.text() == "2 of 3"
    reader.press("PgDown")
    assert side.width() == before[0] and reader.pane.isVisible()


def test_the_last_step_offers_the_next_lesson(user):
    reader = take(user, "boxes")
    assert not reader.page.side.next_lesson.isVisible()
    user.press("End")
    user.click(reader.page.side.next_lesson)
    assert user.window.lessons.name == "shuffles"
