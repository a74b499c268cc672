"""The zoom, words and parts chosen for each of a tab's figures, which last while it is of the same thing."""

from PySide6.QtCore import QObject, Signal

from core.experiments.style import Style
from gui.models.document import Document
from gui.models.figure_keys import subject_of

AGAINST_TRIALS = ("convergence", "error")


class FigureStyles(QObject):
    changed = Signal()
    trial_styled = Signal()  # The user has styled a figure of the trial on screen, and so wants that trial to stay.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._styles: dict[str, Style] = {}
        self._contents: dict[str, object] = {}  # What each figure was of, when its style was chosen.
        document.changed.connect(self._forget_stale)

    def of(self, figure: str) -> Style:
        """Returns what has been chosen for one figure. Its ranges are those of the plot on screen."""
        return self._styles.get(figure, Style())

    def choose(self, figure: str, style: Style) -> None:
        if style != self.of(figure):
            if style != Style() and subject_of(figure) == "picture":
                self.trial_styled.emit()
            self._styles[figure] = style
            self._contents[figure] = self._content_of(figure)
            self.changed.emit()

    def forget(self) -> None:
        for figure in list(self._styles):
            self.choose(figure, Style())

    def _forget_stale(self) -> None:
        for figure, content in list(self._contents.items()):
            if content != self._content_of(figure):
                self.choose(figure, Style())

    def _content_of(self, figure: str) -> object:
        """Returns what a figure is of. Once that changes, its ranges and words would no longer suit it."""
        experiment = self._document.experiment
        plotted = experiment.strategies, experiment.statistic
        if subject_of(figure) == "picture":
            return experiment.game, experiment.trial, experiment.deal, self._document.watched.key
        if figure == "sweep" and (vary := experiment.sweep):  # A click on a point changes the varied setting.
            return plotted, vary, {name: value for name, value in experiment.settings.items() if name != vary.name}
        has_range_of_trials = figure in AGAINST_TRIALS and self.of(figure).x_range
        return plotted, experiment.rules, experiment.trials if has_range_of_trials else None
