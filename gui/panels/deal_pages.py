"""The pages that show many deals at once: the team grid, and every deal counted in a proof."""

import functools

from PySide6.QtWidgets import QPushButton, QWidget

from core.engine.proof import Proof, count_deals
from core.experiments.charts.counted import CountChart
from core.experiments.charts.team import TeamChart
from core.model.errors import TooManyDeals
from gui.common.theme import Look
from gui.common.widgets import button, column, holding, label, progress_bar, retitle, row, scroll_area, show_text
from gui.diagrams.view import DiagramView
from gui.models.tab_state import TabState
from gui.scenes.catalog import MINIATURES

LEAST_HEIGHT_EACH = 7  # For a strategy, in sizes of type.


class TeamPage(QWidget):
    def __init__(self, state: TabState) -> None:
        super().__init__()
        self.state = state
        self.view = DiagramView("Team grid")
        self.view.chosen.connect(self._show_deal)
        self.setLayout(column(self.view))
        self._shown: object = None

    def _show_deal(self, column: int, strategy: str) -> None:
        if grid := self.state.team.grid:
            self.state.show_deal(grid.game, column + 1, strategy)

    def draw(self, look: Look) -> None:
        """Show the grid, whose deals are played only once it is looked at."""
        task = self.state.team
        task.keep_up()
        chart = self.state.drawable("team")
        assert isinstance(chart, TeamChart | None)
        shown = (task.grid, task.worker.busy and not chart, chart and (chart.sorted, chart.doubts), look)
        self.view.setMinimumHeight(LEAST_HEIGHT_EACH * look.text * max(2, len(self.state.document.fitting)))
        if shown != self._shown:
            self._shown = shown
            self.view.draw(chart, look, self._why_empty())
        self.view.mark_shown(self._column_in_the_picture(), in_sight=not self.state.filled)

    def _column_in_the_picture(self) -> int | None:
        grid, deals = self.state.team.grid, self.state.deals
        if grid and grid.game.exhaustive:
            return deals.place_among(grid.deals)
        return None if deals.edited else self.state.experiment.trial - 1

    def _why_empty(self) -> str:
        if not self.state.document.fitting:
            return "Tick a strategy to see its team."
        return "Playing the deals…" if self.state.team.worker.busy else "These deals could not be played."


MOST_DRAWN = 5  # Prisoners.
USUALLY_DRAWN = 4


class ProofPage(QWidget):
    def __init__(self, state: TabState) -> None:
        super().__init__()
        self.state = state
        self.task, self.document = state.proof, state.document
        self.deals = state.deals
        self.start = button("Prove", "Play each possible deal once, or cancel", self._toggle)
        self.start.wordings = ("Prove", "Cancel")
        self.progress = progress_bar("Deals played")
        self.intro = label(role="muted")
        self.reasons = label()
        self.smaller = button("", "Change to a size that can be proved in a moment", self._shrink, "link")
        self.draw_all = button("", "Change to a size whose deals can all be drawn", self._draw_all, "link")
        self.findings = QWidget()
        self.count = DiagramView("Every deal, counted")
        self.count.chosen.connect(state.show_counted_deal)
        self.losing: list[QPushButton] = []
        top = row(self.start, self.progress, self.draw_all)
        top.setStretch(1, 1)
        self._body = column(self.intro, self.reasons, row(self.smaller, None), self.findings, self.count)
        self._body.setStretchFactor(self.count, 1)
        self._body.addStretch(0)
        scroller = scroll_area()
        scroller.setMinimumHeight(140)
        scroller.setWidget(holding(self._body))
        self.setLayout(column(top, scroller))
        self._shown: object = None

    def _toggle(self) -> None:
        if self.task.worker.busy:
            self.task.cancel()
        elif self.document.finish_typing():
            self.task.start()

    def _shrink(self) -> None:
        if prisoners := self.task.quick_size():
            self._prove_for(prisoners)

    def _draw_all(self) -> None:
        self.state.fill("page")
        self._prove_for(self._drawn_size())

    def _drawn_size(self) -> int:
        prisoners: int = self.document.experiment.rules.prisoners
        return prisoners if prisoners <= MOST_DRAWN else USUALLY_DRAWN

    def _prove_for(self, prisoners: int) -> None:
        self.deals.change_setting("prisoners", prisoners, idle=True)
        self.task.start()

    def _show_loss(self, proof: Proof) -> None:
        if not any(proof is current for current in self.task.proofs):  # Its link stays until the next redraw.
            return
        self.document.watch(proof.strategy.key)
        if deal := proof.counterexample:
            self.deals.show_losing_deal(deal)
            self.state.fill("")

    def draw(self, look: Look) -> None:
        proofs, busy = self.task.proofs, self.task.worker.busy
        self.progress.setValue(1000 * proofs[0].tally.trials // proofs[0].deals if proofs else 0)
        count = None if busy else self.task.count
        plot = self.state.page
        all_drawn = bool(count and count.played and self.state.filled)
        deals = [played.record.deal for played in count.played] if count else []
        self.count.mark_shown(self.deals.place_among(deals) if deals else None, in_sight=not self.state.filled)
        shown = (
            self.task.subject(),
            self.document.chosen,
            busy,
            None if busy else proofs,
            count,
            plot,
            all_drawn,
            look,
        )
        if shown == self._shown:
            return
        self._shown = shown
        strategies, refusals = self.task.provable()
        retitle(self.start, "Cancel" if busy else "Prove")
        self.start.setEnabled(bool(strategies))
        how_many = f"all {count_deals(self.document.experiment.game):,}" if strategies else "all"
        intro = f"A run gives an estimate. Playing {how_many} possible deals gives a proof."
        show_text(self.intro, "" if proofs and not busy else intro)
        show_text(self.reasons, " ".join(refusal.for_window() for refusal in refusals))
        too_many = any(isinstance(refusal, TooManyDeals) for refusal in refusals)
        fewer = self.task.quick_size() if too_many else None
        self.smaller.setVisible(bool(fewer))
        retitle(self.smaller, f"Prove for {fewer} prisoners")
        can_draw = self.document.puzzle.key in MINIATURES and self.task.is_quick_with(self._drawn_size())
        self.draw_all.setVisible(can_draw and not all_drawn)
        retitle(self.draw_all, f"Draw every deal of {self._drawn_size()}")
        self.count.setVisible(count is not None)
        chart = self.state.drawable(plot) if count else None
        assert isinstance(chart, CountChart | None)
        self.count.draw(chart, look)
        # The one that is counted comes last, next to its count.
        counted_last = sorted(proofs, key=lambda proof: count is not None and proof is count.proof)
        self._list([] if busy else counted_last)

    def _list(self, proofs: list[Proof]) -> None:
        layout, self.losing = column(spacing=3), []
        for proof in proofs:
            layout.addWidget(label(proof.strategy.label, "heading"))
            layout.addWidget(label(" ".join(proof.sentences())))
            for doubt in proof.doubts:
                layout.addWidget(label(str(doubt), "problem"))
            if proof.complete and proof.tally.first_loss:
                show = functools.partial(self._show_loss, proof)
                self.losing.append(button("Show a losing deal", "Put it in the picture", show, "link"))
                layout.addLayout(row(self.losing[-1], None))
            layout.addSpacing(6)
        old, self.findings = self.findings, holding(layout)
        self._body.replaceWidget(old, self.findings)
        self.findings.show()
        # The old list may hold the very button whose click led here, so it must outlive this call.
        old.hide()
        old.deleteLater()
