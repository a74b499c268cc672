"""Choosing a worksheet's deals: all different, with wins and losses in an order that tells nothing."""

import zlib
from collections import Counter
from collections.abc import Generator
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from core.experiments.experiment import Experiment
from core.experiments.formula import split_maths
from core.model.errors import Refusal, Stopped
from core.model.game import Game
from core.model.numerals import plural
from core.model.randomness import WARDEN, Randomness, Stream
from core.model.referee import Deal
from core.model.settings import Setting
from core.model.strategy import Strategy
from core.model.strategy_file import is_file
from core.model.trial import Trial, play_trial

DEALS = Setting("deals", "Deals", "How many different deals to set.", int, 6, 1, 100)
PAPER = Setting("paper", "Paper", "The size of the pages.", str, "a4", choices={"a4": "A4", "letter": "Letter"})
MOST_LEGIBLE = 100  # Prisoners, or colours. More could not be read on a page.
LONGEST_RULE = 1000  # Characters.

# The search is bounded by counts and not by the clock, so that a seed gives the same sheet on any machine.
MOST_TURNS = 50_000_000
MOST_TURNS_OF_A_FILE = 400_000
ENOUGH_OF_A_KIND = 20_000  # Among so many wins, or losses, a small game has shown all that it has.
FIRST_BATCH, LARGEST_BATCH = 64, 65_536


class Worksheet(NamedTuple):
    experiment: Experiment
    trials: tuple[Trial, ...]  # In the order of the questions.
    title: str
    base: int
    notes: tuple[str, ...]  # For the teacher, since they may give the answers away.

    @property
    def strategy(self) -> Strategy:
        return self.trials[0].strategy

    @property
    def rules(self) -> list[str]:
        words, rules = self.experiment.puzzle.words, self.experiment.rules
        return [rule for rule in words.in_full(rules, self.base, LONGEST_RULE) if rule != words.warden(rules)]

    @property
    def plan(self) -> list[str]:
        strategy = self.strategy
        return [*strategy.plan(self.experiment.rules, self.base), *map(str, strategy.warnings)]

    @property
    def summary(self) -> str:
        wins = sum(trial.won for trial in self.trials)
        return f"{plural(len(self.trials), 'deal')}: {wins} won and {len(self.trials) - wins} lost."

    def as_json(self) -> dict[str, Any]:
        deals = [
            {"number": number, "trial": trial.number, "deal": trial.deal, "won": trial.won}
            | {"succeeded": trial.succeeded, **trial.story(base=0).json_fields()}
            for number, trial in enumerate(self.trials, 1)
        ]
        return {
            "experiment": self.experiment.as_json(),
            "strategy": self.strategy.key,
            "deals": deals,
            "notes": list(self.notes),
        }


def check_worksheet(game: Game, strategy: Strategy, deals: int, title: str) -> None:
    """Refuse a worksheet that could not be printed, or could not be answered from the page."""
    split_maths(title)
    rules = game.rules
    for noun, count in (("prisoners", game.prisoners), ("colours", game.puzzle.dealer.values(rules))):
        if count > MOST_LEGIBLE:
            raise Refusal(f"A worksheet takes up to {MOST_LEGIBLE} {noun}, since {count:,} could not be read on paper.")
    if len(game.puzzle.words.by_name(rules, 1)) > LONGEST_RULE:
        raise Refusal("A worksheet must state who sees whom, and this list is too long to be read on paper.")
    strategy.check_fit(rules)
    if strategy.may_use_chance:
        raise Refusal(f"“{strategy.title}” uses chance, which a page cannot show. Choose a strategy that does not.")
    if game.puzzle.extras.has_mishaps(rules):
        raise Refusal("Mistakes happen by chance, which a page cannot show. Set them to 0.")
    if not strategy.plan(rules, base=0):
        raise Refusal(
            f"A worksheet must state the plan. Describe it in a docstring of the function in {strategy.title}."
        )
    if (there_are := game.puzzle.dealer.different(rules)) < deals:
        raise Refusal(f"This game has only {plural(there_are, 'different deal')}, so a worksheet cannot have {deals}.")


