"""Checking every deal: the button, its progress, and what was proved."""

import functools

from PySide6.QtWidgets import QPushButton, QWidget

from core.engine.proof import Proof, count_deals
from core.model.errors import Refusal
from gui.common.theme import Look
from gui.common.widgets import button, column, holding, label, progress_bar, retitle, row, scroll_area, show_text
from gui.models.deals import Deals
from gui.models.tasks import ProofTask

QUICK_DEALS = 10_000_000


class ProofPage(QWidget):
    def __init__(self, check: ProofTask, deals: Deals) -> None:
        super().__init__()
        self.check, self.document, self.deals = check, check.document, deals
        self.start = button("Check every deal", "Play each possible deal once, or cancel", check.toggle)
        self.progress, self.intro, self.reasons = progress_bar("Deals checked"), label(role="muted"), label()
        self.smaller = button("", "Change to a size that can be checked in a moment", self._shrink, "link")
        self.findings = scroll_area()
        self.losing: list[QPushButton] = []
        top = row(self.start, self.progress)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.intro, self.reasons, row(self.smaller, None), self.findings))
        self.layout().setStretch(4, 1)  # type: ignore[union-attr]
        self._shown: object = None

    def _fewer_prisoners(self) -> int | None:
        """The most prisoners whose deals are quick to check, if the trouble is that there are too many."""
        experiment = self.document.experiment
        for prisoners in range(min(30, experiment.rules.prisoners - 1), 1, -1):
            try:
                smaller = experiment.with_settings({"prisoners": prisoners})
                if count_deals(smaller.game) <= QUICK_DEALS:
                    return prisoners
            except Refusal:
                continue
        return None

    def _shrink(self) -> None:
        if prisoners := self._fewer_prisoners():
            self.deals.change_settings({"prisoners": prisoners})
            self.check.start()

    def _show_loss(self, proof: Proof) -> None:
        self.document.watch(proof.strategy.key)
        if deal := proof.counterexample:
            self.deals.edit(deal, "Show Losing Deal", afresh=True)

    def draw(self, look: Look) -> None:
        proofs, busy = self.check.findings, self.check.worker.busy
        self.progress.setValue(1000 * proofs[0].tally.trials // proofs[0].deals if proofs else 0)
        if (shown := (self.check.subject(), busy, None if busy else proofs, look.hidden)) == self._shown:
            return
        self._shown = shown
        strategies, reasons = self.check.split()
        retitle(self.start, "Cancel" if busy else "Check every deal")
        self.start.setEnabled(bool(strategies))
        how_many = f"all {count_deals(self.document.experiment.game):,}" if strategies else "all"
        intro = f"A run gives an estimate. Playing {how_many} possible deals gives a proof."
        show_text(self.intro, "" if proofs and not busy else intro)
        show_text(self.reasons, self.document.in_words(" ".join(reasons)))
        fewer = None if strategies or "limit" not in reasons[0] else self._fewer_prisoners()
        self.smaller.setVisible(bool(fewer))
        retitle(self.smaller, f"Check with {fewer} prisoners")
        self._list([] if busy else proofs, look)

    def _list(self, proofs: list[Proof], look: Look) -> None:
        layout, self.losing = column(spacing=3), []
        for proof in proofs:
            concealed = look.hidden and proof.complete
            layout.addWidget(label(proof.strategy.label, "heading"))
            layout.addWidget(label("The answer is hidden." if concealed else " ".join(proof.sentences())))
            for warning in proof.warnings[len(proof.strategy.bends) :]:
                layout.addWidget(label(warning, "problem"))
            if proof.complete and proof.tally.first_loss and not concealed:
                show = functools.partial(self._show_loss, proof)
                self.losing.append(button("Show a losing deal", "Put it in the picture", show, "link"))
                layout.addLayout(row(self.losing[-1], None))
            layout.addSpacing(6)
        layout.addStretch(1)
        # The old list may hold the very button whose click led here, so it must outlive this call.
        if old := self.findings.takeWidget():
            old.deleteLater()
        self.findings.setWidget(holding(layout))
