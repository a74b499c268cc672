"""A button, its menu item and its key are one command, and it belongs to the tab in front."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from core.puzzles import catalog
from tests.support.user import LEFT, PLAIN


def menus(user):
    """Those that hold commands."""
    found = [QMenu.menuInAction(title) for title in user.window.menuBar().actions()]
    return [menu for menu in found if menu is not user.window.menus.examples]


def name_of(item):
    return item.text().replace("&", "").rstrip("…")


def menu_item(user, name):
    """With the menu that it is in. Undo's name goes on to say what it would undo."""
    items = [(menu, item) for menu in menus(user) for item in menu.actions() if item.isVisible()]
    (found,) = [(menu, item) for menu, item in items if name_of(item).startswith(name)]
    return found


def click_in_menu(user, name):
    menu, item = menu_item(user, name)
    bar = user.window.menuBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(menu.menuAction()).center())
    assert menu.isVisible()
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(item).center())
    menu.close()  # A disabled item leaves it open.
    user.focus()


class Command(NamedTuple):
    name: str
    key: str
    button: Callable
    before: Callable  # Sets the scene, the same each time.
    after: Callable  # Whether the command has had its effect.


def follow_the_second_prisoner(state):
    state.playback.play(False)
    state.playback.go(1)


def edit_the_deal(state):
    state.deals.go_to(1)
    state.deals.edit(state.experiment.game.deal(2), "Enter Deal")


def go_to_the_first_trial(state):
    state.playback.go(None)
    state.deals.go_to(1)


COMMANDS = [
    Command(
        "New Deal",
        "Ctrl+N",
        lambda tab: tab.watch.new_deal,
        go_to_the_first_trial,
        lambda state: state.experiment.trial == 2,
    ),
    Command(
        "Step Forward",
        "PgDown",
        lambda tab: tab.watch.playback_bar.forward,
        go_to_the_first_trial,
        lambda state: state.playback.position == (0, 0),
    ),
    Command(
        "Step Back",
        "PgUp",
        lambda tab: tab.watch.playback_bar.back,
        follow_the_second_prisoner,
        lambda state: state.playback.prisoner == 0,
    ),
    Command(
        "Step Through or Pause",
        "Ctrl+P",
        lambda tab: tab.watch.playback_bar.play,
        follow_the_second_prisoner,
        lambda state: state.playback.playing,
    ),
    Command(
        "Undo",
        "Ctrl+Z",
        lambda tab: tab.watch.trials.undo,
        edit_the_deal,
        lambda state: not state.deals.edited,
    ),
    Command(
        "Play It Yourself",
        "Ctrl+I",
        lambda tab: tab.watch.yourself,
        go_to_the_first_trial,
        lambda state: state.playback.moment.users_turn,
    ),
    Command(
        "Hide the Answer",
        "Ctrl+B",
        lambda tab: tab.watch.reveal,
        lambda state: state.preferences.choose("hidden", True),
        lambda state: not state.preferences.hidden,
    ),
    Command(
        "One More Trial",
        "Ctrl+J",
        lambda tab: tab.setup.one,
        lambda state: state.run.reset(),
        lambda state: state.run.trials == 1,
    ),
    Command(
        "A Hundred More",
        "Ctrl+Shift+J",
        lambda tab: tab.setup.hundred,
        lambda state: state.run.reset(),
        lambda state: state.run.trials == 100,
    ),
    Command(
        "Reset",
        "Ctrl+Shift+R",
        lambda tab: tab.setup.reset,
        lambda state: state.run.step(1),
        lambda state: state.run.trials == 0,
    ),
]


def ways_to_give(user, name, key, button):
    return {
        "button": lambda: user.click(button),
        "menu": lambda: click_in_menu(user, name),
        "key": lambda: user.press(key),
    }


def test_a_button_its_menu_item_and_its_key_do_the_same(user, tab):
    """Each command is given in every way in the first tab. The other three share the three ways between them."""
    state, place = tab.state, catalog.KEYS.index(tab.state.puzzle.key)
    state.deals.change_setting("prisoners", 6)  # Quick to draw.
    for turn, command in enumerate(COMMANDS, place):
        ways = list(ways_to_give(user, command.name, command.key, command.button(tab)).items())
        for way, give in [ways[turn % len(ways)]] if place else ways:
            command.before(state)
            user.settle()
            assert not command.after(state), (command.name, way)
            give()
            user.settle()
            assert command.after(state), (command.name, way)


def is_ticked(user, name):
    _, item = menu_item(user, name)
    return item.isChecked()


def enabled(user, buttons):
    """The states of these buttons and of their menu items, which are one if they all agree."""
    items = [item for _, item in (menu_item(user, name) for name in buttons)]
    return {control.isEnabled() for control in [*buttons.values(), *items]}


def check_the_tick_of_full_speed(user, tab):
    box = tab.setup.full_speed
    for tick in (lambda: user.click(box), lambda: click_in_menu(user, "Full Speed")):
        for ticked in (True, False):
            tick()
            assert box.isChecked() == is_ticked(user, "Full Speed") == tab.state.run.full_speed == ticked


