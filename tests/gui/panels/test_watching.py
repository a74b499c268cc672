"""One trial: stepping through it, clicking and dragging in its picture, and taking a turn."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP
from core.model.trial import play_trial
from core.puzzles import catalog
from core.puzzles.boxes.rules import cycles
from gui.panels.deal_dialog import DealDialog
from gui.scenes.boxes.marking import LIT
from tests.support.user import LEFT, PLAIN, wait_until

pytestmark = pytest.mark.window(plots=False)

HAT = 0.55


def lit(user):
    styles = user.tab.state.playback.scene.marker.of_trial(user.tab.state.playback.moment, in_the_room=False).styles
    return {box for box, style in enumerate(styles) if style % 3 == LIT}


def test_stepping_tells_each_opening_with_its_real_numbers(user):
    user.paste("2 3 1 5 4 6")
    playback, told = user.tab.watch.playback_bar, []
    for _ in range(5):
        user.click(playback.forward)
        told.append(user.sentence)
    assert told == [
        "Prisoner 1 enters, and may open 3 boxes.",
        "Prisoner 1 opens box 1 and finds slip 2, with 1 of 3 openings used.",
        "Prisoner 1 opens box 2 and finds slip 3, with 2 of 3 openings used.",
        "Prisoner 1 opens box 3 and finds slip 1: their own, with 3 of 3 openings used.",
        "Prisoner 2 enters, and may open 3 boxes.",
    ]
    user.click(playback.back)
    assert user.sentence == told[3]
    playback.slider.setValue(1)
    assert (user.sentence, lit(user)) == (told[1], {0})
    user.type(playback.prisoner, 5)
    assert lit(user) == {3, 4}


def test_every_strategy_plays_back_to_the_end(user, tab):
    key = tab.state.puzzle.key
    user.set(prisoners=4 if key == "boxes" else 3)
    for strategy in catalog.STRATEGIES[tab.state.puzzle]:
        tab.state.document.tick(strategy.key, True)
        tab.state.document.watch(strategy.key)
        user.settle()
        assert user.trial.strategy is strategy
        told = {}
        user.press("PgDown")
        while turn := tab.state.playback.moment.turn:
            assert user.sentence.startswith(f"Prisoner {turn.prisoner + 1} ")
            told[turn.prisoner] = user.sentence
            tab.watch.view.repaint()
            user.press("PgDown")
        for prisoner, turn in user.trial.record.turns.items():
            if key == "boxes":
                did = f"box {turn.opened[-1] + 1}" if turn.opened else "need not play"
            else:
                did = user.trial.story(1).name(turn.call)
            assert did in told[prisoner], strategy.key


def test_play_runs_through_the_trial_and_stops(user, tab):
    user.set(prisoners=4)
    seen = set()
    tab.state.playback.changed.connect(lambda: seen.add(tab.state.playback.prisoner))
    tab.watch.playback_bar.speed.setCurrentText("100×")
    user.click(tab.watch.playback_bar.play)
    wait_until(lambda: not tab.state.playback.playing)
    assert seen == {0, 1, 2, 3, None}


def test_going_to_a_trial_and_to_the_next_win_and_loss(user):
    bar, game, loop = user.tab.watch.trials, user.trial.game, user.trial.strategy
    user.type(bar.number, "1,000")
    user.settle()
    assert user.trial.deal == game.deal(1000)
    for control, won in ((bar.win, True), (bar.loss, False)):
        start = user.trial.number
        user.click(control)
        user.settle()
        outcomes = [play_trial(game, loop, number).won for number in range(start + 1, user.trial.number + 1)]
        assert outcomes == [not won] * (len(outcomes) - 1) + [won]


def test_a_hopeless_search_can_be_cancelled_and_an_impossible_one_is_refused(user):
    user.tick("halves", "loop")
    user.click(user.tab.watch.trials.win)
    wait_until(lambda: user.tab.state.deals.reached > 1000)
    user.click(user.tab.watch.trials.cancel)
    user.settle()
    assert user.trial.number == 1
    user.click(user.go_to("hats").watch.trials.loss)
    user.settle()
    assert "never loses" in user.notice


@pytest.mark.window(puzzle="hats")
def test_a_deal_in_black_and_white_sets_the_colours(user):
    state = user.go_to("hats").state
    user.paste("black white white black white")
    assert (state.experiment.rules.prisoners, state.experiment.rules.colours) == (5, 2)


@pytest.mark.window(puzzle="hats")
def test_a_loss_that_is_only_very_rare_is_still_sought(user):
    tab = user.go_to("hats")
    user.tick("random", "sum")
    user.set(prisoners=100, colours=3)
    user.click(tab.watch.trials.loss)
    wait_until(lambda: tab.state.deals.reached > 1 or user.notice)
    assert not user.notice
    assert tab.state.deals.sought is False


def test_hovering_lights_the_path_up_to_where_the_openings_run_out(user):
    user.paste("(1 2 3 4 5)(6)")
    user.move(user.tab.watch.view, user.spot(1))
    assert lit(user) == {1, 2, 3}
    assert "runs out at box 4" in user.sentence


@pytest.mark.parametrize("view", [0, 1])
def test_dragging_splits_a_cycle_and_undo_joins_it_again(user, view):
    user.paste("(1 2 3 4 5 6)")
    user.click(user.tab.watch.views[view])
    user.run(50)
    counted = user.tab.state.run.results
    user.drag(user.spot(0), user.spot(3))
    user.settle()
    assert [len(cycle) for cycle in cycles(user.trial.deal)] == [3, 3]
    assert user.trial.won and user.trial.edited and user.tab.watch.trials.edited.isVisible()
    assert user.tab.state.run.results is counted
    user.press("Ctrl+Z")
    user.settle()
    assert not user.trial.won
    user.press("Ctrl+Shift+Z")
    user.settle()
    assert user.trial.won


def test_slips_swap_from_the_keyboard(user):
    user.paste("(1 2 3 4)")
    user.press("Right", "S", "Right", "Right", "S")
    user.settle()
    assert cycles(user.trial.deal) == [[0, 3], [1, 2]]


def test_a_hand_made_deal_survives_a_new_shuffle_through_undo(user):
    user.paste("2 3 1 5 4 6")
    user.click(user.tab.watch.new_deal)
    user.settle()
    assert not user.trial.edited
    user.press("Ctrl+Z")
    user.settle()
    assert user.trial.deal == (1, 2, 0, 4, 3, 5)
    user.press("Ctrl+Z")
    user.settle()
    assert len(user.trial.deal) == 100


def test_switching_views_moves_the_boxes(user):
    view = user.tab.watch.view
    before = user.spot(42)
    user.click(user.tab.watch.views[1])
    assert view.moving
    assert user.spot(42) != before
    view.repaint()


def test_zoom_keeps_the_point_under_the_wheel_and_dragging_pans(user):
    view, spot = user.tab.watch.view, user.spot(10)
    user.wheel(spot, 4)
    assert view.zoom > 2
    assert (user.spot(10) - spot).manhattanLength() <= 4
    empty = next(QPoint(x, 200) for x in range(20, 600, 5) if view._target(QPointF(x, 200)) is None)
    towards_middle = (view.rect().center() - spot) / 8
    user.drag(empty, empty + towards_middle)
    assert user.spot(10) != spot and not user.trial.edited
    user.click(user.tab.watch.fit)
    assert user.spot(10) == spot


def test_the_largest_room_traces_only_the_prisoner_asked_for(user):
    user.set(prisoners=100_000)
    view = user.tab.watch.view
    assert list(user.trial.record.turns) == [0]
    user.type(user.tab.watch.trials.finder, "77777")
    assert view.rect().contains(user.spot(77776))
    assert user.tab.state.playback.scene.pitch(0) * view.zoom > 50
    user.click_on(77776)
    user.settle()
    assert user.tab.state.playback.moment.turn.opened[:2] == (77776, user.trial.deal[77776])
    view.repaint()


def test_playing_the_boxes_yourself(user):
    user.paste("(1 2 3 4 5)(6)")
    user.click(user.tab.watch.yourself)
    assert "prisoner 3" in user.sentence and "Lost" not in user.tab.watch.verdict.text()
    for box in (5, 5, 0):  # A second look is free.
        user.click_on(box)
    assert "1 opening left" in user.sentence
    user.click_on(1)
    assert user.sentence.startswith("You found slip 3 in 3 openings. Your cycle has 5 boxes")
    wait_until(lambda: user.tab.state.playback.moment.view == 0)


def test_your_turn_is_on_a_deal_that_you_have_not_seen(user, tab):
    shown = []
    tab.state.playback.changed.connect(lambda: shown.append((user.trial.number, tab.state.playback.moment.users_turn)))
    user.click(tab.watch.yourself)
    user.settle()
    assert (2, True) in shown and (2, False) not in shown


@pytest.mark.parametrize("key", ["hats", "line"])
def test_changing_a_hat_seeing_through_eyes_and_guessing(user, key):
    tab = user.go_to(key)
    colours, before = user.trial.rules.colours, user.trial.deal
    user.click_on(2, HAT)
    user.settle()
    assert user.trial.deal == (*before[:2], (before[2] + 1) % colours, *before[3:])
    user.click_on(2, HAT, Qt.KeyboardModifier.ShiftModifier)
    user.settle()
    assert user.trial.deal == before
    user.click_on(2, -0.3)
    seen = [tab.state.playback.scene.person(one, 2, tab.state.playback.moment).hat for one in range(4)]
    assert seen == [*(before[:2] if key == "hats" else (None, None)), None, before[3]]
    user.click(tab.watch.yourself)
    user.click(tab.watch.attempt_bar.buttons[before[2]])
    assert "you are right" in user.sentence


@pytest.mark.window(puzzle="hats")
def test_the_worked_example_of_seven_hats(user):
    user.go_to("hats")
    user.paste("0 2 2 4 5 5 6")
    user.click_on(3, -0.3)
    assert user.sentence == (
        "Prisoner 4 counts the hats seen round the 7-hour clock to 6, needs 4 more to reach their own hour, 3, "
        "and so guesses yellow (4)."
    )


@pytest.mark.window(puzzle="line")
def test_a_wrong_call_costs_two_lives(user):
    tab = user.go_to("line")
    user.click_on(4, -0.3)
    user.click(tab.watch.mistake)
    user.settle()
    assert user.trial.succeeded[1:] == (True,) * 3 + (False,) * 2 + (True,) * 4
    assert user.trial.edited


def test_a_deal_that_cannot_be_read_is_refused_and_the_old_one_stays(user):
    before = user.trial
    user.paste("2 3 3 5 4 6")
    assert "3 appears twice" in user.notice
    user.click(user.tab.watch.enter)
    dialog = user.dialog(DealDialog)
    dialog.text.setPlainText("2 x 1")
    user.click(dialog.use)
    assert "x" in dialog.problem.text() and dialog.text.toPlainText() == "2 x 1"
    assert user.trial is before
    dialog.text.setPlainText("2 3 1")
    user.click(dialog.use)
    user.settle()
    assert user.trial.deal == (1, 2, 0)
    assert "3 boxes, counted from 1" in user.notice


def test_a_dropped_file_is_read(user, tmp_path):
    path = tmp_path / "déal.csv"
    path.write_text("box;slip\r\n2;1\r\n1;2\r\n3;3\r\n", encoding="utf-16")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    drag = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
    QApplication.sendEvent(user.window, QDragEnterEvent(QPoint(600, 400), *drag))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(600, 400), *drag))
    user.settle()
    assert user.trial.deal == (1, 0, 2)


@pytest.mark.parametrize(
    ("key", "form"), [("boxes", "Cycles"), ("boxes", "a List"), ("hats", "a List"), ("line", "a List")]
)
def test_a_copied_deal_reads_back_the_same(user, key, form):
    user.go_to(key)
    deal = user.trial.deal
    user.choose(f"Copy Deal as {form}")
    user.press("Ctrl+N")
    user.paste(QApplication.clipboard().text())
    assert user.trial.deal == deal


def test_the_spy_and_relabelling_show_the_cycles_really_followed(user):
    tab = user.tab
    tab.setup.form.controls["warden"].setCurrentIndex(2)
    user.click(tab.setup.form.controls["spy"])
    user.settle()
    assert tab.state.playback.scene.rings.lengths.tolist() == [50, 50]
    assert "the spy cut a cycle of 100 into 50 and 50" in tab.watch.verdict.text()
    tab.watch.view.repaint()
    user.click(tab.setup.form.controls["spy"])
    user.tick("relabelled-loop", "loop")
    user.click_on(17)
    opened = tab.state.playback.moment.turn.opened
    assert list(opened) == tab.state.playback.scene.rings.path(17)[: len(opened)].tolist()


def with_a_spy(user):
    user.paste("(1 2 3 4 5 6)")
    user.click(user.tab.setup.form.controls["spy"])
    user.settle()
    return user.tab.state.playback


def test_the_spys_swap_comes_before_the_first_prisoner_both_ways(user):
    playback = with_a_spy(user)
    order = [(None, 0), (None, BEFORE_SWAP), (None, AFTER_SWAP), (0, 0)]
    for key, positions in (("PgDown", order[1:]), ("PgUp", order[-2::-1])):
        for position in positions:
            user.press(key)
            assert playback.position == position


def test_the_boxes_move_as_the_spy_swaps_and_are_clicked_where_they_stand(user):
    playback, view = with_a_spy(user), user.tab.watch.view
    user.press("PgDown")
    before = user.spot(4)
    user.tab.watch.playback_bar.slider.setValue(1)
    assert playback.position == (None, AFTER_SWAP)
    assert view.moving and user.spot(4) != before
    view.repaint()
    user.press("PgUp")
    QTest.mouseClick(view, LEFT, PLAIN, before)
    assert playback.prisoner == 4


def test_play_goes_through_the_spys_swap_and_on_to_the_end(user):
    playback, seen = with_a_spy(user), []
    playback.changed.connect(lambda: seen.append(playback.position))
    user.tab.watch.playback_bar.speed.setCurrentText("100×")
    user.click(user.tab.watch.playback_bar.play)
    wait_until(lambda: not playback.playing)
    assert list(dict.fromkeys(seen))[:3] == [(None, BEFORE_SWAP), (None, AFTER_SWAP), (0, 0)]
    assert seen[-1] == (None, 0) and (5, 3) in seen


def in_the_team(user, prisoner):
    return QPointF(*user.tab.state.playback.scene.team.places[prisoner]).toPoint()


@pytest.mark.parametrize("strategy", ["loop", "relabelled-loop"])
def test_clicking_a_prisoner_follows_them_and_clicking_again_shows_everyone(user, strategy):
    user.tab.state.document.tick(strategy, True)
    user.tab.state.document.watch(strategy)
    user.settle()
    for followed in (41, None):
        QTest.mouseClick(user.tab.watch.view, LEFT, PLAIN, in_the_team(user, 41))
        assert user.tab.state.playback.prisoner == followed


def test_a_prisoner_is_no_box_to_swap_or_to_open(user):
    user.drag(in_the_team(user, 3), user.spot(50))
    user.drag(user.spot(50), in_the_team(user, 3))
    user.settle()
    assert not user.trial.edited
    user.click(user.tab.watch.yourself)
    user.settle()
    QTest.mouseClick(user.tab.watch.view, LEFT, PLAIN, in_the_team(user, 3))
    assert user.tab.state.playback.moment.attempt.moves == ()


def test_taking_a_turn_just_as_the_game_shrinks(user):
    user.click_on(90)
    user.type(user.tab.setup.form.controls["prisoners"], 4)
    user.click(user.tab.watch.yourself)
    user.settle()
    assert user.sentence.startswith("You are prisoner 4.")


def test_the_picture_has_a_ring_only_when_the_keyboard_brought_the_focus(user):
    view = user.tab.watch.view

    def ringed():
        return view.grab().toImage().pixelColor(view.width() // 2, 0).name() != user.preferences.look.theme.paper

    user.click_on(3)
    assert view.hasFocus() and not ringed()
    user.press("Tab")
    assert not ringed()
    user.press("Shift+Tab")
    assert view.hasFocus() and ringed()
    user.click_on(3)
    assert not ringed()


@pytest.mark.parametrize("speed", [20, 2000])
def test_one_turn_is_played_from_its_start_and_no_further(user, speed):
    playback, positions = user.tab.state.playback, []
    user.paste("(1 2 3)(4 5 6)")
    playback.set_speed(speed)
    playback.go(1, 2)
    playback.changed.connect(lambda: positions.append(playback.position))
    playback.play_turn()
    assert playback.playing
    wait_until(lambda: not playback.playing)
    assert (positions[0], positions[-1]) == ((1, 0), (1, 3))
    playback.play(True)
    wait_until(lambda: not playback.playing)
    assert (5, 3) in positions


def test_one_turn_can_be_played_of_a_trial_that_has_yet_to_come(user):
    state = user.tab.state
    state.playback.set_speed(2000)
    state.deals.go_to(5)
    state.playback.go_when_ready(7)
    state.playback.play_turn()
    wait_until(lambda: not state.playback.playing)
    assert (user.trial.number, *state.playback.position) == (5, 7, len(user.trial.turn(7).opened))


@pytest.mark.window(puzzle="hats")
def test_while_presenting_the_verdict_waits_for_the_end_of_a_playback(user):
    tab = user.go_to("hats")
    user.press("F5", "PgDown")
    assert tab.watch.verdict.plain_text.startswith("Prisoner 1 guesses")
    tab.state.playback.go(None)
    assert tab.watch.verdict.plain_text.startswith("Won")


def test_a_new_deal_in_the_middle_of_the_user_s_turn_gives_them_another(user):
    user.choose("Play It Yourself")
    user.settle()
    before = user.trial.number
    user.choose("New Deal")
    user.settle()
    assert user.trial.number == before + 1 and user.tab.state.playback.moment.users_turn


def test_choices_opened_on_one_tab_do_not_explain_another_s_strategy(open_window):
    user = open_window(calm=True)
    user.click(user.tab.setup.choices)
    assert user.tab.setup.strategies.rows["loop"].explanation.isVisible()
    assert not user.go_to("hats").setup.strategies.rows["sum"].explanation.isVisible()
