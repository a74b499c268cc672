"""Every deal, counted: a proof's deals in groups, by the puzzle's measure or else by how many succeed."""

from collections.abc import Sequence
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
from core.model.randomness import Randomness
from core.model.record import Record

MOST_DRAWN = 120  # Deals.
LARGEST_PLAIN_FRACTION = 1000  # A share with a larger denominator is clearer as a percentage.


class PlayedDeal(NamedTuple):
    measure: int
    record: Record[Any]


class Group(NamedTuple):
    value: int
    deals: int
    won: bool | None  # None if its deals are not known to share one outcome.
    records: Sequence[Record[Any]] = ()  # If there are few enough to draw.


def each_deal(proof: Proof, stop: Event) -> list[PlayedDeal]:
    """As the referee recorded it. Empty unless they are few, and the puzzle has a measure to sort them by."""
    game, strategy = proof.game, proof.strategy
    if not proof.complete or proof.deals > MOST_DRAWN or not game.puzzle.extras.measure:
        return []
    batch = game.fill(game.empty_batch(proof.deals))
    deals = [tuple(deal) for deal in batch.deals.tolist()]
    strategy.score(game, batch, stop)
    records = [
        strategy.watch(game, deal, Randomness(game.seed, number), 0, stop) for number, deal in enumerate(deals, 1)
    ]
    return [PlayedDeal(*pair) for pair in zip(batch.measures.tolist(), records, strict=True)]


@dataclass(frozen=True, eq=False)
class CountChart:
    """Not to be drawn until its proof is complete."""

    experiment: Experiment
    proof: Proof
    played: Sequence[PlayedDeal] = ()

    @property
    def title(self) -> str:
        return f"All {plural(self.proof.deals, 'deal')}, counted"

    @property
    def caption(self) -> str:
        proof = self.proof
        return f"{self.experiment.caption(without='seed')}, {flagged(proof.strategy, bool(proof.doubts))}."

    @cached_property
    def groups(self) -> list[Group]:
        tally = self.proof.tally
        if not self.experiment.puzzle.extras.measure:
            counts, wins = tally.successes, tally.wins_by_successes
            return [
                Group(int(value), int(counts[value]), _shared_outcome(wins[value], counts[value]))
                for value in np.flatnonzero(counts)
            ]
        return [self._measure_group(int(value)) for value in np.flatnonzero(tally.measures)]

    def _measure_group(self, value: int) -> Group:
        tally = self.proof.tally
        records = [deal.record for deal in self.played if deal.measure == value]
        won = _shared_outcome(tally.wins_by_measure[value], tally.measures[value])
        return Group(value, int(tally.measures[value]), won, records)

    def name(self, group: Group) -> str:
        puzzle = self.experiment.puzzle
        if measure := puzzle.extras.measure:
            return f"{measure.name} {group.value:,}"
        return f"{group.value:,} {puzzle.words.succeeded}"

    def share(self, group: Group) -> str:
        """Such as "8,064 of 40,320 = 1/5"."""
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
        if not losing or 1 - sum(losing) != proof.probability or any(share.numerator > 1 for share in losing):
            return f"The team wins {chance}"
        lost = " + ".join(map(str, losing))
        return f"1 − ({lost}) = {chance}" if len(losing) > 1 else f"1 − {lost} = {chance}"

    @property
    def description(self) -> str:
        outcomes = {True: ", won", False: ", lost", None: ""}
        groups = [f"{self.name(group)}: {self.share(group)}{outcomes[group.won]}." for group in self.groups]
        return " ".join([*groups, f"{self.formula}."])

    def rows_for_csv(self, base: int) -> list[dict[str, Any]]:
        proof, measure = self.proof, self.experiment.puzzle.extras.measure
        start = first_columns(self.experiment, proof.game, proof.strategy)
        column = measure.column if measure else "successes"
        wins = proof.tally.wins_by_measure if measure else proof.tally.wins_by_successes
        return [
            start
            | {
                "deals": proof.deals,
                column: group.value,
                "count": group.deals,
                "wins": wins[group.value],
                "share": group.deals / proof.deals,
                **last_columns(proof.warnings),
            }
            for group in self.groups
        ]


def _shared_outcome(wins: int, deals: int) -> bool | None:
    return bool(wins) if wins in (0, deals) else None


def _equals(share: Fraction) -> str:
    """The sign before it as a percentage, with one decimal."""
    return "=" if (1000 * share).denominator == 1 else "≈"
