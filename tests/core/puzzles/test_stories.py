"""The numbers in what each strategy says of itself: a worked example, and then seeded checks of the arithmetic."""

import re
from typing import NamedTuple

import pytest

from core.model.trial import play_trial
from core.puzzles.boxes.rules import after_spy
from core.puzzles.hat_games.story import HINT
from tests.support.games import BUILT_IN, set_up


def played(puzzle, strategy, deal, forced=(), **settings):
    game, strategy = set_up(puzzle, strategy, prisoners=len(deal), **settings)
    return play_trial(game, strategy, deal=deal, forced=frozenset(forced))


def seeded(puzzle, strategy, **settings):
    game, strategy = set_up(puzzle, strategy, **settings)
    return [play_trial(game, strategy, number) for number in range(1, 21)]


def numbers_in(text):
    return [int(number.replace("−", "-").replace(",", "")) for number in re.findall(r"−?\d+(?:,\d{3})*", text)]


# The boxes.

SLIPS = (2, 4, 3, 5, 1, 0)  # As people read them: 3 5 4 6 2 1, whose cycles are (1 3 4 6) and (2 5).

# The verdict, and each step of the second prisoner's turn.
BOXES_EXAMPLES = {
    "loop": [
        "Lost: a cycle of 4 is longer than 3",
        "Prisoner 2 enters, and may open 3 boxes.",
        "Prisoner 2 opens box 2 and finds slip 5, with 1 of 3 openings used.",
        "Prisoner 2 opens box 5 and finds slip 2: their own, with 2 of 3 openings used.",
    ],
    "random": [
        "Lost: 3 of 6 found their number",
        "Prisoner 2 enters, and may open 3 boxes.",
        "Prisoner 2 opens box 1 and finds slip 3, with 1 of 3 openings used.",
        "Prisoner 2 opens box 2 and finds slip 5, with 2 of 3 openings used.",
        "Prisoner 2 opens box 5 and finds slip 2: their own, with 3 of 3 openings used.",
    ],
    "halves": [
        "Lost: 2 of 6 found their number",
        "Prisoner 2 enters, and may open 3 boxes.",
        "Prisoner 2 opens box 1 and finds slip 3, with 1 of 3 openings used.",
        "Prisoner 2 opens box 2 and finds slip 5, with 2 of 3 openings used.",
        "Prisoner 2 opens box 3 and finds slip 4. No openings are left: they fail.",
    ],
    "relabelled-loop": [
        "Lost: a cycle of 6 is longer than 3",
        "Prisoner 2 enters, and may open 3 boxes.",
        "Prisoner 2 opens box 6, secretly labelled 2, and finds slip 1, with 1 of 3 openings used.",
        "Prisoner 2 opens box 1, secretly labelled 1, and finds slip 3, with 2 of 3 openings used.",
        "Prisoner 2 opens box 3, secretly labelled 3, and finds slip 4. No openings are left: they fail.",
    ],
    "timing": [
        "Lost: 2 of 6 found their number",
        "Prisoner 2 enters, and may open 3 boxes. "
        "The last visit took 9 s at the front, so they believe that the low numbers are at the back.",
        "Prisoner 2 opens box 6 and finds slip 1, with 1 of 3 openings used.",
        "Prisoner 2 opens box 5 and finds slip 2: their own, with 2 of 3 openings used. "
        "Prisoner 3 learns: 1 s at the back (slips counted from 0).",
    ],
    "relay": [
        "Lost: 5 of 6 found their number",
        "Prisoner 2 enters, and may open 3 boxes. They were told “back half”.",
        "Prisoner 2 opens box 4 and finds slip 6, with 1 of 3 openings used.",
        "Prisoner 2 opens box 5 and finds slip 2: their own, with 2 of 3 openings used.",
        "Prisoner 2 opens box 6 and finds slip 1, with 3 of 3 openings used. Prisoner 3 learns: “front half”.",
    ],
    "open-lowest": ["Lost: a search of 6 is longer than 3", "Prisoner 2 need not play: slip 2 is showing, in box 5."],
    "open-loop": [
        "Lost: a search of 4 is longer than 3",
        "Prisoner 2 enters, and may open 3 boxes.",
        "Prisoner 2 opens box 2 and finds slip 5, with 1 of 3 openings used.",
        "Prisoner 2 opens box 5 and finds slip 2: their own, with 2 of 3 openings used. The boxes stay open.",
    ],
}
BOXES_STRATEGIES = [strategy for puzzle, strategy in BUILT_IN if puzzle == "boxes"]


