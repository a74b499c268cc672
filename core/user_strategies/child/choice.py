"""Choosing how to read a file.

Each possible convention plays the first few deals. Of those that run, the one with the fewest signs of misreading is
chosen, or among equals the one nearest to the template. If that leaves two that play differently, the user is asked.
"""

import ast
import itertools
import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from core.model.errors import IllegalMove
from core.model.referee import Deal
from core.model.strategy_file import AsRead
from core.user_strategies.child.conventions import candidates, settled_base
from core.user_strategies.child.harness import Harness
from core.user_strategies.child.loading import LoadedCopy
from core.user_strategies.child.tryout import Tryout, check_playable, size_advice
from core.user_strategies.messages import PHASE, TRYING, Choice
from core.user_strategies.written import players
from core.user_strategies.written.meanings import Convention, in_words
from core.user_strategies.written.syntax import definitions, each, reach

FAR_BETTER = 0.1  # In the share of prisoners who are right, beyond three standard errors.
FEWEST_TO_COMPARE = 6  # Deals.
TOO_MANY_FOR_LUCK = 20  # Right calls in a row.


class _Signs(NamedTuple):
    """The signs of misreading, the gravest first."""

    out_of_range: bool  # It asks for a box below 0, or names a colour that no hat has.
    far_worse: bool  # In the line, than under another convention.
    tests_from_one: bool  # It tests numbers that count from 0 as if they counted from 1.


def choose(harness: Harness, copy: LoadedCopy, deals: Sequence[Deal]) -> Choice:
    """The convention to use, with what to say of it. Raises `CannotPlay` if no score could be trusted."""
    return _Chooser(harness, copy, deals).choice()


class _Chooser:
    def __init__(self, harness: Harness, copy: LoadedCopy, deals: Sequence[Deal]) -> None:
        self._harness = harness
        self._copy = copy
        self._deals = deals
        self._rules = harness.game.rules
        tree, source = harness.files.tree, harness.files.source
        self._candidates = candidates(tree, vars(copy.module), source, harness.expected)
        self._is_settled = settled_base(tree, vars(copy.module), source) is not None
        name = self._candidates[0].convention.name
        self._code = reach(tree, [definitions(tree).get(name) or ast.Name(name)])  # With all that it calls.
        # Only in the line can a misreading show in how many are right. Elsewhere each prisoner's chance is fixed.
        self._is_line = "heard" in harness.expected
        self._tried: dict[Tryout, tuple[int, ...]] = {}  # Each with its distance from the template.

    def choice(self) -> Choice:
        self._try_conventions()
        self._harness.status[PHASE] = TRYING
        survivors = self._survivors()
        # If none runs, the run itself will meet the nearest one's error, and report it.
        chosen = self._best(survivors) if survivors else next(iter(self._tried))
        check_playable(self._harness, self._code, chosen, list(self._tried))
        as_read = self._as_read(chosen)
        return Choice(chosen.convention, as_read, "" if survivors else self._hint(chosen, as_read))

    def _try_conventions(self) -> None:
        """Try each, the nearest first, until one is found that no later one could beat."""
        spare = None
        for distance, group in itertools.groupby(self._candidates, lambda one: one.distance):
            for _, convention in group:
                if self._is_plain_bug(convention.counting):
                    continue
                if spare is None or not self._harness.slow_to_load:
                    spare = self._harness.load_spare()
                self._tried[self._tryout(spare, convention)] = distance
            clean = [one for one in self._survivors() if not any(self._signs(one))]
            if any(_saves_the_line(one) or not self._is_line for one in clean):
                return

    def _tryout(self, spare: LoadedCopy, convention: Convention) -> Tryout:
        """Try one convention. It fits code that fails only for want of sight, which another could hide by luck."""
        tryout = Tryout(self._harness, spare, convention, self._deals)
        if tryout.runs or not self._harness.hides_hats:
            return tryout
        with_full_sight = Tryout(self._harness, spare, convention, self._deals, fills_in=True)
        return with_full_sight if with_full_sight.runs else tryout

    def _is_plain_bug(self, counting: tuple[int, int]) -> bool:
        """Whether the nearest convention met an error that this other counting could only hide."""
        nearest = next(iter(self._tried), None)
        if not nearest or not nearest.errors or nearest.asked_below_zero:
            return False
        if self._is_settled or counting == nearest.convention.counting:
            return False
        has_a_one = any(node.value == 1 for node in each(ast.Constant, *self._code))
        could_count_from_one = has_a_one or any(each(ast.Mod, *self._code))
        return isinstance(nearest.errors[0], ArithmeticError) or not could_count_from_one

    def _survivors(self) -> list[Tryout]:
        """The tryouts that run. Any but the nearest must also make sense of the code."""
        nearest = next(iter(self._tried))
        return [one for one in self._tried if one.runs and (one is nearest or _makes_sense(one))]

    def _best(self, survivors: list[Tryout]) -> Tryout:
        ranks = {one: (self._signs(one), self._tried[one]) for one in survivors}
        best = min(survivors, key=ranks.__getitem__)
        for rival in survivors:
            if ranks[rival] == ranks[best] and not _play_alike(best, rival):
                raise self._question(best, rival)
        return best

    def _signs(self, tryout: Tryout) -> _Signs:
        strays = tryout.made_illegal_move and any(tryout.convention.counting)
        return _Signs(
            out_of_range=tryout.asked_below_zero or tryout.named_one_too_high or strays,
            far_worse=self._is_line and any(_is_far_better(other, tryout) for other in self._survivors()),
            tests_from_one=self._tests_from_one(tryout),
        )

    def _tests_from_one(self, tryout: Tryout) -> bool:
        prisoners = self._rules.prisoners
        if tryout.convention.parameter("boxes"):
            return not tryout.convention.first_prisoner and _has_bounds_from_one(self._code, prisoners)
        tests = ((tryout.prisoners_against, prisoners), (tryout.hats_against, self._rules.colours))
        return any(last in against and set(against) <= set(range(1, last + 1)) for against, last in tests)

    def _question(self, one: Tryout, other: Tryout) -> players.CannotPlay:
        pairs = zip(one.convention.meanings, other.convention.meanings, strict=True)
        (name, meaning), (_, rival) = next(pair for pair in pairs if pair[0] != pair[1])
        template = players.template_words(self._harness.expected)
        return players.CannotPlay(
            f"`{name}` could be {in_words(meaning)} or {in_words(rival)}, and `{one.convention.name}` plays "
            f"differently with each. Name its parameters for what they are, as in {template}",
            getattr(self._code[0], "lineno", None),
        )

    def _as_read(self, chosen: Tryout) -> AsRead:
        convention, files = chosen.convention, self._harness.files
        given = [meant for _, meant in convention.meanings if meant not in convention.chance]
        is_as_asked = convention.name == files.source.function and given == list(self._harness.expected)
        notes = []
        if files.skipped_from:
            notes.append(f"its own simulation, from {files.source.place(files.skipped_from)}, is not run")
        if self._copy.missing:
            notes.append(f"it plays without {', '.join(self._copy.missing)}, which cannot be imported")
        return AsRead(
            words="; ".join([convention.words(), *notes]),
            brief=f"{convention.name}, {convention.counting_words()}",
            is_plain=is_as_asked and not (any(convention.counting) or convention.keyed or self._is_settled or notes),
            counting_was_chosen=any(convention.counting) and not self._is_settled,
            advice=size_advice(self._harness, self._code, chosen),
        )

    def _hint(self, failing: Tryout, as_read: AsRead) -> str:
        """What to add to the error of a file that fails under every convention, if it may be a misunderstanding."""
        error = next(iter(failing.errors), None)
        is_surprised = isinstance(error, TypeError | AttributeError | KeyError | ValueError)
        if as_read.is_plain and (isinstance(error, IllegalMove) or not is_surprised):
            return ""
        convention, expected = failing.convention, self._harness.expected
        hint = f"Here {convention.arguments_words()}."
        if isinstance(function := self._code[0], ast.FunctionDef):
            by_name = players.ways_to_call(self._harness.files.tree, convention.name, function, expected)[0]
            hint += players.what_to_change(by_name, expected)
        return f"{hint} The referee calls it once for each prisoner, like {players.template_words(expected)}"


