"""Every deal, counted: a proof's deals in groups, by the puzzle's first measure or else by how many succeed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from core.engine.proof import Proof
from core.experiments.charts.labels import first_columns, flagged, last_columns
from core.experiments.experiment import Experiment
from core.model.numerals import percent, plural
from core.model.puzzle import Measure, Puzzle
from core.model.randomness import Randomness
from core.model.referee import Record
from core.model.tally import SUCCESSES

MOST_DRAWN = 120  # Deals.
MOST_TERMS = 7  # In the formula.
LARGEST_PLAIN_FRACTION = 1000  # A share with a larger denominator is clearer as a percentage.


class PlayedDeal(NamedTuple):
    values: Mapping[str, int]  # Of each measure that it can be grouped by.
    record: Record[Any]


class Group(NamedTuple):
    value: int
    deals: int
    wins: int
    records: Sequence[Record[Any]] = ()  # If there are few enough to draw.

    @property
    def won(self) -> bool | None:
        """The outcome that all its deals share, if they do."""
        return bool(self.wins) if self.wins in (0, self.deals) else None


def measure_of_kinds(puzzle: Puzzle[Any]) -> Measure | None:
    """The other way that a proof can group its deals, if there is one."""
    return next((measure for measure in puzzle.measures.values() if measure.kinds), None)


def each_deal(proof: Proof, stop: Event) -> list[PlayedDeal]:
    """Every deal as the referee recorded it, if they are few and the puzzle has a measure to sort them by."""
    game, strategy = proof.game, proof.strategy
    if not proof.complete or proof.deals > MOST_DRAWN or not game.puzzle.extras.measures:
        return []
    batch = game.fill(game.empty_batch(proof.deals))
    deals = [tuple(deal) for deal in batch.deals.tolist()]
    strategy.score(game, batch, stop)
    records = [
        strategy.watch(game, deal, Randomness(game.seed, number), 0, stop) for number, deal in enumerate(deals, 1)
    ]
    values = {game.puzzle.extras.measures[0].key: batch.measures[0]}
    if (kinds := measure_of_kinds(game.puzzle)) and kinds.kernel:
        values[kinds.key] = kinds.kernel(batch, game.rules)
    return [PlayedDeal({key: int(values[key][row]) for key in values}, record) for row, record in enumerate(records)]


@dataclass(frozen=True, eq=False)
class CountChart:
    """A proof's deals in groups. It is not to be drawn until the proof is complete."""

    experiment: Experiment
    proof: Proof
    played: Sequence[PlayedDeal] = ()
    by: Measure | None = None  # In place of the puzzle's first measure.

    @property
    def title(self) -> str:
        by = f" by {self.by.name.lower()}" if self.by else ""
        return f"All {plural(self.proof.deals, 'deal')}, counted{by}"

    @property
    def caption(self) -> str:
        proof = self.proof
        return f"{self.experiment.caption(without='seed')}, {flagged(proof.strategy, bool(proof.doubts))}."

    @property
    def _measure(self) -> Measure | None:
        return self.by or next(iter(self.experiment.puzzle.extras.measures), None)

    @cached_property
    def groups(self) -> list[Group]:
        key = self._measure.key if self._measure else SUCCESSES
        counts, _, wins, _ = self.proof.tally.histograms[key]
        groups = []
        for value in np.flatnonzero(counts).tolist():
            records = [deal.record for deal in self.played if deal.values[key] == value]
            groups.append(Group(value, int(counts[value]), int(wins[value]), records))
        return groups

    def name(self, group: Group) -> str:
        if self.by and self.by.kinds:
            return self.by.kinds(self.proof.game.rules)[group.value]
        if self._measure:
            return f"{self._measure.name} {group.value:,}"
        return f"{group.value:,} {self.experiment.puzzle.words.succeeded}"

    def share(self, group: Group) -> str:
        """A group's share in words, such as "8,064 of 40,320 = 1/5"."""
        share = Fraction(group.deals, self.proof.deals)
        counted = f"{group.deals:,} of {self.proof.deals:,}"
        if share.denominator in (1, self.proof.deals):
            return counted
        if share.denominator > LARGEST_PLAIN_FRACTION:
            return f"{counted} ≈ {percent(float(share))}"
        return f"{counted} = {share}"

    @property
    def formula(self) -> str:
        """The chance of winning: from the losing groups' shares, where those are unit fractions that add up to it."""
        proof = self.proof
        if proof.probability in (0, 1):
            return f"The team wins {'every' if proof.probability else 'no'} deal"
        chance = f"{proof.tally.wins:,}/{proof.deals:,} {_equals(proof.probability)} {percent(proof.tally.rate, 1)}"
        losing = [Fraction(group.deals, proof.deals) for group in self.groups if group.won is False]
        if (
            not 0 < len(losing) <= MOST_TERMS
            or 1 - sum(losing) != proof.probability
            or any(share.numerator > 1 for share in losing)
        ):
            return f"The team wins {chance}"
        lost = " + ".join(map(str, losing))
        return f"1 − ({lost}) = {chance}" if len(losing) > 1 else f"1 − {lost} = {chance}"

    @property
    def description(self) -> str:
        outcomes = {True: ", won", False: ", lost", None: ""}
        groups = [f"{self.name(group)}: {self.share(group)}{outcomes[group.won]}." for group in self.groups]
        return " ".join([*groups, f"{self.formula}."])

    def rows_for_csv(self, base: int) -> list[dict[str, Any]]:
        proof, measure = self.proof, self._measure
        start = first_columns(self.experiment, proof.game, proof.strategy)
        column = measure.column if measure else "successes"
        return [
            start
            | {
                "deals": proof.deals,
                column: self.name(group) if self.by else group.value,
                "count": group.deals,
                "wins": group.wins,
                "share": group.deals / proof.deals,
                **last_columns(proof.warnings),
            }
            for group in self.groups
        ]


def _equals(share: Fraction) -> str:
    """The sign to put before a share that is written as a percentage with one decimal."""
    return "=" if (1000 * share).denominator == 1 else "≈"