def steps(trial, prisoner, base=1):
    turn = trial.turn(prisoner)
    return [trial.story(base).step_sentence(turn, step) for step in range(len(turn.opened) + 1)]


@pytest.mark.parametrize("strategy", BOXES_STRATEGIES)
def test_a_worked_example_of_the_boxes(strategy):
    trial = played("boxes", strategy, SLIPS)
    assert [str(trial.story(1).verdict()), *steps(trial, 1)] == BOXES_EXAMPLES[strategy]


def test_the_cycles_are_listed_with_their_lengths():
    story = played("boxes", "loop", SLIPS).story(1)
    assert story.overview().startswith("2 cycles, of length 4 and 2. ")
    assert story.lines() == [
        "Slips, box by box: 3 5 4 6 2 1",
        "Cycle type: 4 + 2. Cycles: 2. Fixed points: 0. Parity: even. Order: 4.",
        "Cycles:",
        "  4: (1 3 4 6)  too long",
        "  2: (2 5)",
        "2 of 6 found their number.",
    ]


def test_a_cycle_as_long_as_the_openings_is_not_too_long():
    story = played("boxes", "loop", SLIPS, opens=4).story(1)
    assert str(story.verdict()) == "Won: the longest cycle, 4, is within 4"
    assert story.counting_from(0).lines()[3] == "  4: (0 2 3 5)"


def test_a_box_tells_where_its_prisoner_ends_up():
    story = played("boxes", "loop", SLIPS).story(1)
    assert story.box_sentence([2, 3, 5, 0]) == (
        "Box 3 holds slip 4, on a cycle of 4. Prisoner 3 starts here and runs out at box 6, 1 short."
    )
    assert story.box_sentence([4, 1]) == (
        "Box 5 holds slip 2, on a cycle of 2. Prisoner 5 starts here and finds their number in box 2."
    )


def test_the_spy_cuts_a_cycle_in_two():
    story = played("boxes", "loop", (1, 2, 3, 4, 0, 5), spy=True).story(1)
    assert str(story.verdict()) == "Won: the spy cut a cycle of 5 into 3 and 2"
    assert story.overview() == ("The spy swapped the slips in boxes 1 and 3, leaving 3 cycles, of length 3, 2 and 1.")


def test_the_users_search_is_counted_down_and_compared_with_the_loop():
    trial = played("boxes", "loop", SLIPS)
    told = [trial.story(1).attempt_sentence(trial.attempt(1, moves)) for moves in [(), (3,), (3, 0, 4)]]
    assert told == [
        "You are prisoner 2. Click boxes to find slip 2, with 3 openings left.",
        "Box 4 holds slip 6. You want slip 2, and have 2 openings left.",
        "You found slip 2 in 3 openings. Your cycle has 2 boxes, so following the loop finds it in 2.",
    ]


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize(("strategy", "spy"), [*((one, False) for one in BOXES_STRATEGIES), ("loop", True)])
def test_each_step_names_the_box_that_was_opened_and_its_slip(strategy, spy, base):
    for trial in seeded("boxes", strategy, prisoners=10, spy=spy):
        slips = after_spy(trial.rules, trial.deal)
        for prisoner, turn in trial.record.turns.items():
            _, *openings = steps(trial, prisoner, base)
            told = [re.match(r"Prisoner (\d+) opens box (\d+).* finds slip (\d+)", step).groups() for step in openings]
            done = [(prisoner, box, slips[box]) for box in turn.opened]
            assert told == [tuple(str(number + base) for number in step) for step in done]
            has_seen_it = slips.index(prisoner) in turn.opened  # With boxes left open, that is not what decides.
            assert any("their own" in step for step in openings) == has_seen_it
            assert ("they fail" in steps(trial, prisoner, base)[-1]) != turn.succeeded


