"""Figures as files: whole, with their words, and alike in every format."""

import csv
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from core.experiments.style import Style
from core.model.errors import Refusal
from gui.common.theme import font
from gui.export import files
from gui.models.figure_keys import subject_of
from gui.shell.export_dialog import ExportDialog
from gui.shell.tab_figures import still_figure, still_figures

SVG = "{http://www.w3.org/2000/svg}"
TITLE = '=1+1 <b>R&D</b> "é"'
RIGHT_TO_LEFT = [
    "חידת האסירים, חלק ב!",
    "لغز السجناء (الجزء الثاني)",
    "100 אסירים (loop): 31.18% הצלחה!",
    "Loop: نجاح 31% من 100 سجين, seed 7",
]
TITLE_AREA = QRect(0, 0, 1500, 105)

other_viewers = pytest.mark.skipif(
    not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")), reason="needs rsvg-convert and pdftoppm"
)


def export(user, subject, path, title=None, preset=None):
    user.choose("Export")
    dialog = user.dialog(ExportDialog)
    dialog.subject.setCurrentIndex(dialog.subject.findData(subject))
    dialog.kind.setCurrentText(path.suffix[1:].upper())
    dialog.fields.preset.setCurrentText(preset or "Page")
    dialog.title.setText(title or "")
    user.click(dialog.data if path.suffix == ".csv" else dialog.save)
    user.pick_file(path)
    return dialog


def draw_with_other_viewers(folder, zoom):
    """Each at `zoom` pixels to one of the figure's. A PPM is not compressed, which would take most of the time."""
    subprocess.run(["rsvg-convert", "-z", str(zoom), "figure.svg", "-o", "svg.png"], cwd=folder, check=True)
    subprocess.run(["pdftoppm", "-r", str(96 * zoom), "-singlefile", "figure.pdf", "pdf"], cwd=folder, check=True)


def grey(path, area=None, size=(100, 80)):
    image = QImage(str(path)).copy(area or QRect())
    image = image.scaled(*size, mode=Qt.TransformationMode.SmoothTransformation)
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return np.frombuffer(image.constBits(), np.uint8).astype(float)


def test_every_figure_is_vectors_with_its_text_as_text(user, tab, tmp_path):
    user.run(500)
    if tab.state.puzzle.extras.deal_measures:
        assert "cycles" not in still_figures(tab.state)  # It would be blank, as it has not been counted.
        user.open_page("cycles")
        user.settle()
        assert "cycles" in still_figures(tab.state)
    for subject in still_figures(tab.state):
        export(user, subject, tmp_path / f"{subject}.svg", TITLE)
        drawing = ElementTree.parse(tmp_path / f"{subject}.svg")
        words = " ".join(text.text for text in drawing.iter(f"{SVG}text"))
        assert not list(drawing.iter(f"{SVG}image"))
        assert TITLE in words and "seed 7" in words
        of_the_deal = ["question", *(measure.key for measure in tab.state.puzzle.extras.deal_measures)]
        assert (tab.state.document.watched.title in words) == (subject not in of_the_deal)
        if subject_of(subject) != "picture":
            chart = tab.state.drawable(subject)
            assert chart.x_label in words and chart.y_label in words and "500 trials" in words


@pytest.mark.window(plots=False)
def test_an_svg_names_fonts_for_machines_that_lack_this_one(user):
    figure = still_figure(user.tab.state, "convergence")
    drawing = ElementTree.fromstring(files.encoded(figure, figure.page, ".svg"))
    (families,) = {text.get("font-family") for text in drawing.iter(f"{SVG}text")}
    assert families.startswith(f"'{font(12).family()}', ")
    assert "Arial" in families and families.endswith(", sans-serif")


