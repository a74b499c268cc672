"""What a tab shows, as one value: it can be read back, it reaches the widgets, and it outlasts any waiting."""

from dataclasses import replace

import pytest

from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP, LAST, Shown
from core.puzzles import catalog


def view_keys(tab):
    return [view.key for view in tab.state.playback.scene_type.views] or [""]


def unusual(tab):
    """Unlike a new tab in every way that any puzzle allows."""
    return Shown(view_keys(tab)[-1], prisoner=1, plot="proof", hidden=True)


def assert_on_screen(user, shown):
    user.settle()
    tab = user.tab
    watch = tab.watch
    assert tab.state.shown == shown
    assert [button.isChecked() for button in watch.views] in ([], [key == shown.view for key in view_keys(tab)])
    assert watch.playback_bar.isVisible()
    assert watch.playback_bar.prisoner.text() == ("all" if shown.prisoner is None else str(shown.prisoner + 1))
    is_told = shown.prisoner is not None and user.tab.state.playback.can_be_watched
    assert not is_told or user.sentence.startswith(f"Prisoner {shown.prisoner + 1} ")
    assert watch.reveal.isVisible() == shown.hidden
    assert (watch.verdict.plain_text == "Won or lost?") == shown.hidden
    assert tab.measure.proof.isVisible() == (shown.plot == "proof" and not shown.hidden)
    assert shown.plot == "convergence" or shown.hidden or tab.measure.selector.currentData() == shown.plot


def test_what_is_shown_reaches_the_widgets_and_can_be_read_back(user, tab):
    at_first = tab.state.shown
    assert at_first == Shown(view_keys(tab)[0])
    for shown in (unusual(tab), Shown(at_first.view, prisoner=2, plot="successes"), at_first):
        tab.state.show(shown)
        assert_on_screen(user, shown)


def test_what_the_user_arranges_can_be_read_and_brought_back(user):
    tab = user.go_to("boxes")
    user.paste("2 3 1 5 4 6")
    user.press("Ctrl+T", "PgDown", "PgDown", "PgDown")
    user.open_page("successes")
    user.press("Ctrl+B")
    arranged = tab.state.shown
    assert arranged == Shown("room", prisoner=0, step=2, plot="successes", hidden=True)

    tab.state.show(Shown())
    assert_on_screen(user, Shown("cycles"))
    tab.state.show(arranged)
    assert_on_screen(user, arranged)
    user.press("Ctrl+B")
    assert user.sentence == "Prisoner 1 opens box 2 and finds slip 3, with 2 of 3 openings used."
    assert tab.watch.playback_bar.slider.value() == 2


def test_what_lies_past_the_end_is_brought_within_it_and_an_unknown_view_is_refused(user):
    tab = user.go_to("boxes")
    user.paste("2 3 1 5 4 6")
    for step in (LAST, 99):
        tab.state.show(Shown(prisoner=3, step=step))
        assert_on_screen(user, Shown("cycles", prisoner=3, step=2))
    tab.state.show(Shown(prisoner=6))
    assert_on_screen(user, Shown("cycles"))

    with pytest.raises(ValueError, match="no view 'stair'"):
        tab.state.show(Shown("stair", prisoner=1, hidden=True))
    assert_on_screen(user, Shown("cycles"))


def test_either_side_of_the_spys_swap_can_be_shown_if_there_is_one(user):
    state = user.go_to("boxes").state
    user.paste("(1 2 3 4 5 6)")
    state.show(Shown(step=BEFORE_SWAP))
    assert_on_screen(user, Shown("cycles"))

    state.deals.change_setting("spy", True)
    assert not state.playback.ready
    for shown, opening in ((Shown("room", step=BEFORE_SWAP), "Before"), (Shown("cycles", step=AFTER_SWAP), "After")):
        state.show(shown)
        assert_on_screen(user, shown)
        assert user.sentence.startswith(opening)
    state.show(Shown(step=AFTER_SWAP + 1))
    assert_on_screen(user, Shown("cycles"))


def test_it_holds_for_a_trial_that_is_still_being_played(user):
    for tab in map(user.go_to, catalog.KEYS):
        state = tab.state
        state.deals.go_to(5)
        assert not state.playback.ready
        state.show(unusual(tab))
        assert state.shown == unusual(tab)
        assert_on_screen(user, unusual(tab))
        assert user.trial.number == 5

        # Left to itself, another deal of the same trial would keep the prisoner in view.
        state.deals.edit(user.trial.game.deal(6), "Enter Deal")
        whole_trial = replace(unusual(tab), prisoner=None)
        state.show(whole_trial)
        assert_on_screen(user, whole_trial)


def test_it_holds_on_a_tab_that_has_never_been_in_front(user):
    behind = {key: tab for key, tab in zip(catalog.KEYS, user.window.tabs.all, strict=True) if tab is not user.tab}
    for tab in behind.values():
        assert tab.state.playback.scene is None
        tab.state.show(unusual(tab))
        assert tab.state.shown == unusual(tab)
    for key, tab in behind.items():
        user.go_to(key)
        assert_on_screen(user, unusual(tab))


def test_it_holds_in_a_large_game_where_a_turn_must_be_played_again(user):
    state = user.go_to("boxes").state
    state.deals.change_setting("prisoners", 300)
    for shown in (Shown("room", prisoner=250, step=1), Shown("cycles", prisoner=280, step=1)):
        state.show(shown)
        assert state.shown == shown
        assert_on_screen(user, shown)
        assert shown.prisoner not in user.trial.record.turns
        slip = user.trial.deal[shown.prisoner]
        assert f"opens box {shown.prisoner + 1} and finds slip {slip + 1}" in user.sentence

    state.show(Shown("room", prisoner=100))
    state.show(Shown("room"))
    assert_on_screen(user, Shown("room"))

    user.press("Ctrl+I")
    user.settle()
    state.show(Shown("cycles", prisoner=200))
    assert_on_screen(user, Shown("cycles", prisoner=200))


def test_it_ends_the_users_turn_or_the_wait_for_it_and_stops_playback(user):
    for tab in map(user.go_to, catalog.KEYS):
        shown = Shown(view_keys(tab)[0], prisoner=1)
        user.press("Ctrl+I")
        user.settle()
        assert tab.watch.attempt_bar.isVisible()
        tab.state.show(shown)
        assert_on_screen(user, shown)

        user.press("Ctrl+I")
        assert not tab.state.playback.ready
        tab.state.show(shown)
        assert_on_screen(user, shown)

        user.press("Ctrl+P")
        assert tab.state.playback.playing
        tab.state.show(shown)
        assert_on_screen(user, shown)
        assert tab.watch.playback_bar.play.text() == "Step through"