def test_each_secret_label_is_the_slip_found_just_before():
    for trial in seeded("boxes", "relabelled-loop", prisoners=10):
        for prisoner, turn in trial.record.turns.items():
            labels = re.findall(r"secretly labelled (\d+)", " ".join(steps(trial, prisoner, base=0)))
            assert list(map(int, labels)) == [prisoner, *(trial.deal[box] for box in turn.opened[:-1])]


def test_a_visit_lasts_as_long_as_its_slips_add_up_to_and_the_belief_picks_the_end():
    for trial in seeded("boxes", "timing", prisoners=10, warden="lazy"):
        for prisoner in range(9):
            opened = trial.turn(prisoner).opened
            visit = f"{sum(trial.deal[box] for box in opened)} s at the {'front' if opened[0] == 0 else 'back'}"
            enters = steps(trial, prisoner + 1, base=0)[0]
            assert steps(trial, prisoner, base=0)[-1].endswith(f"Prisoner {prisoner + 1} learns: {visit}.")
            assert f"The last visit took {visit}," in enters

            is_low = prisoner + 1 < 5
            starts_in_front = trial.turn(prisoner + 1).opened[0] == 0
            assert enters.endswith("low numbers are at the front.") == (starts_in_front == is_low)


def test_the_half_that_is_relayed_holds_the_next_prisoners_slip():
    for trial in seeded("boxes", "relay", prisoners=10):
        for prisoner in range(1, 10):
            half = "“front half”" if trial.deal.index(prisoner) < 5 else "“back half”"
            assert steps(trial, prisoner - 1)[-1].endswith(f"learns: {half}.")
            assert steps(trial, prisoner)[0].endswith(f"They were told {half}.")


# Hats, in a circle and in a line.


class Example(NamedTuple):
    deal: tuple[int, ...]
    prisoner: int
    sentence: str
    rows: dict[str, str]
    verdict: str


