"""Notebooks, and files that import a library which is not installed."""

import json

import pytest

from core.engine.runner import Runner
from core.model.errors import StrategyFault
from core.puzzles import catalog
from core.user_strategies.app.strategy import FileStrategy
from tests.support.class_files import LOOP, notebook
from tests.support.strategy_files import Own


def plays_the_loop(file):
    ours, theirs = Runner(file.game, [file.strategy, catalog.default_strategy(file.game.puzzle)], 1).finish(12)
    return ours.successes.tolist() == theirs.successes.tolist()


@pytest.mark.parametrize(
    "top",
    [
        "import absent.pyplot as plt\ndef chart(rates): plt.plot(rates)",
        "import absent, math\nHALF = math.floor(5.5)",
        "from absent import *",
        "from absent import figure, Table\ndef chart(table: Table.Rows = None): figure()",
        "import absent\nabsent.style.use('plain')\nfigure, axes = absent.subplots()\naxes.plot([1, 2])",
        "import absent\n@absent.timed\ndef simulate(): pass",
        "import charts",
    ],
)
def test_a_library_that_the_turn_never_uses_may_be_missing(own, tmp_path, top):
    (tmp_path / "charts.py").write_text("import absent\nabsent.use('Agg')")
    file = own(f"{top}\n{LOOP}")
    assert plays_the_loop(file)
    assert file.strategy.as_read().words.endswith("it plays without absent, which cannot be imported")


@pytest.mark.parametrize(
    ("top", "turn"),
    [
        ("import absent", "boxes[absent.choose()]"),
        ("import absent", "boxes[absent.FIRST]"),
        ("import absent", "try: absent.choose()\n    except Exception: boxes[0]"),
        ("import absent\nFIRST = 0\nFIRST = absent.choose()", "boxes[0 if FIRST == 0 else 1]"),
        ("import absent\nPLAN = [0, 1, 2]\nabsent.shuffle(PLAN)", "boxes[PLAN[0]]"),
        ("import absent\nPLAN = []\ndef fill(): PLAN.extend(absent.plan())\nfill()", "boxes[len(PLAN)]"),
        ("from absent import *", "boxes[choose()]"),
    ],
)
def test_a_turn_that_needs_a_missing_library_names_it(own, top, turn):
    fault = own(f"{top}\ndef strategy(prisoner, boxes):\n    {turn}").fault()
    assert "`absent`" in str(fault)
    assert fault.line == top.count("\n") + 3


def test_the_file_s_own_fallback_for_a_missing_library_is_used(own):
    file = own(f"try:\n    from absent import fast\nexcept ImportError:\n    fast = lambda f: f\n@fast\n{LOOP}")
    assert plays_the_loop(file) and file.strategy.as_read().is_plain


def test_annotations_may_still_be_put_off(own):
    assert plays_the_loop(own("from __future__ import annotations\n" + LOOP.replace("boxes)", "boxes: Room)")))


@pytest.fixture
def own_notebook(own):
    def make(text):
        file = own("")
        path = file.path.with_suffix(".ipynb")
        path.write_text(text, encoding="utf-8")
        return Own(file.game, FileStrategy.load(file.game.puzzle, str(path)), path)

    return make


def test_a_notebook_s_code_cells_load_as_a_file_does(own_notebook):
    cells = [
        "%matplotlib inline\n!pip install absent\nimport absent",
        "%%bash\nls -l | wc",
        "SIZE = (25\n        % 15)  # Zoë's",
        LOOP.replace("box = prisoner", "box = prisoner % SIZE"),
        "%%time\nwhile True:\n    strategy(0, [0])",
    ]
    file = own_notebook(notebook(*cells))
    assert plays_the_loop(file)
    assert "its own simulation, from code cell 5, line 2, is not run" in file.strategy.as_read().words


def test_a_notebook_s_fault_names_the_cell(own_notebook):
    with pytest.raises(StrategyFault, match=r"^mine.ipynb, code cell 2, line 1: SyntaxError"):
        own_notebook(notebook("x = 1\ny = 2\n", "def strategy(:"))
    fault = own_notebook(notebook("x = 1", "def strategy(me, boxes):\n    1 / 0")).fault()
    assert str(fault).startswith("mine.ipynb, code cell 2, line 2, prisoner 1, trial 1: ZeroDivisionError")


@pytest.mark.parametrize("text", ["", LOOP, "[]", '{"cells": 3}', json.dumps({"cells": [{"cell_type": "code"}]})])
def test_a_damaged_notebook_is_refused(own_notebook, text):
    with pytest.raises(StrategyFault, match="not a Jupyter notebook"):
        own_notebook(text)


@pytest.mark.parametrize(
    ("neighbour", "statement"),
    [
        *((f"{name}.py", f"import {name} as theirs") for name in ("core", "gui", "seeds", "main")),
        ("core/model.py", "from core import model as theirs"),
        ("core/model.py", "import core.model; theirs = core.model"),
    ],
)
def test_a_neighbour_may_have_a_name_that_the_app_uses(own, tmp_path, neighbour, statement):
    if "/" in neighbour:
        (tmp_path / "core").mkdir()
        (tmp_path / "core" / "__init__.py").touch()
    (tmp_path / neighbour).write_text("def play(boxes):\n    boxes[0]")
    result = own(f"{statement}\ndef strategy(prisoner, boxes):\n    theirs.play(boxes)").run()
    assert result.tally.mean == 1
    assert not result.warnings
