"""A trial of the boxes in words, and the cycles that explain it."""

import functools
from dataclasses import dataclass
from itertools import groupby

from core.model.numerals import listed, plural
from core.model.puzzle import Attempt, Deal, Turn
from core.model.randomness import TEAM
from core.model.trial import Trial
from core.puzzles.boxes.referee import LINGERING
from core.puzzles.boxes.rules import after_spy, cycles, spy_swap
from core.puzzles.boxes.strategies import believes_low_in_front


@dataclass(frozen=True)
class Loops:
    """The room as the prisoners meet it. A box's label is its number, unless the team relabelled it."""

    slips: Deal  # In each box, after any spy.
    box_called: Deal | None  # The box that bears each label, if they are relabelled.
    cycles: list[list[int]]  # Of labels, longest first.
    swap: tuple[int, int] | None  # The spy's.
    followed: bool  # Whether this strategy follows the cycles, so that they decide the trial.


@functools.lru_cache(maxsize=2)
def loops(trial: Trial) -> Loops:
    slips, swap = after_spy(trial.rules, trial.deal), spy_swap(trial.rules, trial.deal)
    if trial.strategy.key == "relabelled-loop":
        box_called = tuple(trial.randomness.stream(TEAM).order(len(slips)))
        return Loops(slips, box_called, cycles([slips[box] for box in box_called]), None, True)
    return Loops(slips, None, cycles(slips), swap, trial.strategy.key == "loop")


def verdict(trial: Trial) -> str:
    room, opens, size = loops(trial), trial.rules.opens, trial.rules.prisoners
    if not room.followed:
        return f"{'all' if trial.won else f'{trial.successes:,} of'} {size:,} found their number"
    longest = len(room.cycles[0])
    if not trial.won:
        return f"a cycle of {longest:,} is longer than {opens:,}"
    if room.swap:
        whole = len(cycles(trial.deal)[0])
        return f"the spy cut a cycle of {whole:,} into {whole - whole // 2:,} and {whole // 2:,}"
    return f"the longest cycle, {longest:,}, is within {opens:,}"


def cycle_lengths(room: Loops, most: int = 10) -> str:
    """ "60, 23, 12, 3 and 2 of length 1"."""
    runs = [(length, len(list(alike))) for length, alike in groupby(map(len, room.cycles))]
    parts = []
    for length, count in runs[:most]:
        parts += [f"{length:,}"] * count if count <= 3 else [f"{count:,} more of {length:,}"]
    if len(runs) == 1 and runs[0][1] > 3:
        return f"{runs[0][0]:,} each"
    if rest := sum(count for _, count in runs[most:]):
        parts.append(f"{rest:,} shorter")
    return listed(parts)


def overview(trial: Trial, base: int, hidden: bool = False) -> str:
    room = loops(trial)
    lengths = f"{plural(len(room.cycles), 'cycle')}, of length {cycle_lengths(room)}."
    if room.swap:
        one, other = (box + base for box in room.swap)
        return f"The spy swapped the slips in boxes {one} and {other}, leaving {lengths}"
    if room.box_called:
        return f"With the boxes secretly relabelled, the prisoners really follow {lengths}"
    if room.followed or hidden:
        return f"{lengths} Each box's slip names the next box in its cycle."
    return (
        f"{lengths} A solid outline marks a prisoner who found their number, and a dashed one a prisoner who did not."
    )


def box_sentence(trial: Trial, path: list[int], base: int, hidden: bool) -> str:
    """About the first box of `path`, which goes once round its cycle."""
    room, box, opens = loops(trial), path[0], trial.rules.opens
    sentence = f"Box {box + base} holds slip {room.slips[box] + base}, on a cycle of {len(path):,}."
    if hidden or not room.followed:
        return sentence
    who = f"Prisoner {room.slips[path[-1]] + base} starts here"
    if len(path) <= opens:
        return f"{sentence} {who} and finds their number in box {path[-1] + base}."
    return f"{sentence} {who} and runs out at box {path[opens - 1] + base}, {len(path) - opens:,} short."


