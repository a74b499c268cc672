"""What the two hat puzzles have in common: a deal gives each prisoner any colour."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.puzzle import Attempt, Deal, Puzzle, Turn, TypedDeal
from core.model.randomness import WARDEN, Randomness
from core.model.settings import Values
from core.model.trial import Trial
from core.puzzles.hat_games import colours as palette


class HatRules(Protocol):
    @property
    def prisoners(self) -> int: ...
    @property
    def colours(self) -> int: ...


H = TypeVar("H", bound=HatRules)


class HatPuzzle(Puzzle[H]):
    call_word: str  # "guesses"
    outcomes: tuple[str, str]  # For a wrong call, then a right one.

    def values(self, rules: H) -> int:
        return rules.colours

    def deal(self, rules: H, randomness: Randomness) -> Deal:
        return tuple(randomness.stream(WARDEN).several(rules.prisoners, rules.colours))

    def attempt(self, trial: Trial, prisoner: int, moves: Sequence[int]) -> Attempt:
        call = moves[0] if moves else None
        return Attempt(Turn(prisoner, call == trial.deal[prisoner], call=call), call is not None)

    def count_deals(self, rules: H) -> int:
        return int(rules.colours**rules.prisoners)

    def heading(self, rules: H) -> str:
        return f"{plural(rules.prisoners, 'prisoner')}, {plural(rules.colours, 'colour')}"

    def describe(self, trial: Trial, base: int) -> list[str]:
        colours = trial.rules.colours
        rows = [("Prisoner", "wears", self.call_word, "")]
        for turn in trial.record.turns.values():
            hat, call = (palette.name(colour or 0, colours) for colour in (trial.deal[turn.prisoner], turn.call))
            slip = " (a mistake)" if turn.meant not in (None, turn.call) else ""
            rows.append((str(turn.prisoner + base), hat, call, self.outcomes[turn.succeeded] + slip))
        return [f"{who:>8}  {hat:<11} {call:<11} {outcome}".rstrip() for who, hat, call, outcome in rows]

    def facts(self, trial: Trial) -> dict[str, Any]:
        return {"calls": [turn.call for turn in trial.record.turns.values()]}

    def read_deal(self, text: str, given: Values) -> TypedDeal:
        from core.puzzles.hat_games.notation import read_hats

        def colours_for(prisoners: int) -> int:
            return self.rules({**given, "prisoners": prisoners}).colours

        return read_hats(text, given.get("prisoners"), colours_for)

    def write_deal(self, deal: Sequence[int], base: int) -> dict[str, str]:
        return {"a list": "[" + ", ".join(map(str, deal)) + "]"}

    def check_deal(self, rules: H, deal: Sequence[int]) -> None:
        if len(deal) != rules.prisoners:
            raise Refusal(f"The deal has {plural(len(deal), 'hat')}, but prisoners is {rules.prisoners:,}.")
        if not all(0 <= hat < rules.colours for hat in deal):
            raise Refusal(f"Each hat in the deal must be from 0 to {rules.colours - 1:,}.")
