"""A tab poses its puzzle before it answers it, and starts with few controls."""

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from core.files import examples
from core.puzzles import catalog
from tests.support import ROOT
from tests.support.geometry import CONTROLS, in_sight
from tests.support.pictures import BAD, on_screen, read_team
from tests.support.user import pause

pytestmark = pytest.mark.window(calm=True)


def words_in(widget):
    return " ".join(one.text() for one in widget.findChildren(QLabel) if one.isVisible())


def count_controls(user):
    return len(in_sight(user.window, CONTROLS)) + user.window.tabs.count()


def test_each_tab_opens_on_its_rules_and_a_deal_with_at_most_twenty_controls_and_export(user):
    for tab in map(user.go_to, catalog.KEYS):
        page = tab.side.rules
        assert len(page.sentences) >= 5
        assert all(sentence in words_in(page) for sentence in page.sentences)
        assert (page.lesson.text(), page.run.text()) == ("Take the lesson", "Run")
        assert QApplication.focusWidget() is page.lesson
        assert tab.watch.export.isVisible() and count_controls(user) <= 21
        assert tab.state.document.watched.explanation not in words_in(tab)
        assert not [word for word in ("loop", "clock", "Won", "Lost", "found") if word in words_in(tab.watch)]


def test_the_boxes_open_on_their_cycles_and_judge_nobody_until_a_prisoner_is_watched(user):
    user.paste("2 3 4 5 1 6")
    picture = on_screen(user)
    assert user.tab.state.shown.view == "cycles" and "called cycles" in user.sentence
    assert len(picture.arrows) == 6 and read_team(picture) == [None] * 6
    assert "too long" not in picture.words and not picture.has_tone(BAD)
    user.click_on(2)
    assert "Lost" in words_in(user.tab.watch)


def last_painted(widget):
    """Its pixels as they were last painted. `grab` would paint it afresh."""
    pause(20)
    window = widget.window()
    whole = window.screen().grabWindow(window.winId()).toImage()
    return whole.copy(widget.rect().translated(widget.mapTo(window, widget.rect().topLeft())))


def test_the_facts_follow_a_swap_and_go_with_the_answer_without_moving_the_picture(user):
    user.paste("2 3 1 5 4 6")
    watch = user.tab.watch
    place = watch.view.geometry()
    assert watch.facts.accessibleName() == "Cycle type: 3 + 2 + 1. Cycles: 3. Fixed points: 1. Parity: odd. Order: 6."
    before = last_painted(watch.facts)
    user.tab.state.edit(user.tab.state.puzzle.edits.swap, 3, 4)
    user.settle()
    assert last_painted(watch.facts) != before
    assert (
        watch.facts.accessibleName() == "Cycle type: 3 + 1 + 1 + 1. Cycles: 4. Fixed points: 3. Parity: even. Order: 3."
    )
    assert watch.view.geometry() == place
    user.press("Ctrl+B")
    assert not watch.facts.accessibleName()
    user.press("Ctrl+B")
    user.click(watch.yourself)
    user.settle()
    assert user.tab.state.playback.moment.users_turn and not watch.facts.accessibleName()


@pytest.mark.parametrize(
    ("key", "settings", "words"),
    [
        ("boxes", {"prisoners": 8, "opens": 3}, "may open 3 boxes"),
        ("boxes", {"warden": "lazy", "swaps": 12}, "12 random swaps"),
        ("boxes", {"warden": "malicious"}, "malicious"),
        ("boxes", {"spy": True}, "A spy"),
        ("hats", {"colours": 9}, "9 colours"),
        ("line", {"mistakes": 0.07}, " 7% chance"),
    ],
)
def test_the_rules_follow_the_settings_and_none_that_is_in_force_is_folded_away(user, key, settings, words):
    tab = user.go_to(key)
    assert words not in words_in(tab.side.rules)
    for name, value in settings.items():
        tab.state.deals.change_setting(name, value)
    assert words in words_in(tab.side.rules)
    assert all(tab.setup.form.controls[name].isVisible() for name in settings)