CIRCLE, LINE = (1, 3, 2, 3), (1, 2, 2, 1, 2)
HAT_EXAMPLES = {
    ("hats", "sum"): [
        Example(
            CIRCLE,
            1,
            "Prisoner 2 counts the hats seen round the 4-hour clock to 2, needs 3 more to reach their own hour, 1, "
            "and so guesses green (3): right.",
            {
                "Sees": "1+2+3 = 6 → hour 2",
                "Assumes": "a total at hour 1",
                "Gap": "3, from hour 2 to 1",
                "Guesses": "green (3)",
                "True total": "hour 1, so green (3) is right",
            },
            "Won: prisoner 2 guessed right",
        )
    ],
    ("hats", "random"): [
        Example(
            CIRCLE,
            1,
            "Prisoner 2 picks a colour at random and guesses red (0): wrong, it is green (3).",
            {"Sees hats": "1 2 3", "Guesses": "red (0)"},
            "Won: prisoner 1 guessed right",
        )
    ],
    ("hats", "table"): [
        Example(
            (2, 0, 1),
            2,
            "Prisoner 3 sees red (0) and blue (2), finds that row in the table and guesses red (0): "
            "wrong, it is white (1).",
            {"Sees": "red (0) and blue (2)", "Guesses": "red (0)"},
            "Won: prisoner 1 guessed right",
        )
    ],
    ("hats", "hand-in"): [
        Example(
            CIRCLE,
            0,
            "Prisoner 1 sees that prisoner 3 hands in early, and so guesses white (1): right.",
            {"First in": "prisoner 3", "Guesses": "white (1)"},
            "Won: prisoner 1 guessed right",
        ),
        Example(
            CIRCLE,
            2,
            "Prisoner 3 sees white (1) on prisoner 1, so hands in first, and guesses red (0): wrong, it is blue (2).",
            {"Sees": "white (1) on prisoner 1", "So": "hands in first", "Guesses": "red (0)"},
            "Won: prisoner 1 guessed right",
        ),
        Example(
            (3, 0, 2, 1),
            1,
            "Prisoner 2 sees green (3) on prisoner 1, so waits, and guesses red (0): right.",
            {"Sees": "green (3) on prisoner 1", "So": "waits", "Guesses": "red (0)"},
            "Won: 2 prisoners guessed right",
        ),
    ],
    ("hats", "announce"): [
        Example(
            CIRCLE,
            0,
            "Prisoner 1 counts the hats seen round the 4-hour clock to 0, and so aloud guesses red (0): "
            "wrong, it is white (1).",
            {"Sees": "3+2+3 = 8 → hour 0", "Guesses": "red (0)"},
            "Won: prisoner 4 guessed right",
        ),
        Example(
            CIRCLE,
            3,
            "Prisoner 4 counts the hats between round the 4-hour clock to 1, "
            "needs 3 more to reach prisoner 1’s guess, 0, and so guesses green (3): right.",
            {
                "Hears": "0 from prisoner 1",
                "Between": "3+2 = 5 → hour 1",
                "Gap": "3, from hour 1 to 0",
                "Guesses": "green (3)",
            },
            "Won: prisoner 4 guessed right",
        ),
    ],
    ("hats", "same-total"): [
        Example(
            CIRCLE,
            3,
            "Prisoner 4 counts the hats seen round the 4-hour clock to 2, needs 2 more to reach the agreed hour, 0, "
            "and so guesses blue (2): wrong, it is green (3).",
            {
                "Sees": "1+3+2 = 6 → hour 2",
                "Assumes": "a total at hour 0",
                "Gap": "2, from hour 2 to 0",
                "Guesses": "blue (2)",
                "True total": "hour 1, so blue (2) is wrong",
            },
            "Lost: nobody guessed right",
        ),
    ],
    ("hats", "say-the-sum"): [
        Example(
            CIRCLE,
            3,
            "Prisoner 4 counts the hats seen round the 4-hour clock to 2, and so guesses blue (2): "
            "wrong, it is green (3).",
            {"Sees": "1+3+2 = 6 → hour 2", "Guesses": "blue (2)"},
            "Lost: nobody guessed right",
        )
    ],
    ("line", "sum"): [
        Example(
            LINE,
            0,
            "Prisoner 1 counts the hats ahead round the 3-hour clock to 1, and so calls white (1) and survives.",
            {"Hears": "nothing yet", "Sees": "2+2+1+2 = 7", "Clock": "7 → hour 1", "Calls": "white (1)"},
            "All 5 survived: all 4 whom the plan protects, and 1 by luck",
        ),
        Example(
            LINE,
            3,
            "Prisoner 4 counts the calls heard since the first and the hats ahead round the 3-hour clock to 0, "
            "needs 1 more to reach the first call, 1, and so calls white (1) and survives.",
            {
                "Hears": "1 first, then 2+2 = 4",
                "Sees": "2",
                "Clock": "4+2 = 6 → hour 0, which is 1 short of hour 1",
                "Calls": "white (1)",
            },
            "All 5 survived: all 4 whom the plan protects, and 1 by luck",
        ),
    ],
    ("line", "pairs"): [
        Example(
            LINE,
            2,
            "Prisoner 3 names the hat ahead: calls white (1) and dies: the hat is blue (2).",
            {"Hears": "2 2", "Sees hats": "1 2", "Calls": "white (1)"},
            "2 of 5 survived: both whom the plan protects",
        ),
        Example(
            LINE,
            3,
            "Prisoner 4 repeats the last call: calls white (1) and survives.",
            {"Hears": "2 2 1", "Sees hats": "2", "Calls": "white (1)"},
            "2 of 5 survived: both whom the plan protects",
        ),
        Example(
            LINE,
            4,
            "Prisoner 5 is left over and calls red (0) and dies: the hat is blue (2).",
            {"Hears": "2 2 1 1", "Sees hats": "none", "Calls": "red (0)"},
            "2 of 5 survived: both whom the plan protects",
        ),
    ],
    ("line", "random"): [
        Example(
            LINE,
            2,
            "Prisoner 3 picks at random and calls blue (2) and survives.",
            {"Hears": "1 0", "Sees hats": "1 2", "Calls": "blue (2)"},
            "3 of 5 survived: the plan protects nobody",
        )
    ],
}