def choose_deals(
    experiment: Experiment, strategy: Strategy, deals: int, title: str, base: int, stop: Event
) -> Generator[Worksheet, None, None]:
    """Yields the worksheet, once. The kernels look for its deals, and the referee then plays them."""
    game = experiment.game
    check_worksheet(game, strategy, deals, title)
    search = _Search(game, strategy, deals)
    search.run(stop)
    wins, losses = (list(search.found[won].values()) for won in (True, False))
    if len(wins) + len(losses) < deals:
        raise Refusal(f"Only {plural(len(wins) + len(losses), 'different deal')} turned up. Ask for fewer.")
    # By the seed alone, every sheet of a teacher who keeps to one seed would have its answers in the same order.
    subject = zlib.crc32(repr((tuple(game.rules), wins, losses)).encode())
    numbers = _mixed(wins, losses, deals, Randomness(game.seed, subject).stream(WARDEN))
    trials = tuple(play_trial(game, strategy, number, stop=stop) for number in numbers)
    yield Worksheet(experiment, trials, title, base, search.notes())


def _mixed(wins: list[int], losses: list[int], deals: int, stream: Stream) -> list[int]:
    """Some of each, shuffled. Coins decide how many, so that the last answer does not follow from the others."""
    heads = sum(stream.several(deals, 2))
    while deals > 1 and heads in (0, deals):
        heads = sum(stream.several(deals, 2))
    won = min(max(heads, deals - len(losses)), len(wins))
    chosen = wins[:won] + losses[: deals - won]
    stream.shuffle(chosen)
    return chosen


class _Search:
    """Looks through the trials in order, for as many different wins as there are questions, and as many losses."""

    def __init__(self, game: Game, strategy: Strategy, wanted: int) -> None:
        self.found: dict[bool, dict[Deal, int]] = {True: {}, False: {}}  # Each deal, with its first trial.
        self._game = game
        self._strategy = strategy
        self._wanted = wanted
        exact = strategy.exact(game.rules)
        self._can_happen = {True: not exact.never_wins, False: not exact.always_wins}
        self._met: Counter[bool] = Counter()
        self._played = 0
        self._doubts: list[str] = []

    def run(self, stop: Event) -> None:
        most = (MOST_TURNS_OF_A_FILE if is_file(self._strategy.key) else MOST_TURNS) // self._game.prisoners
        self._strategy.prepare(self._game, 1, stop)
        while self._played < most and any(map(self._is_sought, self.found)):
            if stop.is_set():
                raise Stopped
            self._play(min(FIRST_BATCH + self._played, LARGEST_BATCH, most - self._played), stop)

    def _is_sought(self, won: bool) -> bool:
        return self._can_happen[won] and len(self.found[won]) < self._wanted and self._met[won] < ENOUGH_OF_A_KIND

    def _play(self, trials: int, stop: Event) -> None:
        game, first = self._game, self._played + 1
        batch = game.fill(game.empty_batch(trials).reused(first, trials, game.puzzle.kernels.LAYOUT))
        self._doubts += map(str, self._strategy.score(game, batch, stop))
        self._played += trials
        for won, found in self.found.items():
            for row in np.flatnonzero(batch.won == won):
                if not self._is_sought(won):
                    break
                found.setdefault(tuple(batch.deals[row].tolist()), first + int(row))
                self._met[won] += 1

    def notes(self) -> tuple[str, ...]:
        notes = list(dict.fromkeys(self._doubts))
        for won, outcome in ((True, "win"), (False, "loss")):
            if not self._can_happen[won]:
                notes.append(f"No {outcome} can happen with this plan and these settings.")
            elif not self.found[won]:
                notes.append(f"No {outcome} turned up in {self._played:,} trials, so the worksheet has none.")
        return tuple(notes)
