"""What a figure's words give away: questions and keys, moments, seeds and bare figures."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from gui.shell.export_dialog import ExportDialog
from gui.shell.tab_figures import still_figure

SVG = "{http://www.w3.org/2000/svg}"
TELLING = re.compile(r"cycle|loop|won|lost|tick|assume|total|sum|guess|calls|surviv|hamming|click", re.IGNORECASE)

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.window(plots=False)]


@pytest.fixture
def drawn(cellmates, tmp_path):
    """Every piece of text in the picture of a `show` command."""

    def draw(words, *more, name="picture.svg"):
        ran = cellmates(f"show --picture picture.svg {words}", *more)
        assert ran.status == 0, ran.err
        texts = ElementTree.parse(tmp_path / name).iter()
        return [one.text for one in texts if one.tag in (f"{SVG}text", f"{SVG}title", f"{SVG}desc") and one.text]

    return draw


@pytest.mark.parametrize("what", ["boxes", "hats", "line", "passing", "loop-against-random", "spy"])
def test_a_question_tells_nothing_and_its_key_does(drawn, what):
    words = f"{what} --seed 7 --question --key key.svg"
    assert not TELLING.search(" ".join(drawn(words)))
    assert TELLING.search(" ".join(drawn(words, name="key.svg")))


def test_a_question_shows_each_slip_as_the_warden_left_it(drawn):
    numbers = [text for text in drawn("boxes --spy --question --deal", "2 3 4 1") if text.isdigit()]
    assert numbers[:8] == ["2", "1", "3", "2", "4", "3", "1", "4"]  # A slip, and then its box.


def test_a_large_question_still_has_every_slip(drawn):
    counts = Counter(drawn("boxes --prisoners 1000 --question"))
    assert all(counts[str(number)] >= 2 for number in range(1, 1001))


def test_a_question_can_be_what_one_prisoner_sees(drawn):
    texts = drawn("hats --question --follow 2 --deal", "red blue white")
    assert "What prisoner 2 sees" in texts and "?" in texts
    assert "What does prisoner 3 do?" in drawn("boxes --question --follow 3")


def test_a_question_in_the_line_gives_the_calls_that_were_heard_and_no_other(drawn):
    texts = drawn("line --question --follow 2 --colours 9 --deal", "0 5 3")
    assert "Hears" in texts and "8" in texts and "5" not in texts


def test_a_followed_prisoner_gives_the_picture_its_title(drawn):
    texts = drawn("boxes --follow 0 --count-from 0 --view Room --deal", "2 3 4 1")
    assert "Prisoner 0 fails after 2 openings" in texts
    assert "Each box bears its number" in " ".join(texts) and "Lost" not in " ".join(texts)


@pytest.mark.parametrize(
    ("words", "deal", "has_seed"),
    [
        ("boxes", "2 1", False),
        ("boxes --strategy random", "2 1", True),
        ("boxes --strategy random --question", "2 1", False),
        ("boxes --strategy lucky.py", "2 1", True),
        ("line", "red blue", False),
        ("line --mistakes 0.1", "red blue", True),
    ],
)
def test_a_typed_deal_has_a_seed_only_if_chance_was_used(drawn, fresh_children, tmp_path, words, deal, has_seed):
    (tmp_path / "lucky.py").write_text("import random\ndef strategy(prisoner, boxes): random.choice(boxes)")
    assert ("seed 7" in " ".join(drawn(f"{words} --seed 7 --deal", deal))) == has_seed


def test_a_bare_figure_has_no_title_or_caption(drawn, cellmates, tmp_path):
    assert not re.search("Mine|seed|Won|Lost", " ".join(drawn("boxes --prisoners 4 --title Mine --bare")))
    cellmates("simulate hats --trials 10 --title Mine --bare --plot plot.svg")
    plot = (tmp_path / "plot.svg").read_text("utf-8")
    assert "Trials won" in plot and not re.search("Mine|seed|Success rate", plot)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("show boxes --question", "Add --picture"),
        ("show boxes --picture a.png --key b.png", "Add --question"),
        ("show boxes --question --picture a.png --key a.png", "--key would overwrite"),
        ("show boxes --prisoners 1001 --question --picture a.png", "up to 1,000"),
        ("show boxes --follow 3", "Add --picture FILE or --animation"),
        ("show boxes --follow 101 --picture a.png", "1 to 100"),
        ("show hats --view room --picture a.png", "Choose people or clock"),
        ("show passing --view clock --picture a.png", "Choose people or circles"),
        ("show boxes --animation a.mp4", ".gif or .pdf"),
        ("simulate boxes --chart successes --animation a.gif", "has no animation"),
    ],
)
def test_flags_that_do_not_fit_are_refused_before_anything_is_played(cellmates, tmp_path, words, said):
    ran = cellmates(words)
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (2, "", [])
    assert said in ran.err


def test_in_the_window_a_picture_is_of_the_moment_and_a_key_of_the_whole_trial_or_turn(user):
    state = user.tab.state
    user.paste("2 3 4 5 6 7 8 1")
    assert still_figure(state, "key").title.startswith("Lost")
    state.playback.go(2, 1)
    assert still_figure(state, "picture").title == "Prisoner 3: opening 1 of 4"
    assert still_figure(state, "key").title == "Prisoner 3 fails after 4 openings"


def test_a_new_tab_s_picture_has_only_the_hats_that_it_shows(open_window):
    state = open_window(calm=True).go_to("passing").state
    figure = still_figure(state, "picture")
    assert not TELLING.search(f"{figure.title} {figure.caption}")
    assert TELLING.search(still_figure(state, "key").caption)


def test_the_dialog_pauses_a_playback(user):
    user.choose("Step Through or Pause")
    assert user.tab.state.playback.playing
    user.choose("Export")
    assert user.dialog(ExportDialog) and not user.tab.state.playback.playing


def test_with_the_answer_hidden_the_dialog_opens_on_the_picture_and_keeps_the_numbers_back(user):
    user.run(50)
    user.press("Ctrl+B")
    user.choose("Export")
    dialog = user.dialog(ExportDialog)
    assert dialog.subject.currentData() == "picture"
    dialog.subject.setCurrentIndex(dialog.subject.findData("convergence"))
    assert not dialog.data.isEnabled()


def test_the_dialog_keeps_an_example_s_title_off_a_question_and_can_leave_the_words_off(user, tmp_path):
    user.window.documents.open_example("loop-against-random")
    user.settle()
    user.choose("Export")
    dialog = user.dialog(ExportDialog)
    dialog.subject.setCurrentIndex(dialog.subject.findData("question"))
    assert user.tab.state.experiment.title and dialog.figure.title == "100 prisoners, 100 boxes"
    dialog.kind.setCurrentText("SVG")
    user.click(dialog.worded)
    user.click(dialog.save)
    user.pick_file(tmp_path / "question.svg")
    assert "prisoners" not in (tmp_path / "question.svg").read_text("utf-8")
