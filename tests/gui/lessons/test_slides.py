import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from core.experiments.formula import pieces_of
from core.files import lesson_file
from core.puzzles import catalog
from gui.models.worker import any_running
from gui.shell.slides_dialog import SlidesDialog
from tests.support.lesson_files import BOXES, text_of
from tests.support.user import wait_until

pytestmark = [
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext"),
    pytest.mark.window(plots=False),
]
SMALL = BOXES + 'deal = "(1 2 3)(4)(5 6)"\ntrials = 200\n'


def poppler(*words):
    return subprocess.check_output(words, encoding="utf-8")


def pages_of(path, *options):
    return [" ".join(page.split()) for page in poppler("pdftotext", "-raw", *options, path, "-").split("\f")[:-1]]


def squeezed(text):
    """A line may end at a hyphen as well as at a space."""
    return re.sub(r"[\s-]", "", text)


@pytest.fixture
def slides(cellmates, qapp):
    def make(*steps):
        Path("l.toml").write_text(text_of(*steps), "utf-8")
        ran = cellmates("lesson l.toml --pdf s.pdf")
        assert (ran.status, ran.out, ran.err) == (0, "", "")
        return pages_of("s.pdf")

    return make


@pytest.mark.parametrize("key", catalog.LESSONS)
def test_a_built_in_lesson_has_a_page_of_text_and_vectors_for_each_step(cellmates, qapp, key):
    assert cellmates(f"lesson {key} --pdf s.pdf").status == 0
    steps = [step.finished for step in lesson_file.built_in(key).steps]
    for number, (step, page) in enumerate(zip(steps, pages_of("s.pdf"), strict=True), 1):
        bet = [step.bet.question, *step.bet.answers] if step.bet else []
        for words in (step.chapter, step.title, *step.text.split("\n"), *bet, f"{number} / {len(steps)}"):
            for piece in pieces_of(words):  # Its maths is drawn, and not written.
                assert not isinstance(piece, str) or squeezed(piece) in squeezed(page)
        assert not step.task.prompt or squeezed(step.task.prompt) not in squeezed(page)
    assert "960 x 540 pts" in poppler("pdfinfo", "s.pdf")
    assert len(poppler("pdfimages", "-list", "s.pdf").splitlines()) == 2  # Its headings alone.


def test_a_turn_to_play_is_at_its_start_and_one_to_watch_at_its_end(slides):
    whole, to_play, watched = slides(SMALL, 'follow = 1\ndo = "play"', 'moment = "start"\ndo = "watch"')
    assert "Won: the longest cycle, 3" in whole
    assert "Won" not in to_play and "finds" not in to_play and "Click" not in to_play
    assert "finds slip 1" in watched


def test_a_plot_has_the_figures_of_a_real_run(slides, cellmates):
    (page,) = slides(SMALL + 'show = "convergence"')
    wins = cellmates("simulate boxes --prisoners 6 --trials 200 --seed 1 --json").json["results"][0]["wins"]
    assert float(re.search(r"([\d.]+)% went free in 200 trials", page)[1]) == wins / 2


def test_hidden_steps_name_no_strategy_and_give_no_exact_value(slides):
    names = ("cycles", "convergence", "successes", "measure", "together", "team", "proof")
    steps = [*(f'show = "{name}"' for name in names), 'vary = "opens=2:3"']
    secrets = re.compile(r"loop|exact|Won:|38\.3", re.IGNORECASE)
    assert all(map(secrets.search, slides(SMALL, *steps)))
    assert [page for page in slides(SMALL + "hidden = true", *steps) if secrets.search(page)] == []


def test_the_longest_words_stay_whole_and_within_the_panel(slides):
    def words(length, last):
        return json.dumps(("<b>wide</b> 100%\n\n" * length)[: length - 10] + f" {last}")

    answers = ", ".join(words(200, "END") for _ in range(6))
    lines = [f"{key} = {words(200, 'END')}" for key in ("chapter", "title")]
    lines += [f"{key} = {words(2000, 'END')}" for key in ("text", "question")]
    slides(SMALL + "\n".join(lines) + f"\nanswers = [{answers}]")
    (panel,) = pages_of("s.pdf", "-x", "0", "-y", "0", "-W", "322", "-H", "500")
    assert panel.count("END") == 10 and "<b>wide</b>" in panel


def begin_export(user, text, path):
    user.window.lessons.open(lesson_file.loads(text), "mine")
    user.press("Ctrl+Shift+E")
    user.pick_file(path)
    return user.dialog(SlidesDialog)


def test_the_window_exports_the_lesson_that_is_being_read(user, tmp_path):
    assert "Export Slides" not in user.menu_items
    text = text_of(SMALL + 'title = "One"', 'title = "Two"\nshow = "convergence"')
    dialog = begin_export(user, text, tmp_path / "s")
    assert "Export Slides" in user.menu_items
    wait_until(lambda: dialog.status.text() == "Saved 2 slides as s.pdf.")
    first, second = pages_of(tmp_path / "s.pdf")
    assert "One" in first and "in 200 trials" in second
    user.click(dialog.button)


def test_cancelling_stops_the_run_and_writes_nothing(user, tmp_path):
    dialog = begin_export(user, text_of(SMALL, 'show = "convergence"\ntrials = 1e12'), tmp_path / "s.pdf")
    wait_until(lambda: (dialog.status.text(), dialog.bar.value()) == ("Playing step 2 of 2…", 50))
    user.click(dialog.button)
    wait_until(lambda: not any_running())
    assert not (tmp_path / "s.pdf").exists()


def test_words_alone_cross_the_page_and_their_maths_is_drawn_with_no_image(slides):
    words = "show = 'words'\ntext = 'Pay $5 for $\\frac{1}{n}$ of <b>it</b>, and then go on to the far side.'"
    slides(words)
    assert "Pay $5 for of <b>it</b>, and then go on to the far side." in pages_of("s.pdf")[0]
    ends = re.findall(r'xMax="([\d.]+)"', poppler("pdftotext", "-bbox", "s.pdf", "-"))
    assert max(map(float, ends)) > 600  # Of 960 points.
    assert len(poppler("pdfimages", "-list", "s.pdf").splitlines()) == 2  # Only its heading.
