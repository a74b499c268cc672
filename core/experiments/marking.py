"""Marking a class: each strategy file plays the same deals alone, against the clock, and is then ranked."""

import contextlib
import time
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from threading import Event
from typing import Any

from core.engine.proof import Proof, count_deals, prove
from core.engine.runner import Runner, cores
from core.experiments.experiment import Experiment
from core.experiments.results import Result, results_of
from core.model.batch import Batch
from core.model.errors import Refusal, Stopped, StrategyFault, UnfitStrategy
from core.model.exact import Exact
from core.model.game import Game
from core.model.numerals import plural
from core.model.puzzle import Statistic
from core.model.randomness import Randomness
from core.model.record import Deal, Record
from core.model.strategy import Strategy
from core.model.strategy_file import path_of
from core.model.warnings import CHEATING, Warnings
from core.user_strategies.app import children

# A proof is given up if, after so many seconds, it looks like taking so many times as long as is left.
_PROOF_TRY_SECONDS = 5
_HOPELESS = 5  # Generous, since a file may speed up as it goes.


class Standing(Enum):
    """In the order of the ranking."""

    FINISHED = auto()
    OUT_OF_TIME = auto()
    FLAGGED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Marked:
    result: Result  # Of the trials that it got through, which may be none.
    error: str | None = None
    out_of_time: bool = False  # In its trials, which is then the error.
    proof: Proof | None = None  # It may be unfinished.

    @property
    def file(self) -> str:
        return self.result.strategy.key

    @property
    def probability(self) -> Fraction | None:
        return self.proof.probability if self.proof and self.proof.complete else None

    @property
    def warnings(self) -> Warnings:
        """With any kind that only the proof brought to light."""
        warnings = self.result.warnings
        if not self.proof or not self.proof.complete:
            return warnings
        kinds = {warning.kind for warning in warnings}
        return warnings + tuple(warning for warning in self.proof.warnings if warning.kind not in kinds)

    @property
    def standing(self) -> Standing:
        if not self.result.tally.trials or (self.error and not self.out_of_time):
            return Standing.FAILED
        if any(warning.kind in CHEATING for warning in self.warnings):
            return Standing.FLAGGED
        return Standing.OUT_OF_TIME if self.out_of_time else Standing.FINISHED

    def score(self, statistic: Statistic) -> tuple[float, float]:
        """The other statistic breaks a tie."""
        if self.standing is Standing.FAILED:
            return 0, 0
        tally = self.result.tally
        return (tally.rate, tally.mean) if statistic == "wins" else (tally.mean, tally.rate)

    def as_json(self) -> dict[str, Any]:
        return self.result.as_json() | {
            "warnings": list(map(str, self.warnings)),
            "file": path_of(self.file),
            "probability": None if self.probability is None else str(self.probability),
            "error": self.error,
        }


def ranked(files: Iterable[Marked], statistic: Statistic) -> list[tuple[int | None, Marked]]:
    """The best first. Only those that finished within the rules have a rank, and equals share one."""
    order = sorted(files, key=lambda one: (len(one.warnings), one.file.casefold()))
    order.sort(key=lambda one: one.score(statistic), reverse=True)
    order.sort(key=lambda one: one.standing.value)
    ranks: dict[tuple[float, float], int] = {}
    rows: list[tuple[int | None, Marked]] = []
    for place, one in enumerate(order, 1):
        has_rank = one.standing is Standing.FINISHED
        rows.append((ranks.setdefault(one.score(statistic), place) if has_rank else None, one))
    return rows


def mark(experiment: Experiment, seconds: float, threads: int | None, stop: Event) -> Generator[Marked, None, None]:
    """Each of the experiment's files in turn. One that is stopped in its trials is left out."""
    strategies = [_load(experiment, name) for name in experiment.strategies]  # Before any can rewrite another.
    provable = _is_provable(experiment.game)
    _compile(experiment.game, provable)
    for strategy in strategies:
        # In processes of its own, whose start is not on its clock.
        children.start_afresh(min(threads or cores(), cores()), stop)
        clock = _Clock(seconds, stop)
        marked = _simulate(experiment, strategy, threads, clock)
        if stop.is_set():
            return
        yield _prove(marked, threads, clock) if provable and not marked.error else marked