def rows_of(working):
    return {row.name: row.text for row in working.rows}


def workings(trial):
    """Each turn, with its rows and its sentence."""
    for turn in trial.record.turns.values():
        working = trial.story(1).working(turn, hidden=False)
        yield turn, rows_of(working), working.sentence


def read_sum(text, hats):
    """A written sum, having checked its terms and its total."""
    terms, _, total = text.rpartition(" = ")
    assert numbers_in(terms) == (list(hats) if 2 <= len(hats) <= 10 else [])
    assert numbers_in(total) == [sum(hats)]
    return sum(hats)


def read_hour(text, hats, colours):
    """The hour that a written sum lands on, having checked its arithmetic."""
    written, hour = text.split(" → hour ")
    assert int(hour) == read_sum(written, hats) % colours
    return int(hour)


def read_gap(text, colours):
    """Its size, and the hours at its ends, having checked its arithmetic."""
    size, start, end = numbers_in(text)
    assert (start + size) % colours == end
    return size, start, end


def all_but(deal, prisoner):
    return deal[:prisoner] + deal[prisoner + 1 :]


@pytest.mark.parametrize(("puzzle", "strategy"), [(key, one) for key, one in BUILT_IN if key in ("hats", "line")])
def test_a_worked_example_of_hats(puzzle, strategy):
    for example in HAT_EXAMPLES[puzzle, strategy]:
        trial = played(puzzle, strategy, example.deal)
        working = trial.story(1).working(trial.turn(example.prisoner), hidden=False)
        assert working.title == f"Through the eyes of prisoner {example.prisoner + 1}"
        assert working.sentence == example.sentence
        assert rows_of(working) == example.rows
        assert str(trial.story(1).verdict()) == example.verdict


def test_the_true_total_says_who_is_right():
    overview = played("hats", "sum", CIRCLE).story(1).overview()
    assert overview.title == "The total lands on hour 1"
    assert rows_of(overview) == {"All hats": "1+3+2+3 = 9", "Assumed by": "prisoner 2"}
    assert overview.sentence == f"Round a clock with an hour for each colour, the hats’ total of 9 lands on 1. {HINT}"


def test_a_mistake_is_told_with_what_was_meant_and_costs_the_next_life_too():
    trial = played("line", "sum", LINE, forced=[2])
    story = trial.story(1)
    working = story.working(trial.turn(2), hidden=False)
    assert working.sentence.endswith("so means blue (2) but calls red (0) and dies: the hat is blue (2).")
    assert rows_of(working)["Calls"] == "red (0) by mistake, meaning blue (2)"
    assert str(story.verdict()) == "3 of 5 survived: the plan protects 4, but lost prisoners 3 and 4"
    assert rows_of(story.overview()) == {
        "The first sees": "2+2+1+2 = 7 → hour 1 on the clock",
        "Survivors": "3 of 5",
        "Mistakes by": "prisoner 3",
    }


def test_the_users_guess_is_compared_with_their_hat_and_with_the_strategy():
    trial = played("hats", "sum", CIRCLE)
    told = [trial.story(1).attempt_sentence(trial.attempt(2, moves)) for moves in [(), (0,), (2,)]]
    assert told == [
        "You are prisoner 3. What colour is your hat?",
        "You said red (0), but your hat is blue (2). The strategy says green (3).",
        "You said blue (2), and you are right. The strategy says green (3).",
    ]


@pytest.mark.parametrize(("puzzle", "deal"), [("hats", CIRCLE), ("line", LINE)])
def test_with_the_answer_hidden_a_sentence_stops_at_the_call(puzzle, deal):
    trial = played(puzzle, "sum", deal)
    for turn in trial.record.turns.values():
        working = trial.story(1).working(turn, hidden=True)
        assert working.sentence.endswith(f" ({turn.call}).")
        assert working.rows[-1].name in ("Guesses", "Calls")