@other_viewers
@pytest.mark.window(plots=False)
def test_a_right_to_left_title_reads_the_same_in_svg_and_pdf(user, tmp_path):
    for title in RIGHT_TO_LEFT:
        figure = still_figure(user.tab.state, "convergence", Style(title))
        for ending in (".svg", ".pdf"):
            files.save(figure, figure.page, tmp_path / f"figure{ending}")
        draw_with_other_viewers(tmp_path, zoom=3)
        svg, pdf = (grey(tmp_path / name, TITLE_AREA, (240, 16)) for name in ("svg.png", "pdf.ppm"))
        assert np.corrcoef(svg, pdf)[0, 1] > 0.95, title
        assert ElementTree.parse(tmp_path / "figure.svg").find(f"{SVG}title").text == title


@other_viewers
@pytest.mark.parametrize("subject", ["picture", "convergence", "measure"])
def test_other_viewers_draw_the_svg_and_pdf_like_the_png(user, tmp_path, subject):
    user.run(2000)
    for ending in files.WRITERS:
        export(user, subject, tmp_path / f"figure{ending}")
    draw_with_other_viewers(tmp_path, zoom=2)
    png = grey(tmp_path / "figure.png")
    for other in ("svg.png", "pdf.ppm"):
        assert np.corrcoef(png, grey(tmp_path / other))[0, 1] > 0.93
    assert "seed 7" in subprocess.check_output(["pdftotext", "figure.pdf", "-"], cwd=tmp_path, text=True)


def test_presets_set_the_size_and_figures_stay_light_in_the_dark(user, tmp_path):
    user.choose("Dark")
    sizes = {}
    for number, preset in enumerate(("Page", "Slide, 16:9", "Printed column")):
        export(user, "convergence", tmp_path / f"{number}.png", preset=preset)
        image = QImage(str(tmp_path / f"{number}.png"))
        assert image.width() >= 1600 and grey(tmp_path / f"{number}.png").mean() > 230
        sizes[preset] = image
    assert sizes["Slide, 16:9"].width() / sizes["Slide, 16:9"].height() == pytest.approx(16 / 9, abs=0.01)
    assert sizes["Printed column"].width() / sizes["Printed column"].dotsPerMeterX() == pytest.approx(0.086, abs=1e-3)


def test_the_data_saves_as_tidy_rows(user, tmp_path):
    (result,) = user.run(500)
    export(user, "convergence", tmp_path / "data.csv", TITLE)
    with open(tmp_path / "data.csv", encoding="utf-8-sig", newline="") as file:
        last = list(csv.DictReader(file))[-1]
    assert (last["seed"], last["trials"], last["wins"]) == ("7", "500", str(result.tally.wins))
    assert last["title"].endswith(TITLE) and not last["title"].startswith("=")


def test_figures_copy_to_the_clipboard(user):
    for action in ("Copy Picture", "Copy Convergence Plot"):
        QApplication.clipboard().clear()
        user.choose(action)
        assert QApplication.clipboard().image().width() >= 1600


def test_a_figure_too_large_for_the_clipboard_says_so(user):
    user.tab.state.styles.choose("convergence", Style(size="1200x1200", dpi=1200))
    user.choose("Copy Convergence Plot")
    assert "over the limit of 100 million pixels" in user.notice


def test_both_areas_of_a_histogram_are_named_on_one_line(qapp, cellmates, tmp_path):
    cellmates("simulate passing --chart successes --size column --seed 7 --plot areas.svg")
    texts = ElementTree.parse(tmp_path / "areas.svg").iter(f"{SVG}text")
    lost, won = (text for text in texts if text.text.startswith(("Lost:", "Won:")))
    assert lost.get("y") == won.get("y")


@pytest.mark.window(plots=False)
def test_a_figure_that_cannot_be_written_says_so(user, tmp_path):
    figure = still_figure(user.tab.state, "convergence")
    for ending in files.WRITERS:
        with pytest.raises(Refusal, match="Cannot write"):
            files.save(figure, figure.page, tmp_path / "nowhere" / f"figure{ending}")
        if sys.platform == "linux":
            (tmp_path / f"full{ending}").symlink_to("/dev/full")
            with pytest.raises(Refusal, match="No space left"):
                files.save(figure, figure.page, tmp_path / f"full{ending}")
