"""The commands of one tab, with their keys. Menus and buttons only show these."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication

from core.model.dealer import DealForm
from core.model.table_strategy import has_solver
from gui.common.actions import action, switch
from gui.models.tab_state import TabState

SEARCH_WORDS = ("Find the best plan", "Stop searching", "Search longer")


class Commands(QObject):
    """A tab's actions. One that is given nothing to run needs a widget, which connects itself to it."""

    def __init__(self, state: TabState) -> None:
        super().__init__(state)
        self._state = state
        self._add_deal_commands()
        self._add_trial_commands()
        self._add_run_commands()
        self._add_view_commands()
        for model in (state.document, state.playback, state.run, state.search, state.preferences):
            model.changed.connect(self._refresh)
        state.arranged.connect(self._refresh)
        self._refresh()

    @property
    def all(self) -> list[QAction]:
        return self.findChildren(QAction)

    def _after_typing(self, run: Callable[..., object], *arguments: object) -> Callable[[], object]:
        """Wrap a command so that it first takes what is typed, since a button or key leaves the focus in a field."""
        return lambda: self._state.document.finish_typing() and run(*arguments)

    def _after_searching(self, run: Callable[..., object], *arguments: object) -> Callable[[], object]:
        """Wrap a command that plays the strategies, so that it also takes the best plan found so far."""

        def take_and_run() -> None:
            self._state.search.stop()
            run(*arguments)

        return self._after_typing(take_and_run)

    def _add_deal_commands(self) -> None:
        state, add = self._state, functools.partial(action, self)
        self.undo = add("&Undo", state.undo, "Ctrl+Z", short="Undo", tip="Undo the last change")
        self.redo = add("&Redo", state.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self.enter_deal = add(
            "&Enter a Deal…", None, "Ctrl+D", short="Enter a deal…", tip="Type, paste or open a deal of your own"
        )
        self.copy_deal = [
            add(f"&Copy Deal as {form.title}", functools.partial(self._copy_deal, form))
            for form in state.puzzle.dealer.forms
        ]
        self.copy_deal[0].setShortcut("Ctrl+C")

    def _add_trial_commands(self) -> None:
        state, add = self._state, functools.partial(action, self)
        deals, playback = state.deals, state.playback
        typed = self._after_typing
        new_deal = state.puzzle.words.new_deal
        self.new_deal = add("&New Deal", typed(state.deal_again), "Ctrl+N", short=new_deal, tip="Show the next trial")
        self.go_to_trial = add("&Go to Trial", None, "Ctrl+G")
        self.next_win = add(
            "Next &Win", typed(deals.seek, True), "F3", short="Next win", tip="Go to the next trial that the team wins"
        )
        self.next_loss = add(
            "Next &Loss",
            typed(deals.seek, False),
            "Shift+F3",
            short="Next loss",
            tip="Go to the next trial that the team loses",
        )
        self.find = add(f"&Find a {playback.scene_type.findable.title()}", None, "Ctrl+F")
        self.find.setVisible(bool(playback.scene_type.findable))

        self.play = add(
            "Ste&p Through or Pause",
            lambda: playback.play(not playback.playing),
            "Ctrl+P",
            tip="Watch this trial one step after another, or pause",
        )
        self.step_forward = add(
            "&Step Forward", lambda: playback.step_by_hand(1), "PgDown", short="▶", tip="Step forward ({key})"
        )
        self.step_back = add(
            "Step &Back", lambda: playback.step_by_hand(-1), "PgUp", short="◀", tip="Step back ({key})"
        )
        self.back_out = add("Whole &Trial", None, "Esc")
        self.play_yourself = add(
            "Play It &Yourself",
            typed(state.play_yourself),
            "Ctrl+I",
            short="Play it yourself",
            tip="Take one prisoner's turn",
        )
        self.call_wrongly = add(
            "&Call Wrongly", state.toggle_mistake, "Ctrl+Shift+M", tip="Make the chosen prisoner call the wrong colour"
        )
        self.call_wrongly.setVisible(state.puzzle.edits.mistakes)

    def _add_run_commands(self) -> None:
        state, add = self._state, functools.partial(action, self)
        run, typed = state.run, self._after_searching
        self.run = add("&Run or Pause", state.toggle_run, "Ctrl+R", tip="Play many trials, or pause")
        self.one_more = add("&One More Trial", typed(run.step, 1), "Ctrl+J", short="+1", tip="Play one more trial")
        self.hundred_more = add(
            "A &Hundred More", typed(run.step, 100), "Ctrl+Shift+J", short="+100", tip="Play a hundred more trials"
        )
        self.reset = add("R&eset", run.reset, "Ctrl+Shift+R", short="Reset", tip="Clear the results")
        self.full_speed = switch(
            self, "&Full Speed", run.set_full_speed, short="Full speed", tip="Do not slow the run down to be watched"
        )
        self.prove = add("&Prove for Every Deal", typed(state.prove))
        self.new_strategy = add("&New Strategy…", short="New strategy…", tip="Write a strategy of your own in Python")
        self.fill_in_table = add(
            "Fill In a &Table…",
            typed(state.fill, "table"),
            short="Fill in a table…",
            tip="Make a strategy of your own by clicking, with no code",
        )
        self.find_best = add(
            "Find the &Best Plan", state.toggle_search, tip="Let the computer search for the best plan"
        )

    def _add_view_commands(self) -> None:
        state, add = self._state, functools.partial(action, self)
        playback, views = state.playback, state.playback.scene_type.views
        either = " or ".join(view.title for view in views)
        self.switch_view = add(either, lambda: playback.choose_view(playback.moment.view + 1), "Ctrl+T")
        self.zoom_in = add("Zoom &In", None, "Ctrl++", "Ctrl+=")
        self.zoom_out = add("Zoom &Out", None, "Ctrl+-")
        self.fit = add("&Fit to View", None, "Ctrl+0", short="Fit to view", tip="Zoom out to the whole picture")
        self.fill_tab = switch(self, "Fi&ll the Tab", lambda _: None, "Ctrl+Shift+F")
        self.sort = switch(
            self, "&Sort the Team Grid", state.sort, short="Sort", tip="Sort the deals by how many succeed"
        )
        self.hide_answer = switch(
            self,
            "&Hide the Answer",
            functools.partial(state.preferences.choose, "hidden"),
            "Ctrl+B",
            tip="Show only the rules and the picture, or everything again ({key})",
        )
        self.robbins = switch(
            self,
            "Robbins’ &Band (holds at any stopping time)",
            lambda chosen: state.document.edit("Change Band", band="robbins" if chosen else "wilson"),
        )
        self.rules = switch(
            self, "The &Rules", lambda _: None, "F2", short="Rules", tip="Show the rules, or the plots again ({key})"
        )
        self.settings = switch(
            self, "S&ettings", lambda _: None, "Ctrl+,", short="Settings", tip="Show or hide the settings ({key})"
        )
        self.settings.setMenuRole(QAction.MenuRole.NoRole)  # Or macOS would take it for the app's preferences.
        self.lesson = add(
            "Take the &Lesson", None, "F1", short="Take the lesson", tip="Be led to the answer, a step at a time"
        )

    def _copy_deal(self, form: DealForm) -> None:
        state = self._state
        if scene := state.playback.scene:
            QGuiApplication.clipboard().setText(form.write(scene.trial.deal, state.preferences.look.base))
            state.document.told.emit(f"Copied the deal as {form.title.lower()}.")

    def _keep_the_secret(self, hidden: bool) -> None:
        state, scene = self._state, self._state.playback.scene
        for gives_it_away in (self.next_win, self.next_loss, self.prove, self.sort):
            gives_it_away.setEnabled(not hidden)
        for shows_a_turn in (self.play, self.step_forward, self.step_back):
            shows_a_turn.setEnabled(state.playback.can_be_watched)
        for names_it in self.copy_deal[1:]:
            names_it.setVisible(not hidden)
        self.switch_view.setVisible(not hidden and scene is not None and scene.has_choice_of_view)
        self.fill_in_table.setVisible(state.puzzle.extras.tables is not None and not hidden)
        self.find_best.setVisible(has_solver(state.puzzle) and not hidden)

    def _refresh(self) -> None:
        state, history = self._state, self._state.document.history
        hidden = state.preferences.hidden
        self.undo.setText(f"&Undo {history.undoText()}".strip())
        self.undo.setEnabled(history.canUndo())
        self.redo.setText(f"&Redo {history.redoText()}".strip())
        self.redo.setEnabled(history.canRedo())

        self._keep_the_secret(hidden)
        self.play.setIconText("Pause" if state.playback.playing else "Step through")
        self.call_wrongly.setIconText("Call properly" if state.mistake_is_forced else "Call wrongly")
        self.call_wrongly.setEnabled(not state.playback.moment.attempt)

        can_run = bool(state.document.fitting)
        for command in (self.run, self.one_more, self.hundred_more):
            command.setEnabled(can_run)
        self.run.setIconText(state.run.next_action)
        find, stop, go_on = SEARCH_WORDS
        start = go_on if state.search.can_go_on and state.filled == "table" else find
        self.find_best.setIconText(stop if state.search.running else start)
        self.find_best.setText("Stop Searching for the &Best Plan" if state.search.running else "Find the &Best Plan")
        self.full_speed.setChecked(state.run.full_speed)

        self.fill_tab.setChecked(bool(state.filled))
        self.sort.setChecked(state.sorted)
        self.hide_answer.setChecked(hidden)
        self.hide_answer.setIconText("Reveal" if hidden else "Hide the answer")
        self.robbins.setChecked(state.experiment.band == "robbins")