def check_that_hiding_the_answer_disables_the_searches(user, tab):
    searches = {"Next Win": tab.watch.trials.win, "Next Loss": tab.watch.trials.loss}
    user.press("Ctrl+B")
    assert is_ticked(user, "Hide the Answer")
    assert tab.watch.reveal.text() == "Reveal"
    assert enabled(user, searches) == {False}

    user.press("F3", "Shift+F3")
    click_in_menu(user, "Next Win")
    assert (tab.state.deals.sought, tab.state.experiment.trial, user.notice) == (None, 1, "")

    user.click(tab.watch.reveal)
    assert not is_ticked(user, "Hide the Answer")
    assert enabled(user, searches) == {True}


def check_that_play_and_run_become_pause(user, tab):
    for name, key, button, resting in (
        ("Step Through or Pause", "Ctrl+P", tab.watch.playback_bar.play, {"Step through"}),
        ("Run or Pause", "Ctrl+R", tab.setup.start, {"Run", "Resume"}),
    ):
        for give in ways_to_give(user, name, key, button).values():
            give()
            assert button.text() == "Pause"
            give()
            assert button.text() in resting


def check_that_nothing_runs_without_a_strategy(user, tab):
    runs = {"Run or Pause": tab.setup.start, "One More Trial": tab.setup.one, "A Hundred More": tab.setup.hundred}
    (strategy,) = tab.state.document.ticked
    user.tick(strategy)
    assert enabled(user, runs) == {False}
    user.tick(strategy)
    assert enabled(user, runs) == {True}


def test_a_button_and_its_menu_item_show_the_same_state(user):
    """In one window, which takes longer to open than to check."""
    for tab in map(user.go_to, catalog.KEYS):
        check_the_tick_of_full_speed(user, tab)
        check_that_hiding_the_answer_disables_the_searches(user, tab)
        check_that_play_and_run_become_pause(user, tab)
        check_that_nothing_runs_without_a_strategy(user, tab)


@pytest.mark.window(plots=False)
def test_a_command_that_only_some_puzzles_have_is_offered_only_there(user):
    for key in catalog.KEYS:
        tab = user.go_to(key)
        has_mistakes = tab.state.puzzle.edits.mistakes
        assert tab.watch.mistake.isVisible() == ("Call Wrongly" in user.menu_items) == has_mistakes
        user.press("Ctrl+Shift+M")
        assert bool(tab.state.experiment.forced) == has_mistakes
        assert (tab.watch.mistake.text() == "Call properly") == has_mistakes

        user.settle()
        user.press("Ctrl+T")
        assert tab.state.playback.moment.view == any(view.isVisible() for view in tab.watch.views)


@pytest.mark.window(plots=False)
def test_a_key_acts_once_and_only_on_the_tab_in_front_even_while_presenting(user):
    tabs = user.window.tabs.all
    there_and_back = [*range(len(tabs)), *reversed(range(len(tabs)))]
    trials = [1] * len(tabs)
    for presenting in (False, True):
        assert user.window.menuBar().isVisible() != presenting
        for place in there_and_back * 4:
            user.press(f"Ctrl+{place + 1}", "Ctrl+N")
            trials[place] += 1
            assert user.tab is tabs[place]
            assert [tab.state.experiment.trial for tab in tabs] == trials
        user.press("F5")


def test_the_presenters_buttons_belong_to_the_tab_in_front(user):
    tabs = user.window.tabs.all
    user.press("F5")
    for place, tab in enumerate(tabs):
        user.press(f"Ctrl+{place + 1}")
        user.settle()
        (bar,) = [bar for bar in user.window.presenter_bars.values() if bar.isVisible()]
        user.click(bar.run)
        assert [one for one in tabs if one.state.run.running] == [tab]
        assert bar.run.text() == "Pause"
        user.press("Ctrl+R")
        assert not tab.state.run.running

    user.click(bar.hide_answer)
    assert [tab.commands.hide_answer.isChecked() for tab in tabs] == [True] * len(tabs)
    user.click(bar.leave)
    assert user.window.menuBar().isVisible()
    assert not user.menu_items["Presentation Mode"].isChecked()


@pytest.mark.window(plots=False)
def test_the_menus_hold_the_commands_of_the_tab_in_front_between_single_lines(user):
    tabs = user.window.tabs.all
    for tab in tabs * 4:
        user.window.tabs.setCurrentWidget(tab)
        listed = [item for menu in menus(user) for item in menu.actions()]
        assert [listed.count(command) for command in tab.commands.all] == [1] * len(tab.commands.all)
        assert not [one for other in tabs if other is not tab for one in other.commands.all if one in listed]
        for menu in menus(user):
            is_line = [item.isSeparator() for item in menu.actions() if item.isVisible()]
            assert (True, True) not in pairwise([True, *is_line, True]), menu.title()

    click_in_menu(user, "New Deal")
    assert [tab for tab in tabs if tab.state.experiment.trial == 2] == [user.tab]
