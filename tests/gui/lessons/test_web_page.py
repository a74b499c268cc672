import html
import json
import re
from pathlib import Path

import pytest

from core.files import lesson_file
from gui.lessons.web import document
from gui.models.worker import any_running
from gui.shell.slides_dialog import SlidesDialog
from tests.support.browser import CHROMIUM, Browser, until
from tests.support.lesson_files import BOXES, text_of
from tests.support.user import wait_until

pytestmark = pytest.mark.window(plots=False)

SMALL = BOXES + 'deal = "(1 2 3)(4)(5 6)"\ntrials = 200\n'
BET = 'title = "Bet"\nquestion = "Which?"\nanswers = ["Up", "Down"]\nright = "Down"\nreplies = ["Alas.", "Bravo."]\n'
HOSTILE = '</script><img src="x" onerror="alert(1)"> &amp; <!-- {{ ' + "w" * 60


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def write(cellmates, qapp):
    def make(*steps, head=""):
        Path("l.toml").write_text(text_of(*steps, head=head), "utf-8")
        ran = cellmates("lesson l.toml --html l.html")
        assert (ran.status, ran.out, ran.err) == (0, "", "")
        return Path("l.html")

    return make


def reach(browser, number):
    until(lambda: browser.ask("document.querySelector('section.current').id") == f"step-{number}")
    assert browser.ask("location.hash || '#step-1'") == f"#step-{number}"
    assert browser.ask("document.documentElement.scrollWidth") == 390
    assert browser.faults == []


def shows(browser, words):
    until(lambda: words in browser.text, seconds=10)


def test_the_largest_lesson_is_small_enough_to_send(cellmates, qapp):
    assert cellmates("lesson boxes --html boxes.html").status == 0
    assert Path("boxes.html").stat().st_size < 8_000_000


def test_a_built_in_lesson_is_walked_on_a_phone(cellmates, qapp, browser):
    assert cellmates("lesson passing --html passing.html").status == 0
    browser.open("passing.html")
    for number, step in enumerate(lesson_file.built_in("passing").steps, 1):
        reach(browser, number)
        assert step.as_json()["title"] in browser.text
        assert not re.search(r"\b(click|drag)\b", browser.text, re.IGNORECASE)
        browser.press("ArrowRight")
    assert browser.ask("[...document.images].filter(one => !one.alt || !one.naturalWidth).length") == 0


def test_bets_and_searches_answer_to_taps_and_keys(write, browser):
    watch = 'follow = 1\ndo = "watch"'
    browser.open(write(SMALL + BET, watch, 'recall = "Bet"', BET.replace('"Bet"', '"Again"'), 'title = "End"'))
    browser.tap("summary")
    shows(browser, "Your guess is noted")
    assert "Alas" not in browser.text

    browser.press("ArrowRight")
    reach(browser, 2)
    assert "Down" not in browser.text and "slip 2" not in browser.text
    browser.tap(".current .picture img")
    shows(browser, "opens box 1")
    browser.tap(".end")
    shows(browser, "finds slip 1")
    browser.tap(".undo")
    shows(browser, "opens box 2")
    browser.press("Tab")
    browser.press("Enter")
    shows(browser, "finds slip 1")
    browser.tap(".enlarge")
    until(lambda: browser.ask("document.querySelector('.enlarged .current img')?.width > 700"))
    reach(browser, 2)

    browser.tap("#next")
    shows(browser, "You said “Up”. The answer: “Down”. Alas.")
    browser.tap("#next")
    reach(browser, 4)
    browser.tap("#next")
    shows(browser, "Which? The answer: “Down”.")
    browser.ask("history.back()")
    reach(browser, 4)
    browser.press("2")
    shows(browser, "Right. Bravo.")
    browser.open("l.html", "#step-3")
    shows(browser, "You said “Up”")
    reach(browser, 3)