def _makes_sense(tryout: Tryout) -> bool:
    """Whether it does something. If it counts slips unlike prisoners, no search may stop early at a wrong slip."""
    if tryout.convention.is_mixed and tryout.convention.parameter("boxes"):
        lengths = {len(one.turn.opened) for one in tryout.played if not one.turn.succeeded}
        if len(lengths) > 1:
            return False
    return not tryout.is_idle


def _play_alike(one: Tryout, other: Tryout) -> bool:
    moves = [[(played.turn.answer, getattr(played.turn, "opened", ())) for played in it.played] for it in (one, other)]
    return all(ours == theirs for ours, theirs in zip(*moves, strict=False))


def _saves_the_line(tryout: Tryout) -> bool:
    """Whether everyone but the back prisoner was always right, too often for luck. No strategy can do better."""
    others = [right for everyone in tryout.succeeded.values() for right in everyone[1:]]
    return len(others) >= TOO_MANY_FOR_LUCK and all(others)


def _is_far_better(one: Tryout, other: Tryout) -> bool:
    """Whether, in the line, it saves far more prisoners on the same deals."""
    pairs = [(one.succeeded[trial], other.succeeded[trial]) for trial in one.succeeded.keys() & other.succeeded.keys()]
    gains = [statistics.fmean(ours) - statistics.fmean(theirs) for ours, theirs in pairs]
    if _saves_the_line(one):
        return not all(right for _, theirs in pairs for right in theirs[1:])
    if len(gains) < FEWEST_TO_COMPARE:
        return False
    standard_error = statistics.stdev(gains) / math.sqrt(len(gains))
    return statistics.fmean(gains) - 3 * standard_error > FAR_BETTER


def _has_bounds_from_one(code: Sequence[ast.AST], size: int) -> bool:
    """Whether it has a `1 <= box <= size`."""
    for node in each(ast.Compare, *code):
        match node:
            case ast.Compare(ast.Constant(1), [ast.LtE(), ast.LtE()], [_, ast.Call(ast.Name("len"))]):
                return True
            case ast.Compare(ast.Constant(1), [ast.LtE(), ast.LtE()], [_, ast.Constant(last)]) if last == size:
                return True
    return False
