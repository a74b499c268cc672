"""Programs as people write them for themselves: how they are read, and what they are told."""

import ast

import pytest

from core.engine.runner import Runner
from core.model.strategy_file import StrategyFile
from core.model.warnings import WarningKind as Kind
from core.puzzles import catalog
from core.user_strategies.written.script import own_simulation

FOLLOW = """\
    at = me
    for _ in range({tries}):
        at = {read}
        if at == me:
            return True
"""


def follower(header, tries="len(row) // 2", read="row[at]"):
    return f"def {header}:\n" + FOLLOW.format(tries=tries, read=read)


def in_class(constructor, method):
    return "class Jail:\n" + "".join(f"    {line}\n" for line in f"{constructor}\n{method}".splitlines())


def boxes(body):
    return f"def strategy(me, row):\n    {body}\n"


def words(file):
    return file.strategy.as_read(file.game).words


FROM_ONE = follower("strategy(me, row)", read="row[at - 1]")
SEARCH = follower("search(me, row)")
TEAM = "def everyone(n, row):\n    return all(search(i, row) for i in range(n))\n"
JAIL = in_class(
    "def __init__(self, n=100, tries=50): self.tries = tries", follower("turn(self, me, row)", "self.tries")
)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (follower("strategy(row, me)"), "row is the boxes, me is the prisoner"),
        (follower("go(me, row, k)", "k"), "k is the number of openings"),
        (follower("go(row, *, me, num_boxes)", "num_boxes // 2"), "num_boxes is the number of prisoners"),
        ("def deal(n): return list(range(n))\ndef longest(row): return row[0]\n" + TEAM + SEARCH, "search(me, row)"),
        (JAIL, "Jail(n, tries).turn(me, row)"),
        (
            in_class("def __init__(self, me): self.me = me", follower("go(self, row)").replace(" me", " self.me")),
            "Jail(me).go(row)",
        ),
        ("COUNT_FROM = 1\n" + FROM_ONE, "counting from 1"),
        ("COUNT_FROM = 1\n" + SEARCH, "as a dict, counting from 1"),
        (follower("go(me, row)", read="row[list(range(1, 11)).index(at)]"), "boxes, counting from 1"),
        (follower("go(me, row)", read="row.get(at)"), "as a dict"),
        (SEARCH + "while True:\n    search(0, [0])\n", "simulation, from line 7, is not run"),
    ],
)
def test_the_loop_however_written_gives_the_built_in_s_tally(own, source, said):
    file = own(source)
    ours, theirs = Runner(file.game, [file.strategy, catalog.default_strategy(file.game.puzzle)], 1).finish(12)
    assert ours.successes.tolist() == theirs.successes.tolist()
    assert file.strategy.doubts(file.game, ours) == ()
    assert said in words(file)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def guess(i, others): return (i - sum(others)) % 3", "counting from 0"),
        ("def guess(others, i, q): return (i - sum(others)) % q or q", "counting from 1"),
        ("def strategy(me, hats, q): return (me - sum(hats[j] for j in (1, 2, 3) if j != me)) % q + 1", "a dict"),
        (
            "def guess(me, hats, q): return (me - sum(hats[:me - 1]) - sum(hats[me:])) % q",
            "prisoners from 1 and colours from 0",
        ),
        ("ALL = (0, 1, 2)\ndef guess(seen, i): return ALL[(i - sum(seen)) % 3]", "the other prisoners' hats"),
    ],
)
def test_the_sum_however_written_always_wins(own, source, said):
    file = own(source, "hats", prisoners=3)
    assert file.run(30).tally.wins == 30
    assert said in words(file)


