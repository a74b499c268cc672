"""Curtin and Warshauer's easier game, in which boxes stay open: its referee and its story.

A prisoner whose slip is showing need not play. Any other opens closed boxes until they find it, and fails if that
takes too many. Any plan for the real game does at least as well here, where every plan is as good as another.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.model.numerals import listed, plural
from core.model.randomness import Randomness
from core.model.referee import Attempt, Channel, Deal, Move, Play, Record, Referee
from core.model.story import Verdict, VerdictKind
from core.puzzles.boxes.referee import BoxesTurn
from core.puzzles.boxes.rules import Rules, may_fail, team_wins
from core.puzzles.boxes.story import BoxesStory

MOST_SEARCHES_NAMED = 8


@dataclass(frozen=True)
class OpenTurn(BoxesTurn):
    # Who opened each box, or for a closed one a number past the last prisoner's. A trial's turns share one list.
    openers: Sequence[int] = field(default=(), repr=False)

    @property
    def found_open(self) -> list[int]:
        return [box for box, opener in enumerate(self.openers) if opener < self.prisoner]


class OpenRoom:
    """The room, as the earlier prisoners left it."""

    def __init__(self, deal: Deal) -> None:
        self.__deal = deal
        self.__openers = [len(deal)] * len(deal)
        self.__showing: set[int] = set()
        self.__opened: list[int] = []
        self.__prisoner = self.__lowest = 0

    def is_closed(self, box: int) -> bool:
        return self.__openers[box] == len(self.__deal)

    def lowest_closed(self) -> int:
        while not self.is_closed(self.__lowest):
            self.__lowest += 1
        return self.__lowest

    def open(self, box: int) -> int:
        """The slip in a box. One that stands open costs nothing to read."""
        if self.is_closed(box):
            self.__openers[box] = self.__prisoner
            self.__opened.append(box)
            self.__showing.add(self.__deal[box])
        return self.__deal[box]

    def admit(self, prisoner: int, play: Play, opens: int) -> OpenTurn:
        """Give a prisoner their turn, unless their slip is showing."""
        self.__prisoner, self.__opened = prisoner, []
        if prisoner not in self.__showing:
            play(prisoner, self)
        overran = len(self.__opened) > opens
        succeeded = prisoner in self.__showing and not overran
        return OpenTurn(prisoner, succeeded, tuple(self.__opened), overran, openers=self.__openers)


class OpenReferee(Referee[Rules, OpenTurn]):
    def turns(self, rules: Rules, play: Play, deal: Deal, randomness: Randomness) -> list[OpenTurn]:
        room = OpenRoom(deal)
        return [room.admit(prisoner, play, rules.opens) for prisoner in range(rules.prisoners)]

    def wins(self, rules: Rules, turns: Sequence[OpenTurn]) -> bool:
        return bool(team_wins(rules, sum(turn.succeeded for turn in turns)))

    def attempt(self, record: Record[OpenTurn], prisoner: int, moves: tuple[Move, ...]) -> Attempt[OpenTurn]:
        """The user plays every prisoner in order, whichever is asked for, until one runs out of openings."""
        boxes = iter(dict.fromkeys(box for box in moves if box is not None))

        def open_them(prisoner: int, room: OpenRoom) -> None:
            for box in boxes:
                if room.open(box) == prisoner:
                    return

        room, opens = OpenRoom(record.deal), record.rules.opens
        for player in range(len(record.deal)):
            turn = room.admit(player, open_them, opens)
            if not turn.succeeded:
                return Attempt(moves, turn, finished=len(turn.opened) >= opens)
            if turn.opened:
                last_played = turn
        return Attempt(moves, last_played, finished=True)


LEFT_OPEN = Channel("opened boxes stay open, so a prisoner whose slip is showing need not play", OpenReferee())


class OpenStory(BoxesStory):
    def _searches(self) -> list[BoxesTurn]:
        return [turn for turn in self.record.turns.values() if turn.opened]

    def judges(self) -> Sequence[int]:
        turn = self.record.turns[0]
        assert isinstance(turn, OpenTurn)
        return turn.openers

    def reason(self) -> str:
        if may_fail(self.rules):
            return super().reason()
        longest = max(len(turn.opened) for turn in self._searches())
        if self.record.won:
            return f"the longest search, {longest:,}, is within {self.rules.opens:,}"
        return f"a search of {longest:,} is longer than {self.rules.opens:,}"

    def overview(self, judged: bool = True) -> str:
        if not judged:
            return super().overview(judged)
        counts = [f"{len(turn.opened):,}" for turn in self._searches()]
        told = f" Boxes opened: {listed(counts)}." if len(counts) <= MOST_SEARCHES_NAMED else ""
        dashes = "" if all(self.record.succeeded) else " Dashed boxes were opened in a search that was too long."
        return f"With boxes left open, {plural(len(counts), 'prisoner')} had to search.{told}{dashes}"

    def question_sentence(self) -> str:
        return f"Prisoner {self.number(0)} finds them all closed, and each prisoner may open {self.rules.opens:,}."

    def own_verdict(self, turn: BoxesTurn) -> Verdict:
        if turn.succeeded:
            return Verdict(VerdictKind.SUCCEEDED, "everyone found their number")
        return Verdict(VerdictKind.FAILED, f"prisoner {self.number(turn.prisoner)} ran out of openings")

    def attempt_sentence(self, attempt: Attempt[BoxesTurn], hidden: bool = False) -> str:
        turn, opens = attempt.turn, self.rules.opens
        own = self.number(turn.prisoner)
        if attempt.finished and turn.succeeded:
            return f"Every slip is showing, and nobody opened more than {plural(opens, 'box')}."
        if attempt.finished:
            where = self.number(self.slips.index(turn.prisoner))
            return f"Prisoner {own} needs more than {plural(opens, 'opening')}. Their slip was in box {where}."
        if turn.opened or not turn.prisoner:
            return super().attempt_sentence(attempt, hidden)
        return (
            f"Found, and the boxes stay open. The next whose slip is not showing is prisoner {own}. "
            f"Find slip {own}, with {plural(opens, 'opening')} left."
        )

    def moves(self, turn: BoxesTurn) -> tuple[int, ...]:
        """The user plays on through the team. The earlier turns' boxes come last, for one who left them closed."""
        searches = sorted(self._searches(), key=lambda search: search.prisoner < turn.prisoner)
        return tuple(box for search in searches for box in search.opened)

    def step_heading(self, turn: BoxesTurn, step: int) -> str:
        who = f"Prisoner {self.number(turn.prisoner)}"
        if not turn.opened:
            return f"{who} need not play"
        return f"{who}: opening {step:,}, too many" if step > self.rules.opens else super().step_heading(turn, step)

    def step_sentence(self, turn: BoxesTurn, step: int) -> str:
        if turn.opened:
            return super().step_sentence(turn, step)
        own, box = self.number(turn.prisoner), self.number(self.slips.index(turn.prisoner))
        return f"Prisoner {own} need not play: slip {own} is showing, in box {box}."

    def on_leaving(self, turn: BoxesTurn) -> str:
        return "The boxes stay open."

    def _after_opening(self, turn: BoxesTurn, step: int) -> str:
        if step <= self.rules.opens:
            return super()._after_opening(turn, step)
        too_many = f"{plural(step - self.rules.opens, 'opening')} too many"
        if step < len(turn.opened):
            return f". That is {too_many}, but they go on."
        return f": their own, but with {too_many}, so they fail."