def test_tasks_are_worked_and_a_length_is_picked(write, browser):
    told = '\nprompt = "Click it."\nsuccess = "Done."'
    edit = BOXES + 'deal = "(1 2 3 4)"\ndo = "edit"' + told
    table = 'puzzle = "passing"\nprisoners = 3\nshow = "table"\ndo = "edit"' + told
    ticks = BOXES + 'prisoners = 4\nshow = "table"\ndo = "edit"' + told
    browser.open(write(edit, 'follow = 1\ndo = "follow"' + told, table, ticks, 'show = "lengths"'))
    for number, outcome in enumerate(("Won: the longest cycle, 2", "slip 1", "6 of 8 deals won", "4 of 24 deals"), 1):
        reach(browser, number)
        assert "Worked example" in browser.text and not re.search("Click|Done", browser.text)
        browser.tap(".end")
        shows(browser, "Done.")
        assert outcome in browser.text
        browser.press("ArrowRight")
    reach(browser, 5)
    browser.tap("[data-frame='3']")
    until(lambda: "say 3 are lit" in browser.ask("document.querySelector('#step-5 figure.current img').alt"))


def test_text_stays_text_and_needs_no_script(write, browser):
    quoted = json.dumps(HOSTILE)
    lines = [f"{key} = {quoted}" for key in ("chapter", "title", "text", "question")]
    first = SMALL + "\n".join(lines) + f'\nanswers = [{quoted}, "b"]\nreplies = [{quoted}, "c"]'
    second = "show = \"words\"\ntext = 'שלום $\\frac{1}{2}$ costs $5'\nformula = 'x^2'"
    path = write(first, second, head=f"title = {quoted}\n")
    browser.open(path)
    reach(browser, 1)
    assert browser.text.count(HOSTILE[:45]) >= 6 and browser.ask("document.scripts.length") == 1
    browser.open(path, scripts=False)
    assert HOSTILE[:45] in browser.text and "costs $5" in browser.text and "Next" not in browser.text
    assert browser.ask("[...document.querySelectorAll('#step-2 img')].map(one => one.alt)") == ["1/2", "x^2"]
    assert browser.ask("document.querySelector('#step-2 .words p:last-child').matches(':dir(rtl)')")
    assert browser.ask("document.documentElement.scrollWidth") == 390 and browser.faults == []


def test_hidden_steps_give_nothing_away_even_in_the_text_for_pictures(write):
    steps = [f'show = "{name}"' for name in ("cycles", "convergence", "team", "proof")]

    def telling(first):
        sections = re.sub(r'src="[^"]*"', "", html.unescape(write(first, *steps).read_text("utf-8"))).split("<section")
        return [bool(re.search(r"loop|exact|Won:|38\.3|, won", one, re.IGNORECASE)) for one in sections[1:]]

    assert all(telling(SMALL))
    assert not any(telling(SMALL + "hidden = true"))


def test_a_search_with_no_room_keeps_its_ends_and_says_so(write, monkeypatch):
    monkeypatch.setattr(document, "PLAYBACK_BYTES", 1000)
    page = write(SMALL + 'follow = 1\ndo = "watch"').read_text("utf-8")
    assert page.count("<figure>") == 2 and "skips some moves" in page and "finds slip 1" in page


def test_the_window_writes_the_same_page_as_the_command(user, write, tmp_path):
    steps = SMALL + 'follow = 1\ndo = "watch"', BET
    assert "Export Web Page" not in user.menu_items
    user.window.lessons.open(lesson_file.loads(text_of(*steps)), "mine")
    user.choose("Export Web Page")
    user.pick_file(tmp_path / "w")
    dialog = user.dialog(SlidesDialog)
    wait_until(lambda: dialog.status.text() == "Saved 2 steps as w.html." and not any_running())
    user.click(dialog.button)
    pages = [
        re.sub(r'(src|height)="[^"]*"', "", path.read_text("utf-8")) for path in (tmp_path / "w.html", write(*steps))
    ]
    assert pages[0] == pages[1]
