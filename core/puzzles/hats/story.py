"""A trial of the seven hats in words: each prisoner's working, as the referee recorded it."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from core.model.puzzle import Turn
from core.model.trial import Trial
from core.puzzles.hat_games.colours import name
from core.puzzles.hat_games.story import Working, remainder, summed
from core.puzzles.hats.rules import HANDING_IN
from core.puzzles.hats.strategies import look_up_the_table


def order(trial: Trial) -> Sequence[int]:
    """Who answers when."""
    size = len(trial.deal)
    return [*range(1, size), 0] if trial.strategy.channel == HANDING_IN else range(size)


def assumed_total(trial: Trial, prisoner: int) -> int | None:
    return prisoner % trial.rules.colours if trial.strategy.key == "sum" else None


def signaller(trial: Trial, turn: Turn | None) -> tuple[int, int] | None:
    """Who tells whom, through a channel that bends the rules, once that has happened."""
    if trial.strategy.channel == HANDING_IN:
        first = trial.turn(0).received
        happened = first is not None and (turn is None or turn.prisoner == 0 or turn.prisoner >= first)
        return (first, 0) if happened else None
    return (0, len(trial.deal) - 1) if trial.strategy.channel else None


def table() -> dict[tuple[int, ...], list[int]]:
    """For each pair of hats seen, what each of the three prisoners says."""
    pairs = combinations_with_replacement(range(3), 2)
    return {pair: [look_up_the_table(prisoner, (None, *pair), 3) for prisoner in range(3)] for pair in pairs}


def seen_by(trial: Trial, prisoner: int) -> list[int]:
    return [*trial.deal[:prisoner], *trial.deal[prisoner + 1 :]]


def overview(trial: Trial, base: int, hidden: bool) -> Working:
    colours, hint = trial.rules.colours, "Click a prisoner to see through their eyes, or a hat to change it."
    if hidden:
        return Working("Who is right?", [], hint)
    right = [("Right", f"{trial.successes:,} of {len(trial.deal):,}")]
    if trial.strategy.key != "sum":
        return Working(trial.strategy.label, right, hint)
    total = sum(trial.deal) % colours
    who = [str(prisoner + base) for prisoner, one in enumerate(trial.succeeded) if one]
    names = ", ".join(who[:4]) + (" …" if who[4:] else "")
    rows = [
        ("All hats", summed(list(trial.deal), colours)),
        ("Assumed by", f"prisoner{'s' * (len(who) > 1)} {names}" if who else "nobody"),
    ]
    sentence = (
        f"The hats add up to {remainder(sum(trial.deal), colours)}, so only an assumed total of {total} is right."
    )
    return Working(f"The true total is {total} (mod {colours})", rows, f"{sentence} {hint}")


def working(trial: Trial, turn: Turn, base: int, hidden: bool) -> Working:
    colours, who = trial.rules.colours, f"Prisoner {turn.prisoner + base}"
    rows, reasoning = _reasoning(trial, turn, base)
    guess = name(turn.call or 0, colours)
    rows.append(("Guesses", guess))
    if trial.strategy.key == "sum" and not hidden:
        rows.append(("True total", f"{sum(trial.deal) % colours}, so this is {'right' if turn.succeeded else 'wrong'}"))
    hat = name(trial.deal[turn.prisoner], colours)
    outcome = "" if hidden else ": right" if turn.succeeded else f": wrong, it is {hat}"
    return Working(f"Through the eyes of {who.lower()}", rows, f"{who} {reasoning}guesses {guess}{outcome}.")


def _reasoning(trial: Trial, turn: Turn, base: int) -> tuple[list[tuple[str, str]], str]:
    """The rows of working, and the words that lead up to "guesses"."""
    key, colours, prisoner = trial.strategy.key, trial.rules.colours, turn.prisoner
    seen = seen_by(trial, prisoner)
    sees, total = ("Sees", summed(seen, colours)), sum(seen) % colours
    if key == "sum":
        assumed = prisoner % colours
        left = f"{assumed} − {total} = {remainder(assumed - total, colours)}"
        rows = [sees, ("Assumes", f"a total of {assumed}"), ("Subtracts", left)]
        return rows, f"sees a sum of {total} and assumes a total of {assumed}; {left}, so "
    if key == "table":
        pair = " and ".join(name(hat, colours) for hat in sorted(seen))
        return [("Sees", pair)], f"sees {pair}, finds that row in the table and "
    if key == "hand-in":
        return _handing_in(trial, turn, base)
    if key == "announce" and prisoner == len(seen):
        heard, between = turn.received[0], sum(seen[1:]) % colours
        left = f"{heard} − {between} = {remainder(heard - between, colours)}"
        rows = [("Hears", f"{heard} from prisoner {base}"), ("Between", summed(seen[1:], colours)), ("Subtracts", left)]
        return rows, f"heard {heard} from prisoner {base} and sees {between} on those between them; {left}, so "
    if key in ("announce", "say-the-sum"):
        return [sees], f"sees a sum of {total}, and so {'aloud ' if key == 'announce' else ''}"
    shown = ("Sees", " ".join(map(str, seen[:14])) + (" …" if seen[14:] else "") or "nobody")
    return [shown], "picks a colour at random and " if key == "random" else ""


def _handing_in(trial: Trial, turn: Turn, base: int) -> tuple[list[tuple[str, str]], str]:
    if turn.prisoner == 0:
        first = "nobody" if turn.received is None else f"prisoner {turn.received + base}"
        return [("First in", first)], f"sees that {first} hands in early, and so "
    hat = name(trial.deal[0], trial.rules.colours)
    act = "hands in first" if turn.sent else "waits"
    return [("Sees", f"{hat} on prisoner {base}"), ("So", act)], f"sees {hat} on prisoner {base}, so {act}, and "
