"""The window says how a file was read, and one click settles what it counts from."""

from core.experiments.command import command_line
from tests.gui.editor.test_strategy_files import load

FROM_ONE = """\
def search(me, drawers):
    card = me
    for _ in range(len(drawers) // 2):
        card = drawers[card - 1]
        if card == me:
            return True
"""


def test_one_click_makes_a_file_count_from_1(user, tmp_path):
    path = tmp_path / "mine.py"
    load(user, path, FROM_ONE)
    rows = user.tab.setup.strategies.rows
    reading = rows[str(path)].reading
    assert (
        reading.words.text() == "Read as search, counting from 0" and "search(me, drawers)" in reading.words.toolTip()
    )
    assert "seems to count from 1" in user.tab.measure.warnings.text()
    user.click(reading.from_one)
    user.settle()
    built_in, mine = user.tab.state.run.results
    assert mine.tally.trials == 2
    assert (mine.tally.successes.tolist(), mine.warnings) == (built_in.tally.successes.tolist(), ())
    settled = rows[f"{path}@1"].reading
    assert settled.words.text().endswith("counting from 1") and not settled.from_one.isVisible()
    assert "mine.py@1" in command_line(user.tab.state.experiment, "simulate")
    assert path.read_text() == FROM_ONE
