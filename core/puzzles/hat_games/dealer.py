"""Dealing hats: each prisoner gets any colour. `deal[prisoner]` is theirs."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from core.model.dealer import Dealer, DealForm, Edit, TypedDeal
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.randomness import WARDEN, Randomness
from core.model.referee import Deal
from core.model.settings import Values


class HatRules(Protocol):
    @property
    def prisoners(self) -> int: ...

    @property
    def colours(self) -> int: ...


H = TypeVar("H", bound=HatRules)


def heading(rules: HatRules) -> str:
    return f"{plural(rules.prisoners, 'prisoner')}, {plural(rules.colours, 'colour')}"


def dealing_rule(rules: HatRules) -> str:
    return f"Each prisoner is given a hat at random, in one of {plural(rules.colours, 'colour')}. Colours may repeat."


def _change_hat(rules: HatRules, deal: Deal, prisoner: int, by: int) -> Deal:
    hats = list(deal)
    hats[prisoner] = (hats[prisoner] + by) % rules.colours
    return tuple(hats)


CHANGE_HAT = Edit("Change Hat", _change_hat)


class HatDealer(Dealer[H]):
    forms = (DealForm("a List", lambda deal, base: str(list(deal))),)  # Colours always count from 0.

    def __init__(self, deal_sets_colours: bool = True) -> None:
        self._deal_sets_colours = deal_sets_colours  # Whether typed names may change how many colours there are.

    def values(self, rules: H) -> int:
        return rules.colours

    def deal(self, rules: H, randomness: Randomness) -> Deal:
        return tuple(randomness.stream(WARDEN).several(rules.prisoners, rules.colours))

    def count(self, rules: H) -> int:
        return int(rules.colours**rules.prisoners)

    def read(self, text: str, given: Values, rules_for: Callable[[Values], H]) -> TypedDeal:
        from core.puzzles.hat_games.notation import read_hats  # Its patterns would slow the launch.

        chosen = {"colours": given["colours"]} if "colours" in given else {}

        def colours_for(prisoners: int) -> int:  # Other settings need not fit each size that is tried.
            return rules_for({**chosen, "prisoners": prisoners}).colours

        may_set_colours = self._deal_sets_colours and not chosen
        return read_hats(text, given.get("prisoners"), colours_for, may_set_colours=may_set_colours)

    def check(self, rules: H, deal: Sequence[int]) -> None:
        if len(deal) != rules.prisoners:
            raise Refusal(f"The deal has {plural(len(deal), 'hat')}, but prisoners is {rules.prisoners:,}.")
        if not all(0 <= hat < rules.colours for hat in deal):
            raise Refusal(f"Each hat in the deal must be from 0 to {rules.colours - 1:,}.")
