"""A trial of the boxes in words, and the cycles in it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from core.model.numerals import listed, plural
from core.model.referee import Attempt, Deal, Record
from core.model.story import Fact, Story
from core.puzzles.boxes.referee import BoxesTurn
from core.puzzles.boxes.rules import after_spy, cycles, may_fail, spy_swap
from core.puzzles.boxes.structure import CycleType, rising_runs

MOST_LENGTHS_NAMED = 10
MOST_REPEATS_NAMED = 3
MOST_LENGTHS_COUNTED = 5
MOST_RUNS = 4  # More rising runs cannot be told apart at a glance.


def lengths_in_words(found: list[list[int]]) -> str:
    """Cycles in words: "3 cycles, of length 60, 28 and 12", or "91 cycles: 9 of length 2 and 82 of length 1"."""
    how_many = plural(len(found), "cycle")
    runs = [(length, len(list(alike))) for length, alike in groupby(map(len, found))]
    if all(count <= MOST_REPEATS_NAMED for _, count in runs):
        opening = f"{how_many}, of length"
        named = runs[:MOST_LENGTHS_NAMED]
        parts = [f"{length:,}" for length, count in named for _ in range(count)]
    elif len(runs) == 1:
        return f"{how_many}, each of length {len(found[0]):,}"
    else:
        opening = f"{how_many}:"
        named = runs[:MOST_LENGTHS_COUNTED]
        parts = [f"{count:,} of length {length:,}" for length, count in named]
    if rest := len(found) - sum(count for _, count in named):
        parts.append(f"{rest:,} shorter")
    return f"{opening} {listed(parts)}"


class BoxesStory(Story[BoxesTurn]):
    """The story of any strategy. A box's label is its number, unless the team relabelled it."""

    follows_cycles = False  # If so, the cycles decide the trial.
    relabels = False

    def __init__(self, record: Record[BoxesTurn], strategy_label: str, base: int = 1) -> None:
        super().__init__(record, strategy_label, base)
        self.swap = spy_swap(self.rules, self.deal)
        self.slips = after_spy(self.rules, self.deal)
        self.box_called = self.boxes_by_label()
        self.cycles = cycles([self.slips[box] for box in self.box_called])  # Of labels, longest first.
        self.dealt_cycles = cycles(self.deal) if self.swap or self.relabels else self.cycles  # The warden's.
        self.cycle_type = CycleType(self.dealt_cycles)
        runs = rising_runs(self.deal) if self.rules.warden == "riffle" else []
        self.runs = runs if 1 < len(runs) <= MOST_RUNS else []  # Those that are worth showing.

    # What a strategy may tell in its own way.

    def boxes_by_label(self) -> Deal:
        return tuple(range(len(self.deal)))

    def judges(self) -> Sequence[int]:
        """For each box, the prisoner whose outcome it is drawn with: by default, the one whose label it bears."""
        return sorted(range(len(self.deal)), key=self.box_called.__getitem__) if self.relabels else self.box_called

    def box_name(self, box: int) -> str:
        return f"box {self.number(box)}"

    def on_entering(self, turn: BoxesTurn) -> str:
        return ""

    def on_leaving(self, turn: BoxesTurn) -> str:
        return ""

    def cycles_heading(self) -> str:
        return "Cycles:"

    def reason(self) -> str:
        if may_fail(self.rules):
            return f"{self.record.successes:,} succeeded, with {self.rules.needed:,} needed"
        how_many = "all" if self.record.won else f"{self.record.successes:,} of"
        return f"{how_many} {len(self.deal):,} found their number"

    def overview(self, judged: bool = True) -> str:
        """The whole trial in a sentence or two. `judged` is whether the picture shows who succeeded."""
        if self.swap:
            one, other = map(self.number, self.swap)
            return f"The spy swapped the slips in boxes {one} and {other}, leaving {self.cycle_lengths()}."
        if self.follows_cycles or not judged:
            return f"{self.cycle_lengths()}. Each box's slip names the next box in its cycle."
        return (
            f"{self.cycle_lengths()}. A box has a solid outline if the prisoner with its number succeeded, "
            "and a dashed one if not."
        )

    # The same for every strategy.

    def lines(self) -> list[str]:
        lines = ["Slips, box by box: " + " ".join(map(self.number, self.deal)), self.facts_sentence()]
        if self.swap:
            one, other = map(self.number, self.swap)
            lines.append(f"The spy swaps the slips in boxes {one} and {other}.")
        lines.append(self.cycles_heading())
        width = len(f"{len(self.cycles[0]):,}")
        for cycle in self.cycles:
            # Only a strategy that follows the cycle is sure to be stopped by it.
            is_fatal = len(cycle) > self.rules.opens and not any(self.record.succeeded[label] for label in cycle)
            too_long = "  too long" if is_fatal else ""
            lines.append(f"  {len(cycle):>{width},}: ({' '.join(map(self.number, cycle))}){too_long}")
        return [*lines, f"{self.record.successes:,} of {len(self.deal):,} found their number."]

    def json_fields(self) -> dict[str, Any]:
        return {
            "cycles": self.dealt_cycles,
            "cycle_type": self.cycle_type.lengths,
            "fixed_points": self.cycle_type.fixed_points,
            "parity": self.cycle_type.parity,
            "order": self.cycle_type.order_in_full,
            "followed_cycles": self.cycles if self.follows_cycles else None,
            "spy_swap": list(self.swap) if self.swap else None,
        }

    def facts(self) -> list[Fact]:
        if self.swap:
            return self.cycle_type.facts("before the spy")
        return self.cycle_type.facts("without the tags" if self.relabels else "")

    def runs_sentence(self, papers: Sequence[str]) -> str:
        """Which slips make up each rising run, given a word for how each run is drawn."""
        spans = [" to ".join(map(self.number, sorted({run[0], run[-1]}))) for run in self.runs]
        runs = listed([f"{span} ({paper})" for span, paper in zip(spans, papers, strict=False)])
        return f"Read box by box, the slips are {len(spans)} rising runs, interleaved: {runs}."

    def puzzle_sentence(self) -> str:
        """What anyone knows before a box is opened."""
        boxes = plural(len(self.deal), "closed box")
        return f"{boxes}, with one prisoner’s number on a slip in each. Each prisoner may open {self.rules.opens:,}."

    def question_sentence(self) -> str:
        """The rules in a sentence, for a picture of every slip."""
        spy = " The spy has not been in yet." if self.rules.spy else ""
        return f"A prisoner finds them all closed, and may open {self.rules.opens:,}.{spy}"

    def cycle_lengths(self) -> str:
        return lengths_in_words(self.cycles)

    def swap_sentence(self, done: bool) -> str:
        """What the spy is about to swap, or if `done` has just swapped."""
        assert self.swap
        one, other = self.swap
        first, second = (self.number(self.deal[box]) for box in self.swap)
        if done:
            holds = f"box {self.number(one)} holds slip {second} and box {self.number(other)} holds slip {first}"
            return f"After the spy's swap, {holds}. That leaves {self.cycle_lengths()}."
        slips = f"slip {first} in box {self.number(one)} with slip {second} in box {self.number(other)}"
        found = lengths_in_words(self.dealt_cycles)
        return f"Before anyone enters, the spy will swap {slips}. The warden left {found}."

    def slip_sentence(self, box: int, slip: int, cycle: int) -> str:
        return f"Box {self.number(box)} holds slip {self.number(slip)}, on a cycle of {cycle:,}."

    def box_sentence(self, path: list[int]) -> str:
        """Where the first box of `path` leads. The path goes once round its cycle."""
        box, opens = path[0], self.rules.opens
        sentence = self.slip_sentence(box, self.slips[box], len(path))
        if not self.follows_cycles:
            return sentence
        who = f"Prisoner {self.number(self.slips[path[-1]])} starts here"
        if len(path) <= opens:
            return f"{sentence} {who} and finds their number in box {self.number(path[-1])}."
        return f"{sentence} {who} and runs out at box {self.number(path[opens - 1])}, {len(path) - opens:,} short."

    def attempt_sentence(self, attempt: Attempt[BoxesTurn], hidden: bool = False) -> str:
        turn, opens = attempt.turn, self.rules.opens
        own = self.number(turn.prisoner)
        if attempt.finished:
            found = "found" if turn.succeeded else "did not find"
            outcome = f"You {found} slip {own} in {plural(len(turn.opened), 'opening')}."
            if hidden:
                where = f"It was in box {self.number(self.slips.index(turn.prisoner))}."
                return outcome if turn.succeeded else f"{outcome} {where}"
            cycle = next(len(cycle) for cycle in self.cycles if turn.prisoner in cycle)
            loop = f"finds it in {cycle:,}" if cycle <= opens else "fails"
            return f"{outcome} Your cycle has {plural(cycle, 'box')}, so following the loop {loop}."
        left = f"{plural(opens - len(turn.opened), 'opening')} left"
        if not turn.opened:
            return f"You are prisoner {own}. Click boxes to find slip {own}, with {left}."
        box = turn.opened[-1]
        return (
            f"Box {self.number(box)} holds slip {self.number(self.slips[box])}. You want slip {own}, and have {left}."
        )

    def moves(self, turn: BoxesTurn) -> tuple[int, ...]:
        return turn.opened

    def correction(self, turn: BoxesTurn, made: int) -> str:
        name = self.box_name(self.moves(turn)[made]).rstrip(",")
        if not self.follows_cycles:
            return f"The plan opens {name} {'next' if made else 'first'}."
        if not made:
            return f"You are prisoner {self.number(turn.prisoner)}, so start with {name}."
        return f"The slip said {self.number(self.slips[turn.opened[made - 1]])}, so open {name}."

    def step_heading(self, turn: BoxesTurn, step: int) -> str:
        who = f"Prisoner {self.number(turn.prisoner)}"
        if step == 0:
            return f"{who} enters the room"
        if step < len(turn.opened):
            return f"{who}: opening {step:,} of {self.rules.opens:,}"
        return f"{who} {'finds their number in' if turn.succeeded else 'fails after'} {plural(step, 'opening')}"

    def step_sentence(self, turn: BoxesTurn, step: int) -> str:
        """What a prisoner does at one step: 0 is entering the room, and s the opening of the sth box."""
        who = f"Prisoner {self.number(turn.prisoner)}"
        if step == 0:
            enters = f"{who} enters, and may open {plural(self.rules.opens, 'box')}."
            thinks = self.on_entering(turn)
            sentences = [enters, thinks, "" if turn.opened else "They open none."]
        else:
            box = turn.opened[step - 1]
            name = self.box_name(box)
            opens = f"{who} opens {name} and finds slip {self.number(self.slips[box])}"
            leaves = self.on_leaving(turn) if step == len(turn.opened) else ""
            sentences = [opens + self._after_opening(turn, step), leaves]
        return " ".join(filter(None, sentences))

    def _after_opening(self, turn: BoxesTurn, step: int) -> str:
        used = f"{step:,} of {plural(self.rules.opens, 'opening')} used"
        if self.slips[turn.opened[step - 1]] == turn.prisoner:
            return f": their own, with {used}."
        if step < len(turn.opened) or turn.succeeded:
            return f", with {used}."
        if step == self.rules.opens:
            return ". No openings are left: they fail."
        return f", then gives up, with {used}."
