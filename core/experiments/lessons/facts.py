"""The figures that a lesson's words may name, such as {chance} or {opens + 1}. Each comes from the engine's theory.

After a name may come a strategy's key, a number, and settings that differ from the step's: {chance random prisoners=8}.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from core.engine.proof import count_deals
from core.experiments.experiment import Experiment, load_strategy
from core.model.errors import Refusal
from core.model.exact import Chance, Exact, Law
from core.model.numerals import chance_text, percent, plural
from core.model.settings import closest, quoted
from core.model.strategy import Strategy
from core.model.strategy_file import is_file
from core.puzzles import catalog

T = TypeVar("T")
Fact = int | str
LARGEST_DENOMINATOR = 10_000

_BRACES = re.compile(r"\{\{|\}\}|\{(?P<inside>[^{}]*)\}")
_REQUEST = re.compile(
    r"\s*(?P<name>[a-z_]+)"
    r"(?:\s+(?P<strategy>[a-z]+(?:-[a-z]+)*))?"
    r"(?:\s+(?P<number>\d{1,6}))?"
    r"(?P<settings>(?:\s+[a-z]+=[\w.%]+)*)"
    r"(?:\s*(?P<sign>[+-])\s*(?P<offset>\d{1,6}))?\s*",
    re.IGNORECASE | re.ASCII,
)


def _without_zeros(number: str) -> str:
    """A percentage without trailing zeros: "50.0%" becomes "50%"."""
    return re.sub(r"(\.\d*[1-9])0+(?=%?$)|\.0+(?=%?$)", r"\1", number)


def _fraction(share: float) -> Fraction | None:
    """The small fraction that a float stands for, if there is one."""
    nearest = Fraction(share).limit_denominator(LARGEST_DENOMINATOR)
    return nearest if abs(nearest - share) <= 1e-12 * share else None


def _odds(share: float) -> str:
    fraction = _fraction(share)
    if fraction is None or fraction.denominator == 1:
        return f"{_without_zeros(percent(share, 1))} of the time"
    return f"{plural(fraction.numerator, 'time')} in {fraction.denominator:,}"


@dataclass
class _Subject:
    """One strategy in one game."""

    experiment: Experiment
    key: str
    number: int | None

    @cached_property
    def strategy(self) -> Strategy:
        if is_file(self.key):
            raise Refusal("a strategy file has no formula")
        strategy = load_strategy(self.experiment.puzzle, self.key, self.experiment.table)
        strategy.check_fit(self.experiment.rules)
        return strategy

    @property
    def exact(self) -> Exact:
        return self.strategy.exact(self.experiment.rules)

    def known(self, value: T | None) -> T:
        if value is None:
            raise Refusal("no formula is known for it with these settings")
        return value

    def chance(self, decimals: int = 1) -> str:
        chance: Chance = self.known(self.exact.chance)
        return _without_zeros(chance_text(chance, decimals))

    def odds(self) -> str:
        win = self.known(self.exact.win)
        return _odds(win) if 0 < win < 1 else f"{self.chance()} of the time"

    def loss(self) -> str:
        if self.exact.always_wins or self.exact.never_wins:
            return percent(self.exact.never_wins)
        win = self.known(self.exact.win)
        if 1 - win in (0, 1):
            raise Refusal("it is too near to a certainty to be written")
        return _without_zeros(percent(1 - win, 1))

    def mean(self) -> str:
        return _without_zeros(f"{self.known(self.exact.mean):,.2f}")

    def each(self) -> str:
        return _odds(self.known(self.exact.mean) / self.experiment.game.prisoners)

    def fewest(self) -> int:
        return int(self.known(self.exact.successes).nonzero()[0][0])

    def deals(self) -> int:
        return count_deals(self.experiment.game)

    def among_deals(self, share: float | None) -> int:
        if self.strategy.uses_chance:
            raise self.strategy.refusal("uses chance, so its deals cannot be counted")
        return round(self.known(share) * self.deals())

    def wins(self) -> int:
        return self.among_deals(self.exact.win)

    def successes(self) -> int:
        return self.among_deals(self.exact.mean)

    def best(self) -> str:
        """The best chance by theory, or a bound on it. What the solver has proved is forgotten at the next launch."""
        ceiling = self.experiment.puzzle.extras.ceiling(self.experiment.rules)
        written = _odds(self.known(ceiling.win))
        return written if ceiling.best("wins") is not None else f"at most {written}"

    def best_wins(self) -> Fact:
        ceiling, deals = self.experiment.puzzle.extras.ceiling(self.experiment.rules), self.deals()
        most = self.known(ceiling.most_in(deals))
        return most if ceiling.best("wins") is not None else f"at most {most:,}"

    def limit(self) -> str:
        limit = self.experiment.puzzle.extras.sweep_limit(self.experiment.rules, {}, "prisoners")
        return percent(self.known(limit).value, 1)

    def law(self, measure: str) -> Law:
        return self.known(self.experiment.puzzle.extras.deal_theory(self.experiment.rules).laws.get(measure))

    def how_often(self, measure: str) -> str:
        """How often a measure of the deal is the number that follows the name."""
        at_most = self.known(self.law(measure).at_most)
        if self.number is None:
            raise Refusal("it needs a length, as in {longest 70}")
        return _odds(at_most(self.number) - at_most(self.number - 1))

    def average(self, measure: str) -> str:
        return _without_zeros(f"{self.known(self.law(measure).mean)():,.2f}")

    def none_fixed(self) -> str:
        return _without_zeros(percent(self.known(self.law("fixed-points").at_most)(0), 1))


FACTS: dict[str, Callable[[_Subject], Fact]] = {
    "chance": _Subject.chance,
    "rough_chance": lambda subject: subject.chance(decimals=0),
    "odds": _Subject.odds,
    "loss": _Subject.loss,
    "mean": _Subject.mean,
    "each": _Subject.each,
    "fewest": _Subject.fewest,
    "deals": _Subject.deals,
    "wins": _Subject.wins,
    "losses": lambda subject: subject.deals() - subject.wins(),
    "successes": _Subject.successes,
    "each_successes": lambda subject: round(subject.successes() / subject.experiment.game.prisoners),
    "best": _Subject.best,
    "best_wins": _Subject.best_wins,
    "limit": _Subject.limit,
    "longest": lambda subject: subject.how_often("measure"),
    "own_cycle": lambda subject: subject.how_often("own-cycle"),
    "mean_longest": lambda subject: subject.average("measure"),
    "mean_cycles": lambda subject: subject.average("cycles"),
    "mean_fixed": lambda subject: subject.average("fixed-points"),
    "none_fixed": _Subject.none_fixed,
    "trials": lambda subject: subject.experiment.trials,
}


class Facts:
    """Works out the figures that a lesson names in braces. Other braces, as in {1, 2, 3}, are left alone."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment

    def fill(self, text: str) -> str:
        return _BRACES.sub(self._replacement, text)

    def _replacement(self, found: re.Match[str]) -> str:
        if found["inside"] is None:
            return found[0][0]  # A doubled brace stands for one.
        return self.find(found["inside"]) or found[0]

    def find(self, inside: str) -> str | None:
        """The figure that the words between two braces name, if they name one."""
        request = _REQUEST.fullmatch(inside)
        if request is None:
            return None
        name, names = request["name"].lower().replace("color", "colour"), [*FACTS, *catalog.SETTINGS]
        if name not in names:
            if meant := closest(name, names, cutoff=0.8):
                raise Refusal(f"There is no figure {quoted(name)}. Did you mean {{{meant}}}?")
            return None
        try:
            fact = _with_offset(self._fact(name, request), request)
        except Refusal as refusal:
            raise Refusal(f"{{{inside.strip()}}} cannot be worked out: {str(refusal).rstrip('.')}.") from None
        return f"{fact:,}" if isinstance(fact, int) else fact

    def _fact(self, name: str, request: re.Match[str]) -> Fact:
        changes = dict(pair.split("=") for pair in request["settings"].split())
        experiment = self._experiment.with_settings(changes) if changes else self._experiment
        if name not in FACTS:
            return _setting(experiment, name)
        key = request["strategy"] or experiment.watch or experiment.strategies[0]
        number = int(request["number"]) if request["number"] else None
        return FACTS[name](_Subject(experiment, key, number))


def _setting(experiment: Experiment, name: str) -> Fact:
    value = getattr(experiment.rules, name, None)
    if value is None:
        raise Refusal(f"{experiment.key} has no such setting")
    if isinstance(value, float):
        return _without_zeros(percent(value))
    return value if type(value) is int else str(value).lower()


def _with_offset(fact: Fact, request: re.Match[str]) -> Fact:
    if not request["offset"]:
        return fact
    if not isinstance(fact, int):
        raise Refusal("only a whole number can be added to")
    return fact + int(request["sign"] + request["offset"])