def test_run_brings_the_plots_and_the_rules_stay_within_reach(user):
    tab = user.tab
    tab.setup.endless.setChecked(True)
    user.click(tab.side.rules.run)
    assert tab.measure.isVisible() and not tab.side.rules.isVisible()
    assert QApplication.focusWidget() is tab.setup.start
    assert tab.state.shown.view == "cycles" and tab.watch.verdict.isVisible()
    user.click(tab.setup.rules)
    tab.state.run.changed.emit()
    assert tab.side.rules.isVisible() and tab.state.run.running
    user.click(tab.side.rules.back)
    assert tab.measure.isVisible()
    user.press("F2")
    assert tab.side.rules.isVisible()


def test_the_team_a_proof_and_a_sweep_are_one_click_away(user):
    for key, plot in (("boxes", "team"), ("hats", "proof"), ("line", "sweep")):
        tab = user.go_to(key)
        user.click(tab.side.rules.pages[plot])
        user.settle()
        assert getattr(tab.measure, plot).isVisible()


def test_an_example_brings_the_plots_and_closing_it_the_rules(user):
    user.window.menus.examples.items["spy"].trigger()
    assert user.tab.measure.isVisible()
    user.choose("Close")
    assert user.tab.side.rules.isVisible()


def test_a_fold_stays_open_in_every_tab_and_at_the_next_launch(user, open_window):
    for fold in (user.tab.setup.choices, user.tab.setup.fold, user.tab.watch.fold):
        before = count_controls(user)
        user.click(fold)
        user.settle()
        assert count_controls(user) > before
    user.window.close()
    tab = open_window(calm=True).go_to("line")
    assert tab.setup.form.controls["mistakes"].isVisible()
    assert tab.setup.seed.isVisible() and tab.watch.trials.number.isVisible()


def test_a_folded_field_comes_out_for_its_key(user):
    trials = user.tab.watch.trials
    for key, field in (("Ctrl+G", trials.number), ("Ctrl+F", trials.finder)):
        user.press(key)
        user.settle()
        assert field.isVisible() and field.hasFocus()
        user.tab.watch.view.setFocus()
        user.settle()
        assert not field.isVisible()


@pytest.mark.window(puzzle="hats")
def test_hats_are_bare_until_they_are_looked_into(user):
    playback = user.go_to("hats").state.playback
    user.click(user.tab.watch.new_deal)
    user.settle()
    assert playback.look.hidden and "The hats are on" in words_in(user.tab.watch)
    user.click_on(2)
    assert not playback.look.hidden and "own hour" in user.sentence


def test_a_strategy_is_described_below_the_list_and_stays_when_unticked(user):
    user.click(user.tab.side.rules.pages["team"])
    row = user.tab.setup.strategies.rows["loop"]
    assert user.tab.state.document.watched.explanation in words_in(user.tab.setup.strategies.about)
    user.tick("loop")
    assert row.isVisible()


def test_the_examples_are_grouped_by_puzzle_and_topic(user):
    listed = {}
    for title in user.window.menus.examples.actions():
        for item in QMenu.menuInAction(title).actions():
            if not item.isEnabled():
                topic = item.text()
            elif not item.isSeparator():
                listed[item.text().partition(". ")[2]] = (title.text(), topic)
    loaded = {examples.load(name).title: examples.load(name).puzzle.title for name in examples.names()}
    assert list(listed) == list(loaded)
    assert list(listed.values()) == list(zip(loaded.values(), examples.topics().values(), strict=True))


def test_launching_does_not_load_the_plots(tmp_path):
    script = """if True:
        import os, sys, main
        from gui.panels.scene_view import SceneView
        def paint(view, event):
            if view.playback.scene:
                print("pyqtgraph" in sys.modules, flush=True)
                os._exit(0)
        SceneView.paintEvent = paint
        main.main([])
    """
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment, timeout=90)
    assert printed.strip() == b"False"
