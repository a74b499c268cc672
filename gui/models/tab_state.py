"""All that one tab holds, and whatever takes more than one of its models."""

import functools
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from core.engine.runner import MAX_TRIALS
from core.experiments.drawables import Drawable, Findings, drawable, pages_of, source_of
from core.experiments.experiment import Experiment, Plot
from core.experiments.shown import Counting, Part, Shown
from core.experiments.style import Style
from core.model.dealer import Edit
from core.model.game import Game
from core.model.randomness import new_seed
from gui.common.file_document import StoredFile
from gui.common.preferences import Preferences
from gui.models.deals import PUT_ASIDE, Deals
from gui.models.document import Document, first_experiment
from gui.models.figure_keys import subject_of
from gui.models.figure_styles import AGAINST_TRIALS, FigureStyles
from gui.models.plan_search import PlanSearch
from gui.models.playback import Playback
from gui.models.run import Run
from gui.models.tasks import ProofTask, SweepTask, TeamTask
from gui.models.trial_follower import TrialFollower


class TabState(QObject):
    opened = Signal()
    arranged = Signal()  # `filled`, `sorted` or `counting` has changed.

    def __init__(self, parent: QObject, experiment: Experiment, preferences: Preferences) -> None:
        super().__init__(parent)
        self.puzzle = experiment.puzzle
        self.preferences = preferences
        self.document = Document(self, experiment)
        self.deals = Deals(self.document)
        self.playback = Playback(self.document, preferences)
        self.run = Run(self.document)
        self.sweep = SweepTask(self.document)
        self.proof = ProofTask(self.document)
        self.team = TeamTask(self.document)
        self.search = PlanSearch(self.document)
        self.filled: Part = ""
        self.sorted = False
        self.counting = Counting()
        self.follower = TrialFollower(self.run, self.deals, self.playback)
        self.styles = FigureStyles(self.document)
        self.styles.trial_styled.connect(self.follower.stop)  # Or a run would move on, and the style would go.
        self._held: list[Callable[[], None]] = []  # What `release` must start again.
        self._example: Experiment | None = None
        self.document.to_save = self._to_save
        self.document.recovering.connect(self.close)
        self.document.saved.connect(self._forget_example)

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def shown(self) -> Shown:
        views = self.playback.scene_type.views
        view = views[self.playback.moment.view].key if views else ""
        prisoner, step = self.playback.position
        plot, hidden = self.experiment.plot, self.preferences.hidden
        return Shown(view, prisoner, step, plot, hidden, self.filled, self.sorted, self.counting)

    @property
    def filled_in_sight(self) -> Part:
        """The part that fills the tab just now. A table holds the answer, so it waits while that is hidden."""
        return "" if self.filled == "table" and self.preferences.hidden else self.filled

    def show(self, shown: Shown) -> None:
        """Set all that is shown. It holds for the trial last asked for, even if that is still being played."""
        views = [view.key for view in self.playback.scene_type.views]
        if shown.view and shown.view not in views:
            raise ValueError(f"{self.puzzle.key} has no view {shown.view!r}")
        self.document.update(plot=shown.plot)
        self.preferences.choose("hidden", shown.hidden)
        self.fill(shown.filled)
        self.sort(shown.sorted)
        self.count(shown.counting)
        self.playback.go_when_ready(shown.prisoner, shown.step)
        self.playback.choose_view(views.index(shown.view) if shown.view else 0)

    def fill(self, part: Part) -> None:
        if part != self.filled:
            self.filled = part
            self.arranged.emit()
            self.search.leave()

    def sort(self, by_successes: bool) -> None:
        if by_successes != self.sorted:
            self.sorted = by_successes
            self.arranged.emit()

    def count(self, counting: Counting) -> None:
        if counting != self.counting:
            self.counting = counting
            self.arranged.emit()

    def light(self, length: int) -> None:
        """Light the cells of one length in the grid of lengths, if there are any."""
        if 1 <= length <= self.experiment.rules.prisoners:
            self.count(self.counting._replace(length=length))

    def can_export(self, subject: str) -> bool:
        """Whether a subject that is on screen has been played, and is not part of a hidden answer."""
        if subject == "picture":
            return self.playback.scene is not None and not self.playback.overdue
        if self.preferences.hidden:
            return subject == "convergence"
        if subject == "table":
            is_at_rest = self.filled == "table" and not self.search.running
            return is_at_rest and not self.document.table_strategy.unfit_reason(self.experiment.rules)
        played = {"run": True, "sweep": self.sweep.findings, "team": self.team.grid, "proof": self.proof.count}
        return subject == "lengths" or bool(played.get(source_of(self.puzzle, subject)))

    # The trial on screen.

    def show_deal(self, game: Game, trial: int, strategy: str = "") -> None:
        """Put a trial of the tab's game in the picture, or of the same game with all its deals listed."""
        if strategy:
            self.document.watch(strategy)
        if game.exhaustive:
            self.deals.show_listed_deal(game.deal(trial), trial)
        else:
            self.deals.go_to(trial)
        self.fill("")

    def show_counted_deal(self, place: int) -> None:
        """Put one of the deals that the proof played in the picture."""
        if count := self.proof.count:
            self.show_deal(count.proof.game, place + 1, count.proof.strategy.key)

    def edit(self, edit: Edit, place: int, other: int) -> None:
        if self.playback.scene and self.playback.ready:
            trial = self.playback.scene.trial
            self.deals.edit(edit.apply(trial.rules, trial.deal, place, other), edit.title)

    def _someone_near_the_start(self) -> int:
        return int(self.experiment.rules.prisoners // 3)

    def deal_again(self) -> None:
        """Show a new deal, or in the middle of the user's turn give them another turn."""
        if self.playback.moment.users_turn:
            self.play_yourself()
        else:
            self.deals.deal_again()

    def play_yourself(self) -> None:
        """Give the user a turn, with no forced mistake, on a deal that they have not seen or have made to play."""
        prisoner, deal = self.playback.prisoner, self.experiment.deal
        if deal is None or self.experiment.forced or self.playback.moment.attempt:
            self.deals.deal_again()
        self.playback.begin_attempt(self._someone_near_the_start() if prisoner is None else prisoner)
        if deal != self.experiment.deal:  # The turn's beginning takes away any message, so this one waits for it.
            self.playback.when_ready(lambda: self.document.told.emit(PUT_ASIDE))

    @property
    def mistake_is_forced(self) -> bool:
        """Whether the chosen prisoner is made to call wrongly, or with none chosen, whether anyone is."""
        prisoner, forced = self.playback.prisoner, self.experiment.forced
        return bool(forced) if prisoner is None else prisoner in forced

    def toggle_mistake(self) -> None:
        if not self.playback.ready:
            return
        chosen, forced = self.playback.prisoner, self.experiment.forced
        prisoner = min(forced, default=self._someone_near_the_start()) if chosen is None else chosen
        self.playback.go(None)
        self.deals.toggle_mistake(prisoner)
        if chosen is None and not forced:
            number = prisoner + self.preferences.look.base
            self.document.told.emit(f"Prisoner {number} calls wrongly. To choose another, click them first.")

    # Many trials.

    def start_run(self) -> None:
        self.run.start()
        self.follower.start()

    def toggle_run(self) -> None:
        if self.run.running:
            self.run.pause()
            return
        if not self.document.finish_typing():
            return
        self.search.stop()
        if self.run.finished:  # The same seed would only draw the same curve again.
            self.document.edit("New Seed", seed=new_seed(), idle=True)
        self.start_run()

    def hold(self) -> None:
        """Pause the playback, the run and the sweep, until `release`."""
        playback = self.playback
        held = [task.carry_on for task in (self.run, self.sweep) if task.running]
        if self.follower.following:
            held.append(self.follower.start)
        if playback.playing:
            held.append(functools.partial(playback.resume, playback.one_turn))
        self.halt()
        self._held = held

    def halt(self) -> None:
        """Stop the playback, the run and the sweep for good, even if they were being held."""
        self._held = []
        self.playback.play(False)
        self.run.pause()
        self.sweep.cancel()

    def release(self) -> None:
        while self._held:
            self._held.pop(0)()

    def toggle_search(self) -> None:
        """Open the table and search for the best plan, or stop."""
        if self.search.running:
            self.search.stop()
        elif self.document.finish_typing():
            self.run.pause()
            self.fill("table")
            self.search.start()

    @property
    def shows_proof(self) -> bool:
        return source_of(self.puzzle, self.experiment.plot) == "proof"

    def prove(self) -> None:
        if not self.shows_proof:
            self.document.update(plot="proof")
        self.proof.start()

    @property
    def findings(self) -> Findings:
        playback, run = self.playback, self.run
        trial = playback.scene.trial if playback.scene and not playback.overdue else None
        return Findings(
            trial=trial,
            turn=playback.moment.turn,
            attempt=playback.moment.attempt,
            results=run.results,
            watched=run.results.index(run.watched) if run.watched else 0,
            points=self.sweep.findings,
            grid=self.team.grid,
            counted=self.proof.count,
        )

    def drawable(self, subject: str) -> Drawable | None:
        """One of the puzzle's subjects, as the tab has it now."""
        experiment, shown = self.experiment, self.shown.of(subject)
        if subject in AGAINST_TRIALS and self.run.endless:
            # There is no end to make room for, so the axis grows a power of ten at a time.
            reach = min(10 ** len(str(self.run.trials)), MAX_TRIALS)
            experiment = replace(experiment, trials=reach, deal=None)  # A large deal is slow to check again.
        return drawable(experiment, shown, self.findings)

    def style_of(self, figure: str) -> Style:
        """The style last chosen for a figure, with the ranges and any verdict that are now on screen."""
        on_screen = self.styles.of(subject_of(figure))
        verdict = not (figure == "picture" and self.playback.first_look)
        return replace(self.styles.of(figure), x_range=on_screen.x_range, y_range=on_screen.y_range, verdict=verdict)

    @property
    def page(self) -> Plot:
        """The page below the convergence plot. That is always in sight, so choosing it leaves the first page."""
        pages = pages_of(self.puzzle)
        return self.experiment.plot if self.experiment.plot in pages else next(iter(pages))

    # The experiment as a whole.

    def undo(self) -> None:
        self.document.undo()
        self.deals.picked.emit()

    def redo(self) -> None:
        self.document.redo()
        self.deals.picked.emit()

    def open(self, experiment: Experiment, file: StoredFile | None) -> None:
        """Show an experiment and run it. With no file it is an example."""
        self._replace(experiment, file)
        self._example = None if file else experiment
        self.run.start()
        if experiment.sweep:
            self.sweep.start()
        if self.shows_proof:
            self.proof.start()

    def close(self) -> None:
        self._replace(first_experiment(self.puzzle.key), None)

    def _replace(self, experiment: Experiment, file: StoredFile | None) -> None:
        self.follower.forget()
        self._example = None
        self.styles.forget()
        self.run.pause()
        self.deals.stop_search()
        self.search.cancel()
        self.document.open(experiment, file)
        self.playback.choose_view(0)
        self.fill("")
        self.opened.emit()
        self.run.set_endless(False)
        self.run.reset()

    @property
    def past_example(self) -> bool:
        """Whether the game is no longer the example's, whose words would be wrong. A point of its sweep still is."""
        example, now = self._example, self.experiment
        if example is None or (example.sweep and self.sweep.findings and now.sweep == example.sweep):
            return False
        return (example.rules, example.strategies) != (now.rules, now.strategies)

    @property
    def title_is_from_example(self) -> bool:
        return self._example is not None and self._example.title == self.experiment.title

    def snapshot(self) -> Experiment:
        """The experiment on screen. A run with no goal of its own has the trials that it reached."""
        experiment = replace(self.experiment, watch=self.document.wish_to_watch)
        if self._example and self.past_example:
            title = "" if self._example.title == experiment.title else experiment.title
            experiment = replace(experiment, description="", title=title)
        if self.run.endless and self.run.trials:
            experiment = replace(experiment, trials=self.run.trials)
        return experiment

    def _to_save(self) -> Experiment:
        """The experiment to write. A file keeps its own trial, unless the user chose another."""
        if self.document.path:
            return replace(self.snapshot(), trial=self.follower.users_trial)
        return self.snapshot()

    def _forget_example(self) -> None:
        """Make a saved example the user's own."""
        self._example = None