class _Clock(Event):
    """Set when the time is up, or when the caller's event is."""

    def __init__(self, seconds: float, stop: Event) -> None:
        super().__init__()
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        self._stop = stop

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def is_set(self) -> bool:
        return self.left <= 0 or self._stop.is_set()


class _Unreadable(Strategy):
    """Stands in for a file that could not be loaded, and fails as soon as it is played."""

    def __init__(self, key: str, error: str) -> None:
        self.key = self.title = key
        self.explanation = error

    @property
    def uses_chance(self) -> bool:
        return False

    def unfit_reason(self, rules: Any) -> str | None:
        return None

    def score(self, game: Game, batch: Batch, stop: Event) -> Warnings:
        raise StrategyFault(self.explanation, path_of(self.key))

    def watch(self, game: Game, deal: Deal, randomness: Randomness, prisoner: int, stop: Event) -> Record[Any]:
        raise StrategyFault(self.explanation, path_of(self.key))

    def exact(self, rules: Any) -> Exact:
        return Exact()


def _load(experiment: Experiment, name: str) -> Strategy:
    try:
        return replace(experiment, strategies=(name,)).load_strategies()[0]
    except UnfitStrategy:  # No file can play under these settings.
        raise
    except Exception as error:
        return _Unreadable(name, _words(error))


def _words(error: Exception) -> str:
    """Not even a fault in Cellmates, brought out by one file, may cost the others their rows."""
    if isinstance(error, Refusal):
        return str(error)
    return f"Cellmates could not referee this file, which is worth reporting: {error!r}"


def _is_provable(game: Game) -> bool:
    try:
        count_deals(game)
    except Refusal:
        return False
    return True


def _compile(game: Game, provable: bool) -> None:
    """Now, or the first file would pay for it."""
    Runner(game, []).prepare()
    if provable:
        Runner(replace(game, exhaustive=True), []).prepare()
    if game.puzzle.extras.measure:
        game.puzzle.kernels.measure(game.empty_batch(0), game.rules)


def _simulate(experiment: Experiment, strategy: Strategy, threads: int | None, clock: _Clock) -> Marked:
    runner = Runner(experiment.game, [strategy], threads, clock)
    tallies = runner.nothing()
    failure = None
    try:
        with closing(runner.run(experiment.trials)) as play:
            for tallies in play:  # noqa: B007
                pass
    except Exception as error:
        failure = _words(error)
    (result,) = results_of(runner.game, [strategy], tallies)
    if failure or result.tally.trials == experiment.trials:
        return Marked(result, failure)
    reached = f"{result.tally.trials:,} of {plural(experiment.trials, 'trial')}"
    return Marked(result, f"It ran out of its {clock.seconds:g} s after {reached}.", out_of_time=True)


def _prove(marked: Marked, threads: int | None, clock: _Clock) -> Marked:
    began = time.monotonic()
    try:
        proving = prove(marked.result.game, [marked.result.strategy], threads, clock)
        with contextlib.suppress(Stopped), closing(proving) as play:
            for (proof,) in play:
                marked = replace(marked, proof=proof)
                if _is_hopeless(proof, time.monotonic() - began, clock.left):
                    break
    except UnfitStrategy:  # It uses chance.
        return replace(marked, proof=None)
    except Exception as error:
        return replace(marked, proof=None, error=f"When every deal was played in turn: {_words(error)}")
    return marked


def _is_hopeless(proof: Proof, spent: float, left: float) -> bool:
    played = proof.tally.trials
    return spent > _PROOF_TRY_SECONDS and spent * (proof.deals - played) > _HOPELESS * left * played
