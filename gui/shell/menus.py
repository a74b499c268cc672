"""The menus, and so every shortcut. Each action works on the tab in front."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QLineEdit, QMenu

from core.files import examples
from gui.common.preferences import THEMES
from gui.shell import about

if TYPE_CHECKING:
    from gui.shell.window import Window

Keys = QKeySequence.StandardKey


def _literal(text: str) -> str:
    return text.replace("&", "&&")


def _focus(field: QLineEdit) -> None:
    field.show()
    field.setFocus()
    field.selectAll()


class Menus:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.actions: dict[str, QAction] = {}
        self.undo = QUndoGroup(window)
        self._rules: list[Callable[[], None]] = []  # Each keeps one action in step with the tab.
        self.menus = [window.menuBar().addMenu(f"&{name}") for name in ("File", "Edit", "Trial", "Run")]
        self.menus += [window.menuBar().addMenu(name) for name in ("E&xamples", "&View", "&Help")]
        fillers = (self._file, self._edit, self._trial, self._run, self._examples, self._view, self._help)
        for menu, fill in zip(self.menus, fillers, strict=True):
            fill(menu)

    def refresh(self) -> None:
        self.undo.setActiveStack(self.window.tab.deals.undo_stack)
        for rule in self._rules:
            rule()

    def _add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        *keys: str | Keys,
        ticked: Callable[[], bool] | None = None,
        when: Callable[[], object] | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: run())
        action.triggered.connect(lambda: self.refresh())
        self._register(action, *keys)
        if ticked:
            action.setCheckable(True)
            self._rules.append(lambda: action.setChecked(ticked()))
        if when:
            self._rules.append(lambda: action.setVisible(bool(when())))
        return action

    def _register(self, action: QAction, *keys: str | Keys) -> None:
        # A key bound twice would be ambiguous, and then does nothing.
        found = [QKeySequence.keyBindings(key) if isinstance(key, Keys) else [QKeySequence(key)] for key in keys]
        action.setShortcuts(list({one.toString(): one for each in found for one in each}.values()))
        self.window.addAction(action)  # Its keys must work while the menu bar is hidden.
        self.actions[action.text().replace("&", "").rstrip("…")] = action

    def _file(self, menu: QMenu) -> None:
        window, documents, add = self.window, self.window.documents, functools.partial(self._add, menu)
        add("&Open…", documents.browse, "Ctrl+O")
        self.recent = menu.addMenu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        add("&Save", documents.save, "Ctrl+S")
        add("Save &As…", documents.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add("&New Strategy…", lambda: window.tab.strategy_files.new())
        add("Open S&trategy…", lambda: window.tab.strategy_files.browse())
        add("Open &Deal…", documents.browse_deal)
        menu.addSeparator()
        add("&Export…", documents.export, "Ctrl+Shift+E", "Ctrl+E")  # On X11 a text field keeps Ctrl+E for itself.
        menu.addSeparator()
        add("&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self.window.preferences.recent:
            self.recent.addAction(_literal(path), functools.partial(self.window.documents.open_any, Path(path)))
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        window, documents, add = self.window, self.window.documents, functools.partial(self._add, menu)
        undo, redo = self.undo.createUndoAction(window, "&Undo"), self.undo.createRedoAction(window, "&Redo")
        self._register(undo, "Ctrl+Z")
        self._register(redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addActions([undo, redo])
        menu.addSeparator()
        add("&Enter a Deal…", lambda: window.tab.ask_for_deal(), "Ctrl+D")
        add("&Paste Deal", documents.paste, "Ctrl+V")
        add("&Copy Deal as a List", lambda: documents.copy_deal("a list"), "Ctrl+C")
        add(
            "Copy Deal as C&ycles",
            lambda: documents.copy_deal("cycles"),
            when=lambda: "cycles" in window.tab.document.puzzle.write_deal([0], 0),
        )
        menu.addSeparator()
        add("Copy P&icture", lambda: documents.copy_figure("picture"))
        add("Copy Convergence P&lot", lambda: documents.copy_figure("convergence"))
        add("Copy as Co&mmand", documents.copy_command, "Ctrl+Shift+C")
        add("Copy &Trial as Command", lambda: documents.copy_command("show"))

    def _trial(self, menu: QMenu) -> None:
        window, add = self.window, functools.partial(self._add, menu)
        add("&New Deal", lambda: window.tab.deals.deal_again(), "Ctrl+N")
        add("&Go to Trial", lambda: _focus(window.tab.watch.trials.number), "Ctrl+G")
        add("Next &Win", lambda: window.tab.watch.trials.win.click(), "F3")
        add("Next &Loss", lambda: window.tab.watch.trials.loss.click(), "Shift+F3")
        finder = lambda: _focus(window.tab.watch.trials.finder)  # noqa: E731
        add("&Find a Box", finder, "Ctrl+F", when=lambda: window.tab.playback.kind.findable)
        menu.addSeparator()
        add("&Play or Pause", lambda: window.tab.watch.playback_bar.play.click(), "Ctrl+P")
        add("&Step Forward", lambda: window.tab.watch.playback_bar.step(1), "PgDown")
        add("Step &Back", lambda: window.tab.watch.playback_bar.step(-1), "PgUp")
        add("Whole &Trial", window.back_out, "Esc")
        menu.addSeparator()
        add("Play It &Yourself", lambda: window.tab.watch.play_yourself(), "Ctrl+I")
        add(
            "&Call Wrongly",
            lambda: window.tab.watch.force_mistake(),
            "Ctrl+Shift+M",
            when=lambda: window.tab.playback.kind.can_force,
        )

    def _run(self, menu: QMenu) -> None:
        window, add = self.window, functools.partial(self._add, menu)
        add("&Run or Pause", lambda: window.tab.toggle_run(), "Ctrl+R")
        add("&One More Trial", lambda: window.tab.run.step(1), "Ctrl+J")
        add("A &Hundred More", lambda: window.tab.run.step(100), "Ctrl+Shift+J")
        add("R&eset", lambda: window.tab.run.reset(), "Ctrl+Shift+R")
        add("&Full Speed", lambda: window.tab.setup.full_speed.toggle(), ticked=lambda: window.tab.run.full_speed)
        menu.addSeparator()
        add("&Check Every Deal", lambda: window.tab.check_every_deal())

    def _examples(self, menu: QMenu) -> None:
        """Filled when first opened, since reading every example would slow the launch."""

        def fill() -> None:
            last = ""
            for name in examples.names() if menu.isEmpty() else []:
                example = examples.load(name)
                if last not in ("", example.key):
                    menu.addSeparator()
                last = example.key
                menu.addAction(_literal(example.title), functools.partial(self.window.documents.open_example, name))

        menu.aboutToShow.connect(fill)

    def _view(self, menu: QMenu) -> None:
        window, preferences, add = self.window, self.window.preferences, functools.partial(self._add, menu)
        for place, tab in enumerate(window.all_tabs):
            add(tab.document.puzzle.title, functools.partial(window.tabs.setCurrentIndex, place), f"Ctrl+{place + 1}")
        menu.addSeparator()
        switch = lambda: window.tab.watch.choose_view(window.tab.playback.moment.view + 1)  # noqa: E731
        add("Cycles or &Room", switch, "Ctrl+T", when=lambda: window.tab.playback.kind.views)
        add("Zoom &In", lambda: window.tab.watch.view.zoom_by(1.5), "Ctrl++", "Ctrl+=")
        add("Zoom &Out", lambda: window.tab.watch.view.zoom_by(1 / 1.5), "Ctrl+-")
        add("&Fit to View", lambda: window.tab.watch.view.fit(), "Ctrl+0")
        menu.addSeparator()
        for text, name, keys in (
            ("&Presentation Mode", "presenting", ("F5", "F11")),
            ("&Hide the Answer", "hidden", ("Ctrl+B",)),
            ("Count from &0", "from_zero", ()),
        ):
            ticked = functools.partial(getattr, preferences, name)
            add(text, functools.partial(preferences.toggle, name), *keys, ticked=ticked)
        band = "Robbins’ &Band (holds at any stopping time)"
        add(
            band,
            lambda: window.tab.document.update(band="wilson" if self._robbins() else "robbins"),
            ticked=self._robbins,
        )
        themes, group = menu.addMenu("&Theme"), QActionGroup(window)
        for theme in THEMES:
            choose, chosen = functools.partial(preferences.choose, "theme", theme), functools.partial(self._uses, theme)
            group.addAction(self._add(themes, f"&{theme.capitalize()}", choose, ticked=chosen))

    def _robbins(self) -> bool:
        return self.window.tab.document.experiment.band == "robbins"

    def _uses(self, theme: str) -> bool:
        return self.window.preferences.theme == theme

    def _help(self, menu: QMenu) -> None:
        window, add = self.window, functools.partial(self._add, menu)
        add("&Why It Works", lambda: window.tab.explain(), "F1")
        add("&Keyboard Shortcuts", lambda: about.show_shortcuts(window, self.menus), "Ctrl+/")
        add("&About Cellmates", lambda: about.show_about(window)).setMenuRole(QAction.MenuRole.AboutRole)