SIZES = pytest.mark.parametrize(("prisoners", "colours"), [(2, 2), (7, 7), (9, 4), (5, 8), (14, 900)])


@SIZES
def test_the_assumed_total_less_the_sum_seen_is_the_guess(prisoners, colours):
    for trial in seeded("hats", "sum", prisoners=prisoners, colours=colours):
        for turn, rows, sentence in workings(trial):
            seen = read_hour(rows["Sees"], all_but(trial.deal, turn.prisoner), colours)
            (assumed,) = numbers_in(rows["Assumes"])
            assert read_gap(rows["Gap"], colours) == (turn.call, seen, assumed)
            assert numbers_in(rows["Guesses"]) == [turn.call]
            assert f"clock to {seen}, needs {turn.call} more to reach their own hour, {assumed}, and so" in sentence
            assert (numbers_in(rows["True total"]) == [assumed, turn.call]) == turn.succeeded


@SIZES
@pytest.mark.parametrize("strategy", ["say-the-sum", "announce"])
def test_the_sum_seen_is_the_guess_but_for_the_last_to_hear_it(strategy, prisoners, colours):
    for trial in seeded("hats", strategy, prisoners=prisoners, colours=colours):
        for turn, rows, sentence in workings(trial):
            if strategy == "announce" and turn.prisoner == prisoners - 1:
                heard = trial.turn(0).call
                between = read_hour(rows["Between"], trial.deal[1:-1], colours)
                assert numbers_in(rows["Hears"]) == [heard, 1]
                assert read_gap(rows["Gap"], colours) == (turn.call, between, heard)
            else:
                assert read_hour(rows["Sees"], all_but(trial.deal, turn.prisoner), colours) == turn.call
                assert f"clock to {turn.call}," in sentence


def test_the_row_of_the_table_that_is_named_holds_the_guess():
    for trial in seeded("hats", "table", prisoners=3):
        for turn, rows, _ in workings(trial):
            pair = numbers_in(rows["Sees"])
            assert pair == sorted(all_but(trial.deal, turn.prisoner))
            assert trial.story(1).table()[tuple(pair)][turn.prisoner] == turn.call


@SIZES
def test_the_first_call_less_all_that_is_known_is_the_call_that_was_meant(prisoners, colours):
    colours = max(3, colours)  # Two are told as odd or even.
    for trial in seeded("line", "sum", prisoners=prisoners, colours=colours, mistakes=0.2):
        calls = [turn.call for turn in trial.record.turns.values()]
        for turn, rows, sentence in workings(trial):
            seen = read_sum(rows["Sees"], trial.deal[turn.prisoner + 1 :])
            assert numbers_in(rows["Calls"]) == list(dict.fromkeys([turn.call, turn.meant]))
            if turn.prisoner == 0:
                assert read_hour(rows["Clock"], [seen], colours) == turn.meant
                continue
            first, _, later = rows["Hears"].partition(", then ")
            since = read_sum(later or "0", calls[1 : turn.prisoner])
            assert first == f"{calls[0]} first"
            known, short = rows["Clock"].split(", which is ")
            hour = read_hour(known, [since, seen], colours)
            assert short == f"{turn.meant} short of hour {calls[0]}"
            assert (hour + turn.meant) % colours == calls[0]
            assert f"clock to {hour}, needs {turn.meant} more to reach the first call, {calls[0]}," in sentence


def test_two_colours_in_the_line_are_told_as_odd_or_even():
    for trial in seeded("line", "sum", prisoners=6, colours=2, mistakes=0.2):
        calls = [turn.call for turn in trial.record.turns.values()]
        for prisoner in range(1, 6):
            turn = trial.turn(prisoner)
            rows = {row.name: row.text for row in trial.story(1).working(turn, hidden=False).rows}
            known = sum(calls[1:prisoner]) + sum(trial.deal[prisoner + 1 :])
            assert rows["In all"].startswith(f"{known} white: {'odd' if known % 2 else 'even'}")
            assert ("unlike" in rows["In all"]) == (turn.meant == 1)
