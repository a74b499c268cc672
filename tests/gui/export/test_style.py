"""A figure's style: what each choice does, what is refused, and that the dialog and the flags agree."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence
from PySide6.QtWidgets import QApplication

from core.experiments.formula import Formula, split_maths
from core.experiments.style import read_range
from core.model.table import Cell
from gui.common.theme import Look
from gui.plots.axes import Axis
from gui.shell.export_dialog import ExportDialog
from tests.support.user import wait_until

RUN = "simulate boxes --seed 7 --trials 1000"


def words_in(path):
    return [text.text for text in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.fixture
def drawn(qapp, cellmates):
    """The words of the SVG that a command draws."""

    def draw(command, *more):
        ran = cellmates(command, *more, "--picture" if command.startswith("show") else "--plot", "figure.svg")
        assert ran.status == 0, ran.err
        return words_in("figure.svg")

    return draw


def test_ranges_and_words_replace_ours(drawn):
    words = drawn(f"{RUN} --x-range 100:1,000 --y-range 30%:0.34 --x-label <b>n</b> --y-label Rate --title Mine")
    assert {"Mine", "<b>n</b>", "Rate", "100", "200", "1,000", "30.0%", "34.0%"} <= set(words)
    assert not {"Success rate", "Trials", "Trials won", "10", "35.0%"} & set(words)


@pytest.mark.parametrize(
    ("command", "flag", "gone"),
    [
        (RUN, "--no-legend", "Follow the loop"),
        (f"{RUN} --chart longest-cycle", "--no-annotations", "the loop wins"),
        ("show boxes --seed 7", "--no-team", "Prisoners"),
        ("show boxes --seed 7", "--no-team", "Ticks mark"),
        ("show boxes --seed 7", "--no-verdict", "too long"),
        ("show boxes --seed 7 --spy", "--no-verdict", "Won"),
        ("show hats --seed 7", "--no-verdict", "guessed right"),
    ],
)
def test_a_part_can_be_left_out(drawn, command, flag, gone):
    assert gone in " ".join(drawn(command))
    assert gone not in " ".join(drawn(command, flag))


def test_the_deal_alone_has_no_turn_to_follow(cellmates):
    ran = cellmates("show boxes --no-verdict --follow 3 --picture deal.svg")
    assert ran.status == 2 and "does not go with --follow" in ran.err


def test_maths_is_typeset_and_a_price_is_not(drawn):
    words = drawn(RUN, "--title", r"Error $1/\sqrt{n}$, for $5 or $10", "--face", "serif")
    assert {"Error", ", for $5 or $10"} <= {one.strip() for one in words}
    assert "sqrt" not in " ".join(words)
    assert ", serif" in Path("figure.svg").read_text()


@pytest.mark.parametrize("text", ["$5 or $10", "US$ 3, CA$ 4", "from $5-$10", "$", "$$"])
def test_prices_are_text(text):
    assert split_maths(text) == [text]


def test_maths_is_found_among_words():
    pieces = split_maths(r"\$2 buys $x^2$ or $5$.")
    assert [one.text if isinstance(one, Formula) else one for one in pieces] == ["$2 buys ", "x^2", " or ", "5", "."]


def test_the_size_is_in_millimetres(drawn, cellmates):
    drawn(f"{RUN} --size 120x70")
    root = ElementTree.parse("figure.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("120mm", "70mm")
    cellmates(f"{RUN} --size 127x50.8 --dpi 100 --plot figure.png")
    assert Image.open("figure.png").size == (500, 200)


@pytest.mark.skipif(not shutil.which("pdftohtml"), reason="needs pdftohtml")
@pytest.mark.parametrize("points", [7, 10.5])
def test_the_type_is_in_points(qapp, cellmates, points):
    cellmates(f"{RUN} --size column --font-size {points} --plot figure.pdf")
    page = ElementTree.fromstring(subprocess.check_output(["pdftohtml", "-xml", "-stdout", "-zoom", "2", "figure.pdf"]))
    font = next(text.get("font") for text in page.iter("text") if text.text == "Trials")
    assert next(int(one.get("size")) for one in page.iter("fontspec") if one.get("id") == font) == 2 * points


@pytest.mark.parametrize("speed", [0.5, 10])
def test_speed_scales_a_gif(qapp, cellmates, speed):
    def durations(*more):
        cellmates("show boxes --prisoners 4 --seed 1 --width 400 --animation a.gif", *more)
        with Image.open("a.gif") as gif:
            return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]

    chosen = durations("--speed", speed)
    assert sum(chosen) == pytest.approx(sum(durations()) / speed, abs=20)
    assert min(chosen) >= 20


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--x-range 5:1", "lower number"),
        ("--x-range 5", "colon"),
        ("--y-range nan:1", "must be a number"),
        ("--x-range 0:100", "logarithmic"),
        ("--x-range 1e13:1e14", "none of the plot"),
        ("--y-range 30:35", "0.3:0.35"),
        ("--y-range -2:-1", "never below 0"),
        ("--chart team --x-label n", "no axes"),
        ("--size colum", "'column'"),
        ("--size 0x80", "from 40"),
        ("--size column --font-size 30", "no room"),
        ("--size 1200x1200 --dpi 1200", "100 million"),
        ("--title $\\hat{p}", "closing $"),
        ("--speed 0", "from 0.1"),
        ("--y-label $\\frc12$", "frac"),
    ],
)
def test_an_impossible_style_is_refused_before_the_run(cellmates, flags, cause):
    ran = cellmates(f"simulate boxes --trials 1e12 --plot a.png {flags}")
    assert (ran.status, ran.out) == (2, "") and cause in ran.err


def test_a_range_is_read_as_people_write_numbers():
    assert [read_range(text) for text in ("1,000:1e6", "0,25 : 35%", "-1:1")] == [(1000, 1e6), (0.25, 0.35), (-1, 1)]


@pytest.mark.parametrize("ends", [(0, 12), (0, 4), (1.9, 3.1), (2.1, 2.9), (3.0001, 3.0002), (-9, -1), (-2.2, -1)])
@pytest.mark.parametrize("length", [200, 900])
def test_a_log_axis_has_labels_at_any_range(qapp, ends, length):
    axis = Axis(is_upright=False)
    axis.log = True
    axis.restyle("", Look())
    axis.set_ends(ends, length)
    labelled = axis.ticks(length).labelled
    assert 2 <= len(set(labelled.values())) == len(labelled) < length / 30
    assert all(ends[0] - 1e-6 <= place <= ends[1] + 1e-6 for place in labelled)


def dialog_on(user, subject):
    user.choose("Export")
    dialog = user.dialog(ExportDialog)
    dialog.subject.setCurrentIndex(dialog.subject.findData(subject))
    return dialog


@pytest.mark.parametrize(
    ("subject", "kind", "typed"),
    [
        ("convergence", "PNG", {"title": "-It's $p_n$", "y_range": "-0.01:0.5", "x_label": "a; b", "dpi": "100"}),
        ("measure", "SVG", {"size": "100x80", "font_size": "7.5", "x_range": "2:7"}),
        ("picture", "SVG", {}),
        ("question", "SVG", {}),
        ("search", "GIF", {"speed": "2", "dpi": "72"}),
    ],
)
def test_the_copied_command_draws_the_same_file(user, cellmates, tmp_path, subject, kind, typed):
    user.set(prisoners=8)
    user.run(300)
    user.tab.state.playback.go(2, 1)
    dialog = dialog_on(user, subject)
    dialog.kind.setCurrentText(kind)
    dialog.fields.face.setCurrentText("Serif")
    dialog.fields.ticked["team"].setChecked(subject != "picture")
    for name, text in typed.items():
        dialog.fields.typed[name].setText(text)
    assert_command_draws_the_same(user, cellmates, tmp_path, dialog)


@pytest.mark.window(calm=True)
def test_a_new_tab_s_picture_is_exported_as_it_is_shown_and_so_is_its_command(user, tab, cellmates, tmp_path):
    dialog = dialog_on(user, "picture")
    words = f"{dialog.figure.title} {dialog.figure.caption}"
    assert not re.search("Won|Lost|survived|Ticks", words) and tab.state.document.watched.title not in words
    assert_command_draws_the_same(user, cellmates, tmp_path, dialog)
    tab.state.playback.end_first_look()
    assert re.search("Won|Lost|survived", dialog_on(user, "picture").figure.title)


@pytest.mark.window(puzzle="hats")
def test_a_table_s_grid_is_in_the_same_order_from_its_command(user, cellmates, tmp_path):
    user.set(prisoners=3)
    user.tab.state.fill("table")
    user.tab.table.editor.say(Cell(0, 4), 1)
    assert_command_draws_the_same(user, cellmates, tmp_path, dialog_on(user, "table"))


def assert_command_draws_the_same(user, cellmates, tmp_path, dialog):
    kind = dialog.kind.currentText()
    user.click(dialog.command)
    line = QApplication.clipboard().text()
    if line.startswith("& "):  # For PowerShell, which doubles a quotation mark.
        line = line.removeprefix("& ").replace("''", r"'\''")
    _, *arguments = shlex.split(line)
    saved = tmp_path / f"saved.{kind.lower()}"
    user.click(dialog.save)
    user.pick_file(saved)
    wait_until(saved.exists)
    assert cellmates("", *arguments).status == 0
    if kind == "SVG":
        assert words_in(arguments[-1]) == words_in(saved)
    else:
        assert Path(arguments[-1]).read_bytes() == saved.read_bytes()


def test_a_title_belongs_to_one_figure_and_a_size_to_all(user):
    dialog = dialog_on(user, "convergence")
    dialog.title.setText("Mine")
    dialog.fields.preset.setCurrentText("Printed column")
    user.click(dialog.copy)
    dialog = dialog_on(user, "picture")
    assert "Mine" not in (dialog.title.text(), dialog.figure.title, user.tab.state.experiment.title)
    assert dialog.figure.style.size == "column"
    dialog.subject.setCurrentIndex(dialog.subject.findData("convergence"))
    assert (dialog.figure.title, dialog.figure.subtitle) == ("Mine", "")