@pytest.mark.parametrize("alike", ["hats[0] == hats[1]", "len(set(hats)) == 1", "hats.count(hats[0]) == len(hats)"])
def test_hats_that_can_only_mean_the_others_are_passed_so_or_warned_about(own, alike):
    body = f"return 1 - hats[-1] if {alike} else None"
    file = own(f"def choose(me, hats): {body}", "passing", prisoners=3)
    result = file.run(200)
    assert 130 < result.tally.wins < 170 and not result.warnings
    released = own(f"def strategy(me, hats, q): return 1 if {alike} else None", "passing", prisoners=3)
    assert released.kinds(3) == [Kind.OWN_PLACE.value]


def test_a_line_needs_no_prisoner(own):
    file = own("def call(front, said): return (sum(said[:1]) - sum(said[1:]) - sum(front)) % 2", "line", colours=2)
    assert file.run(12).tally.fewest == 9


FIRST_IS_ONE = """\
def strategy(me, heard, ahead, q):
    if me == 1:
        return sum(ahead) % q
    return ({first} - sum(heard[1:]) - sum(ahead)) % q
"""


@pytest.mark.parametrize(
    "source", [FIRST_IS_ONE.format(first="heard[0]"), "COUNT_FROM = 1\n" + FIRST_IS_ONE.format(first="sum(heard[:1])")]
)
def test_a_line_may_count_prisoners_from_one_and_colours_from_zero(own, source):
    file = own(source, "line")
    result = file.run(30)
    assert (result.tally.fewest, result.warnings) == (9, ())
    assert "prisoners from 1 and colours from 0" in words(file)


def test_a_file_s_own_variable_does_not_settle_its_counting(own):
    file = own("COUNT_FROM = 1\n" + boxes("print(me + COUNT_FROM), row[me // 2]"))
    assert file.watch().turn(5).opened == (2,)


PADDED = "def strategy(me, row):\n    n = len(row) - 1\n" + FOLLOW.format(tries="1, n // 2 + 1", read="row[at]")


@pytest.mark.parametrize(
    ("source", "options", "kind", "said"),
    [
        (PADDED, {}, Kind.SPARE_PLACE, "line 2"),
        (FIRST_IS_ONE.format(first="sum(heard[:1])"), {"puzzle": "line"}, Kind.COUNTS_FROM_ONE, "line 2"),
        (FROM_ONE, {}, Kind.COUNTS_FROM_ONE, "line 4"),
        (
            boxes("at = me\n    for _ in range(5):\n        if row[at] != me + 1: at = row[at] - 1"),
            {},
            Kind.MIXED_COUNTING,
            "Line 4",
        ),
        (
            boxes("mine = at = me - 1\n    for _ in range(5):\n        if row[at] != mine: at = row[at]"),
            {},
            Kind.MIXED_COUNTING,
            "Line 2",
        ),
        (
            "def f(a, b): return (sum(b[:1]) - sum(b[1:]) - sum(a)) % 3 if b else sum(a) % 3",
            {"puzzle": "line"},
            Kind.OUT_OF_ORDER,
            "far better",
        ),
        (TEAM + SEARCH, {"function": "everyone"}, Kind.WHOLE_TEAM, "mine.py:search"),
        (JAIL, {"function": "Jail"}, Kind.NOTHING_OPENED, "mine.py:Jail.turn"),
        (boxes("at = me\n    while at != me: at = row[at]"), {}, Kind.NOTHING_OPENED, "line 1"),
        (boxes("mine = row[:]\n    mine[me]"), {}, Kind.COPIES_BOXES, "line 2"),
        ("\nTRIES = 50\n" + follower("strategy(me, row)", "TRIES"), {}, Kind.WRITTEN_IN, "line 1 assumes 50"),
        (
            "W = 'white'\ndef strategy(me, hats, q): return hats.count(W) % 2",
            {"puzzle": "hats"},
            Kind.HATS_AS_TEXT,
            "line 2",
        ),
        (
            "def strategy(me, hats, q): return 1 if 2 in hats else None",
            {"puzzle": "passing"},
            Kind.COUNTS_FROM_ONE,
            "colour 2",
        ),
        ("def strategy(me, ahead, heard, q): return len(heard) % q", {"puzzle": "line"}, Kind.OUT_OF_ORDER, "line 1"),
    ],
)
def test_a_misunderstanding_is_said_in_a_run_and_in_one_trial(own, source, options, kind, said):
    file = own(source, **options)
    (warning,) = file.run(10, threads=2).warnings
    assert warning.kind is kind
    assert said in warning.detail
    assert file.watch(3).warnings == (warning,)
    assert file.run(10, threads=1).warnings == (warning,)


