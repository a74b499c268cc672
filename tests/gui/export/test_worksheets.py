"""Worksheets and their keys, from the command line and from the window."""

import itertools
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from core.experiments.experiment import Experiment
from core.puzzles import catalog
from gui.models.worker import any_running
from gui.shell.worksheet_dialog import WorksheetDialog, WorksheetProgress
from tests.support.user import wait_until

pytestmark = [
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext"),
    pytest.mark.usefixtures("qapp"),
    pytest.mark.window(plots=False),
]
BOTH = "--pdf q.pdf --key k.pdf"
EIGHT = "worksheet boxes --prisoners 8"


def poppler(*words):
    return subprocess.check_output(words, encoding="utf-8")


def text_of(path):
    return " ".join(poppler("pdftotext", "-raw", path, "-").split())


def verdicts_in(path):
    return [word == "Won" for word in re.findall(r"\b(Won|Lost):", text_of(path))]


def wins_in(ran):
    assert ran.status == 0, ran.err
    return [deal["won"] for deal in ran.json["deals"]]


@pytest.mark.parametrize("what", ["boxes --prisoners 8", "hats --prisoners 3 --colours 4", "line", "passing"])
def test_the_key_has_the_verdicts_and_the_questions_have_none(cellmates, what):
    ran = cellmates(f"worksheet {what} --deals 5 --seed 987654 --json {BOTH}")
    assert verdicts_in("k.pdf") == wins_in(ran) and set(wins_in(ran)) == {True, False}
    for deal in ran.json["deals"]:
        shown = cellmates(f"show {what} --seed 987654 --trial {deal['trial']} --json").json
        assert (shown["deal"], shown["won"]) == (deal["deal"], deal["won"])
    questions = text_of("q.pdf")
    assert questions.index("The rules") < questions.index("The plan") and questions.count("Yes No") == 5
    assert not re.search(r"\b(won|lost|cycles?|trial|987654)\b", questions + poppler("pdfinfo", "q.pdf"), re.IGNORECASE)
    assert len(poppler("pdfimages", "-list", "q.pdf").splitlines()) == 2  # Its headings alone.


@pytest.mark.parametrize(("paper", "size"), [("a4", "(A4)"), ("Letter", "(letter)")])
def test_six_deals_of_eight_boxes_take_two_pages_and_show_every_slip(cellmates, paper, size):
    ran = cellmates(f"{EIGHT} --paper {paper} --count-from 0 --json {BOTH} --title", "<b>Week 3</b>")
    for path in ("q.pdf", "k.pdf"):
        assert re.search(r"Pages: +2\n", info := poppler("pdfinfo", path)) and size in info
        assert "<b>Week 3</b>" in text_of(path)
    digits = text_of("q.pdf").replace(" ", "")
    for deal in ran.json["deals"]:
        assert f"{deal['number']}." + "".join(f"{slip}{box}" for box, slip in enumerate(deal["deal"])) in digits


def test_a_drawn_seed_is_reported_and_gives_the_same_sheet(cellmates):
    seed = re.search(r"seed (\d+)", cellmates(f"{EIGHT} --pdf a.pdf").out)[1]
    cellmates(f"{EIGHT} --pdf b.pdf --seed {seed}")
    assert text_of("a.pdf") == text_of("b.pdf")


def test_neither_the_split_nor_the_order_tells(cellmates):
    sheets = [wins_in(cellmates(f"{EIGHT} --seed {seed} --json")) for seed in range(40)]
    assert {sum(wins) for wins in sheets} == {1, 2, 3, 4, 5}
    assert all(10 <= sum(place) <= 30 for place in zip(*sheets, strict=True))
    with_one_seed = {tuple(wins_in(cellmates(f"{EIGHT} --opens {opens} --seed 7 --json"))) for opens in range(3, 8)}
    assert len(with_one_seed) > 2


@pytest.mark.parametrize("what", ["the-limit", "boxes --prisoners 6 --warden malicious"])
def test_neither_a_title_nor_the_warden_hints_at_the_answers(cellmates, what):
    ran = cellmates(f"worksheet {what} --prisoners 6 --deals 1 --pdf q.pdf --json")
    assert "warden" not in text_of("q.pdf") and "Boxes: 6 prisoners" in text_of("q.pdf")
    assert len(wins_in(ran)) == 1


