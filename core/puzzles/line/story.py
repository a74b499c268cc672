"""A trial of the line in words: what each prisoner heard, saw and worked out."""

from core.model.numerals import listed
from core.model.puzzle import Turn
from core.model.trial import Trial
from core.puzzles.hat_games.colours import name
from core.puzzles.hat_games.story import Working, remainder, summed


def _spaced(values: list[int], nothing: str) -> str:
    shown = values if len(values) <= 16 else [*values[:8], "…", *values[-7:]]
    return " ".join(map(str, shown)) or nothing


def overview(trial: Trial, base: int, hidden: bool) -> Working:
    hint = "Click a prisoner to see through their eyes, or a hat to change it."
    if hidden:
        return Working("Who survives?", [], hint)
    rows = [("Survivors", f"{trial.successes:,} of {len(trial.deal):,}")]
    if trial.strategy.key == "sum":
        rows.insert(0, ("The first sees", summed(list(trial.deal[1:]), trial.rules.colours)))
    slips = [str(turn.prisoner + base) for turn in trial.record.turns.values() if turn.meant != turn.call]
    if slips:
        rows.append(
            (
                "Mistakes by",
                f"prisoner{'s' * (len(slips) > 1)} {listed(slips)}" if len(slips) <= 8 else f"{len(slips):,} prisoners",
            )
        )
    return Working(trial.strategy.label, rows, f"Calls go from the back of the line to the front. {hint}")


def working(trial: Trial, turn: Turn, base: int, hidden: bool) -> Working:
    key, colours, prisoner = trial.strategy.key, trial.rules.colours, turn.prisoner
    heard, ahead = [trial.turn(earlier).call or 0 for earlier in range(prisoner)], list(trial.deal[prisoner + 1 :])
    rows = [("Hears", _spaced(heard, "nothing yet")), ("Sees", _spaced(ahead, "nobody"))]
    reasoning = "picks at random and " if key == "random" else ""
    if key == "sum":
        seen, since = sum(ahead) % colours, sum(heard[1:]) % colours
        rows[1] = ("Sees", summed(ahead, colours) if ahead else "nobody: 0")
        reasoning = f"sees a sum of {remainder(sum(ahead), colours)}, so "
        if heard:
            left = f"{heard[0]} − {since} − {seen} = {remainder(heard[0] - since - seen, colours)}"
            rows[0] = ("Hears", f"{heard[0]} first" + (f", then {summed(heard[1:], colours)}" if heard[1:] else ""))
            rows.append(("Subtracts", left))
            reasoning = f"takes the later calls and the hats ahead from the first call: {left}, so "
    elif key == "pairs":
        reasoning = (
            "repeats the last call: " if prisoner % 2 else "names the hat ahead: " if ahead else "is left over and "
        )
    call, meant = name(turn.call or 0, colours), name(turn.meant or 0, colours)
    rows.append(("Calls", call if call == meant else f"{call} by mistake, meaning {meant}"))
    calls = f"calls {call}" if call == meant else f"means {meant} but calls {call}"
    hat = name(trial.deal[prisoner], colours)
    outcome = "" if hidden else " and survives" if turn.succeeded else f" and dies: the hat is {hat}"
    who = f"Prisoner {prisoner + base}"
    return Working(f"Through the eyes of {who.lower()}", rows, f"{who} {reasoning}{calls}{outcome}.")