def attempt_sentence(trial: Trial, attempt: Attempt, cycle: int, base: int) -> str:
    """`cycle` is the length of the one that this prisoner is on."""
    turn, opens = attempt.turn, trial.rules.opens
    own = turn.prisoner + base
    if attempt.finished:
        used = plural(len(turn.opened), "opening")
        outcome = f"You found slip {own} in {used}." if turn.succeeded else f"You did not find slip {own} in {used}."
        loop = f"finds it in {cycle:,}" if cycle <= opens else "fails"
        return f"{outcome} Your cycle has {plural(cycle, 'box')}, so following the loop {loop}."
    left = f"{plural(opens - len(turn.opened), 'opening')} left."
    if not turn.opened:
        return f"You are prisoner {own}. Click boxes to find slip {own}, with {left}"
    box = turn.opened[-1]
    return f"Box {box + base} holds slip {loops(trial).slips[box] + base}. You want slip {own}, and have {left}"


def step_sentence(trial: Trial, turn: Turn, step: int, base: int) -> str:
    """Step 0 is entering the room, and step s the opening of the sth box."""
    room, opens, who = loops(trial), trial.rules.opens, f"Prisoner {turn.prisoner + base}"
    if not step:
        stays = "" if turn.opened else " They open none."
        return f"{who} enters, and may open {plural(opens, 'box')}.{_signal_received(trial, turn)}{stays}"
    box = turn.opened[step - 1]
    slip = room.slips[box]
    label = f", secretly labelled {room.box_called.index(box) + base}," if room.box_called else ""
    sentence = f"{who} opens box {box + base}{label} and finds slip {slip + base}"
    used = f"{step:,} of {plural(opens, 'opening')} used"
    if slip == turn.prisoner:
        sentence += f": their own, with {used}."
    elif step < len(turn.opened) or turn.succeeded:
        sentence += f", with {used}."
    else:
        sentence += ". No openings are left: they fail." if step == opens else f", then gives up, with {used}."
    return sentence + (_signal_sent(trial, turn, base) if step == len(turn.opened) else "")


def signal_text(signal: object) -> str:
    """A signal in a few words, for the picture."""
    if isinstance(signal, tuple):
        return f"{signal[0]:,} s at the {_end(signal[1])}"
    return "nothing" if signal is None else f"“{_end(bool(signal))} half”"


def _end(front: bool) -> str:
    return "front" if front else "back"


def _signal_received(trial: Trial, turn: Turn) -> str:
    if not trial.strategy.channel:
        return ""
    if trial.strategy.channel != LINGERING:
        first = turn.received is None
        return " Going first, they take the front half." if first else f" They were told {signal_text(turn.received)}."
    belief = f"believe that the low numbers are at the {_end(believes_low_in_front(len(trial.deal), turn.received))}."
    if turn.received is None:
        return f" Going first, they {belief}"
    return f" The last visit took {signal_text(turn.received)}, so they {belief}"


def _signal_sent(trial: Trial, turn: Turn, base: int) -> str:
    if not trial.strategy.channel or turn.prisoner + 1 == len(trial.deal):
        return ""
    learns = f" Prisoner {turn.prisoner + 1 + base} learns: {signal_text(turn.sent)}"
    # The seconds add up the slips as the rules number them.
    return learns + (" (slips counted from 0)." if trial.strategy.channel == LINGERING and base else ".")


def describe(trial: Trial, base: int) -> list[str]:
    room = loops(trial)
    lines = ["Slips, box by box: " + " ".join(str(slip + base) for slip in trial.deal)]
    if room.swap:
        lines.append(f"The spy swaps the slips in boxes {room.swap[0] + base} and {room.swap[1] + base}.")
    lines.append("Cycles, under the team's secret labels:" if room.box_called else "Cycles:")
    width = len(f"{len(room.cycles[0]):,}")
    for cycle in room.cycles:
        too_long = "  too long" if len(cycle) > trial.rules.opens else ""
        lines.append(f"  {len(cycle):>{width},}: ({' '.join(str(box + base) for box in cycle)}){too_long}")
    return [*lines, f"{trial.successes:,} of {len(trial.deal):,} found their number."]