@pytest.mark.parametrize(
    "source",
    [
        boxes("for step in range(row.opens): row[me - step]"),
        boxes("row[-1], row[(me - 1) % len(row)]"),
        boxes("if me in row: return"),
        boxes("middle = (len(row) - 1) // 2\n    for step in range(3): row[middle + step]"),
        boxes("for box in list(range(len(row))): row[box]"),
        "import random\n" + boxes("row[0 if random.randrange(100) < 50 else me]"),
        "def look(row, i): row[i]\n" + boxes("for i in range(3): look(row, i)"),
        "COUNT_FROM = 0\n" + FROM_ONE,
    ],
)
def test_an_honest_poor_strategy_is_not_warned(own, source):
    assert own(source).kinds(3) == []


ADDS_THE_OTHERS = "(me - sum(hat for place, hat in enumerate(hats, 1) if place != me and hat is not None)) % q"


@pytest.mark.parametrize(
    ("puzzle", "lines", "kinds"),
    [
        ("boxes", ["(me, row):", "if me not in row: return", "row[me]"], [Kind.CHECK_OPENS_BOXES]),
        ("boxes", ["(me, row):", "assert me in row", "row[me]"], [Kind.CHECK_OPENS_BOXES]),
        ("boxes", ["(me, row):", "if 1 <= me <= len(row): row[me]"], [Kind.COUNTS_FROM_ONE]),
        ("hats", ["(me, hats, q):", f"return {ADDS_THE_OTHERS}"], [Kind.MIXED_COUNTING]),
        ("hats", ["(me, hats, q):", "me += 1", f"return {ADDS_THE_OTHERS}"], []),
        ("line", ["(me, heard, ahead):", "return (sum(heard) + sum(ahead)) % 2"], [Kind.WRITTEN_IN]),
        ("line", ["(me, heard, ahead):", "return (heard + ahead).count(1) % 2"], [Kind.WRITTEN_IN]),
        ("line", ["(me, a, b):", "return (sum(a[:1]) - sum(a[1:]) - sum(b)) % 3 if a else sum(b) % 3"], []),
        ("hats", ["(me, hats, q):", "hats = [hat for hat in hats if hat is not None]", "return len(hats) + 1 - q"], []),
        ("passing", ["(me, hats, q):", "if me == 2 and hats[0] == hats[1]: return 0"], []),
        ("line", ["(me, heard, ahead):", "if me == 0: return ahead[0]", "return heard[0] if me == 1 else 0"], []),
        ("line", ["(me, heard, ahead):", "if not heard: return ahead[0]", "return heard[0] if me == 1 else 0"], []),
        ("line", ["(me, heard, ahead):", "return (heard[0] if heard else sum(ahead)) % 3"], []),
    ],
)
def test_code_written_for_another_game_is_told_so(own, puzzle, lines, kinds):
    assert own("def strategy" + "\n    ".join(lines), puzzle).kinds(3) == [kind.value for kind in kinds]


def test_a_rare_bug_is_not_hidden_by_another_reading(own):
    file = own("def strategy(me, hats, q): return 1 // (hats[1:] != (0, 0, 0))", "hats", prisoners=4, colours=3, seed=2)
    assert any(file.game.deal(trial)[1:] == (0, 0, 0) for trial in range(1, 33))
    assert "ZeroDivisionError" in str(file.fault())


def test_misleading_names_are_still_bound_by_place(own):
    file = own("def strategy(limit, who, tries=2):\n    for step in range(tries): who[(limit + step) % 10]")
    assert file.watch().turn(4).opened == (4, 5)