@pytest.mark.parametrize(
    ("words", "wins", "note"),
    [
        ("boxes --prisoners 8 --opens 1", 1, ""),  # One deal in 40,320.
        ("hats", 6, "No loss can happen"),
        ("boxes --prisoners 8 --warden malicious", 0, "No win can happen"),
        ("boxes --opens 3", 0, "No win turned up in 500,000 trials"),
    ],
)
def test_a_rare_outcome_is_found_and_a_missing_one_is_reported(cellmates, words, wins, note):
    ran = cellmates(f"worksheet {words} --seed 1 --json")
    assert sum(wins_in(ran)) == wins
    assert [found[: len(note)] for found in ran.json["notes"]] == ([note] if note else [])


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("passing", 8),
        ("boxes --prisoners 4", 24),
        ("boxes --prisoners 5 --swaps 2", 46),
        ("boxes --prisoners 6 --riffles 1", 58),
        ("boxes --prisoners 4 --riffles 2", 24),
        ("boxes --swaps 0", 1),
    ],
)
def test_a_small_game_gives_every_deal_once_and_no_more(cellmates, words, count):
    deals = cellmates(f"worksheet {words} --seed 1 --deals {count} --json").json["deals"]
    assert len({tuple(deal["deal"]) for deal in deals}) == len(deals) == count
    assert f"has only {count} different" in cellmates(f"worksheet {words} --deals {count + 1} --json").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"boxes --deals 101 {BOTH}", "from 1 to 100"),
        (f"boxes --prisoners 101 {BOTH}", "up to 100 prisoners"),
        (f"hats --colours 101 {BOTH}", "up to 100 colours"),
        (f"boxes --paper a3 {BOTH}", "no paper 'a3'"),
        (f"boxes --strategy relabelled-loop {BOTH}", "uses chance"),
        (f"line --mistakes 0.1 {BOTH}", "by chance"),
        (f"boxes --strategy loop,halves {BOTH}", "only one strategy"),
        ("boxes --key k.pdf --json", "add --pdf"),
        ("boxes --pdf q.pdf --key k.png", "ends in .pdf"),
        ("boxes --pdf q.pdf --key ./q.pdf", "would overwrite"),
        ("boxes --pdf q.pdf --key nowhere/k.pdf", "no folder"),
        ("mine.pdf --pdf q.pdf --key mine.pdf", "would overwrite"),
        (f"hats --strategy bare.py {BOTH}", "docstring"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(cellmates, words, cause):
    Path("mine.pdf").write_text('puzzle = "boxes"')
    Path("bare.py").write_text("def strategy(prisoner, hats, colours):\n    return 0\n")
    ran = cellmates(f"worksheet {words}")
    assert ran.status == 2 and cause in ran.err
    assert [path.name for path in Path().glob("*.pdf")] == ["mine.pdf"]


def test_a_title_too_long_for_the_page_leaves_the_old_sheet(cellmates):
    Path("q.pdf").write_text("old")
    assert "do not fit" in cellmates(f"{EIGHT} {BOTH} --title", "long " * 900).err
    assert Path("q.pdf").read_text() == "old"


def test_a_file_and_a_table_state_their_plans(cellmates):
    Path("zero.py").write_text('def strategy(prisoner, hats, colours):\n    """All say <red>."""\n    return 0\n')
    ran = cellmates("worksheet hats --prisoners 3 --strategy zero.py --pdf q.pdf --json")
    assert wins_in(ran) == [0 in deal["deal"] for deal in ran.json["deals"]]
    assert "All say <red>." in text_of("q.pdf")
    assert cellmates("worksheet hats --table 0:01/1:10 --deals 4 --pdf q.pdf").status == 0
    assert "Prisoner 2: 0 → 1; 1 → 0" in text_of("q.pdf")


def test_a_plan_that_names_a_prisoner_counts_as_the_sheet_does():
    for puzzle, base in itertools.product(catalog.PUZZLES, (0, 1)):
        rules = Experiment(puzzle.key).rules
        for strategy in catalog.STRATEGIES[puzzle]:
            named = re.findall(r"(?:[Pp]risoners?|box) (\d+)", " ".join(strategy.plan(rules, base)))
            assert not named or min(map(int, named)) == base


def open_dialog(user):
    user.choose("Export Worksheet")
    return user.dialog(WorksheetDialog)


def test_the_window_makes_the_same_sheet_and_asks_before_replacing_a_key(user, cellmates, tmp_path):
    user.set(prisoners=8)
    (tmp_path / "w-key.pdf").write_text("old")
    dialog = open_dialog(user)
    user.type(dialog.deals, "4", enter=False)
    user.click(dialog.save)
    user.pick_file(tmp_path / "w.pdf")
    assert (tmp_path / "w-key.pdf").read_text() == "old"
    user.answer("Replace")
    progress = user.dialog(WorksheetProgress)
    wait_until(lambda: "Saved w.pdf and w-key.pdf. 4 deals" in progress.status.text())
    cellmates(f"{EIGHT} --deals 4 --seed 7 {BOTH}")
    assert (text_of(tmp_path / "w.pdf"), text_of(tmp_path / "w-key.pdf")) == (text_of("q.pdf"), text_of("k.pdf"))


def test_cancelling_while_pages_are_drawn_writes_nothing(user, tmp_path):
    dialog = open_dialog(user)
    user.type(dialog.deals, "100", enter=False)
    user.click(dialog.save)
    user.pick_file(tmp_path / "w.pdf")
    progress = user.dialog(WorksheetProgress)
    wait_until(lambda: progress.bar.value() > 0)
    user.click(progress.button)
    wait_until(lambda: not any_running())
    assert not list(tmp_path.glob("*.pdf"))


def test_the_dialog_says_at_once_why_it_cannot(user):
    user.set(prisoners=500)
    dialog = open_dialog(user)
    assert "up to 100 prisoners" in dialog.problem.text() and not dialog.save.isEnabled()
