"""Offering back the strategies that were left unsaved when Cellmates was stopped."""

import functools

from PySide6.QtCore import QObject, QTimer

from gui.shell.tab import Tab
from gui.shell.tabs import Tabs


class DraftOffer(QObject):
    """The tab in front speaks for all, since a notice on another might never be seen."""

    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._said = ""
        for tab in tabs.all:
            tab.strategy_files.drafts_changed.connect(self._offer)
        QTimer.singleShot(0, self, self._offer)

    def _offer(self) -> None:
        self._withdraw()
        front = self._tabs.front
        counts = {tab: tab.strategy_files.drafts.count_orphans() for tab in (front, *self._tabs.all)}
        owners = [tab for tab, count in counts.items() if count]
        if not owners:
            return
        total = sum(counts.values())
        waiting = "An unsaved strategy is waiting" if total == 1 else f"{total} unsaved strategies are waiting"
        self._said = f"{waiting} from when Cellmates was stopped."
        recover = functools.partial(self._recover, owners[0])
        front.notice.say(self._said, lasting=True, action=("Recover", recover))

    def _withdraw(self) -> None:
        for tab in self._tabs.all:
            if self._said and tab.notice.text.text() == self._said:
                tab.notice.hide()

    def _recover(self, owner: Tab) -> None:
        self._withdraw()
        self._tabs.setCurrentWidget(owner)
        owner.strategy_files.editor.recover()
