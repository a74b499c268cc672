"""The grid of cycle lengths as a lesson's step: its keys, picking a length, and its figure."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtTest import QTest

from core.experiments.charts.lengths import LengthsChart
from core.experiments.shown import Counting
from core.files import lesson_file
from core.model.errors import Refusal
from gui.common.theme import Look
from gui.diagrams.lengths import LengthsDiagram
from gui.shell.export_dialog import ExportDialog
from tests.support.reader import Reader

FIRST = 'puzzle = "boxes"\nprisoners = 4\nshow = "lengths"\n'


def lesson_of(*steps):
    return lesson_file.loads("".join(f'[[step]]\ntext = "Count."\n{step}\n' for step in steps))


def test_the_keys_are_inherited_and_written_back():
    lesson = lesson_of(
        FIRST, 'lit = 4\ncount = "rows"', 'count = "columns"', "prisoners = 3", "lit = 2", 'lit = "none"'
    )
    countings = [(0, "nothing"), (4, "rows"), (4, "columns"), (0, "columns"), (2, "columns"), (0, "columns")]
    assert [step.shown.counting for step in lesson.steps] == countings
    backwards = replace(lesson, steps=lesson.steps[::-1])
    assert lesson_file.loads(lesson_file.dumps(backwards)).steps == backwards.steps


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("lit = 5", "lit"),
        ('count = "all"', "rows"),
        ("prisoners = 8", "2 to 5"),
        ('puzzle = "hats"\nshow = "lengths"', "nothing called"),
    ],
)
def test_a_grid_that_cannot_be_shown_is_refused(keys, cause):
    with pytest.raises(Refusal, match=cause):
        lesson_of(FIRST, keys)


@pytest.mark.window(puzzle="boxes", plots=False)
def test_the_reader_points_at_a_deal_picks_a_length_and_exports(user):
    user.window.lessons.open(lesson_of(FIRST + 'lit = 3\ncount = "columns"', "lit = 1"), "grid")
    reader = Reader(user)
    view = reader.pane.view
    assert "8 deals of 24 is 1 in 3" in view.accessibleDescription()

    deal = view.diagram.chart.deals.index((0, 1, 3, 2))
    last_cell = view.diagram.outlines(deal)[0].bottomLeft() + QPointF(5, -5)
    user.move(view, last_cell)
    assert view.diagram.readout(view.diagram.example, 1) == ["The boxes hold 1 2 4 3", "Cycles: 2 + 1 + 1"]
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=last_cell.toPoint())
    reader.settle()
    assert "can hold 2 cycles of 2" in view.accessibleDescription()

    reader.press("4", "9", "PgDown", "PgUp")
    assert "6 deals of 24 is 1 in 4" in view.accessibleDescription()

    user.use_menu_of(reader.pane, "Export")
    dialog = user.dialog(ExportDialog)
    row = {"deal": "2 3 4 1"} | {f"prisoner_{number}": 4 for number in range(1, 5)}
    assert dialog.figure.chart.rows_for_csv(1)[0] == row
    user.click(dialog.command)
    assert "no command" in dialog.status.text()
    dialog.reject()


@pytest.mark.parametrize("room", [(360, 460), (460, 440), (900, 700)])
def test_the_cells_are_readable_and_stay_put_as_the_count_goes_on(qapp, room):
    area, cells = QRectF(0, 0, *room), []
    for counting in (Counting(), Counting(3, "rows"), Counting(2, "columns")):
        diagram = LengthsDiagram(LengthsChart(4, counting))
        diagram.lay_out(area, Look(text=15))
        cells.append([diagram.outlines(deal)[0] for deal in diagram.chart.order])
    assert cells[0] == cells[1] == cells[2]
    assert all(area.contains(column) and column.width() >= 16 and column.height() >= 4 * 16 for column in cells[0])