def test_a_wrong_reading_that_never_ends_does_not_hold_up_the_right_one(own):
    assert own(boxes("row[me - 1]\n    while me == len(row): pass")).kinds(2) == []


@pytest.mark.parametrize(
    ("source", "said", "line"),
    [
        (SEARCH + follower("again(me, row)"), "could play: search, again. Choose one, as in mine.py:search", None),
        ("n = int(input())\n" + SEARCH, "`input()` cannot be answered here. Move it", 1),
        ("boxes = [0]\ndef find(prisoner): boxes[prisoner]", "reads the global `boxes`", 2),
        ("def play(n):\n    for prisoner in range(n): pass\nwhile True: play(1)", "`play` seems to play the whole", 2),
        ("x = 1\nfor prisoner in range(10**12): pass", "outside any function", 2),
        ("def decide(a, b): return a", "what to pass to `decide` as `b`", 1),
        ("COUNT_FROM = 1\n" + boxes("row[me - 1 + len(row) * (me == 3)]"), "box k is `row[k - 1]`", 3),
        (follower("strategy(me, row, verbose)"), "nothing to pass as `verbose`", 1),
        (boxes("row[99 - me]\n    range(100)"), "line 3 assumes 100", 2),
    ],
)
def test_a_refusal_says_what_to_change(own, source, said, line):
    fault = own(source).fault()
    assert said in str(fault)
    assert fault.line == line


@pytest.mark.parametrize(
    ("names", "number"), [("['red', 'blue']", "NAMES.index(hat)"), ("{'red': 0, 'blue': 1}", "NAMES[hat]")]
)
def test_looking_a_hat_up_by_name_is_told_that_hats_are_numbers(own, names, number):
    file = own(f"NAMES = {names}\ndef guess(seen, i): return sum({number} for hat in seen) % 7", "hats")
    assert "line 1 lists names, but hats are numbers, from 0 to 6" in str(file.fault())


@pytest.mark.parametrize(
    ("top", "turn", "bottom", "skipped"),
    [
        ("N = 10\nK = N // 2", "row[K]", "wins = go(0, [])\nprint(wins)", 2),
        ("best = {}", "best.get(me)", "best[0] = go(0, [])", 0),
        ("base = [0]\nplan = base * 2", "plan[0]", "plan.append(go(0, []))", 0),
        ("K = 1", "row[K]", "go(0, [])\nK = 2", 0),
        ("", "go.start", "go.start = 3", 0),
        ("import notes", "notes.best[me]", "notes.train(go)", 0),
    ],
)
def test_a_simulation_is_left_out_only_if_the_function_cannot_depend_on_it(top, turn, bottom, skipped):
    tree = ast.parse(f"{top}\ndef go(me, row): {turn}\n{bottom}")
    assert len(own_simulation(tree, "go", ["go"])) == skipped


@pytest.mark.parametrize("parts", [("a.py", "", 1), ("me@1.py", "Jail.turn", 0), ("me@1.py", "", None)])
def test_a_name_can_say_what_the_code_counts_from(parts):
    assert StrategyFile.named(str(StrategyFile(*parts))) == parts


def test_the_flag_settles_it_and_is_saved(cellmates, fresh_children, tmp_path):
    (tmp_path / "mine.py").write_text(FROM_ONE)
    command = "prove boxes --prisoners 6 --warden malicious --strategy mine.py --json"
    doubted = cellmates(command).json
    assert (doubted["probability"], len(doubted["warnings"])) == ("2/5", 1)
    ran = cellmates(f"{command} --code-counts-from 1 --save kept.toml")
    assert (ran.json["probability"], ran.json["warnings"]) == ("0", [])
    assert ran.err.startswith(f"Read mine.py@1 as {ran.json['read_as']}.")
    assert "mine.py@1" in cellmates("prove kept.toml").err
