"""A class's files in the window: opened together, and set aside when they fail."""

from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.experiments.vary import Vary
from gui.shell.tab_figures import still_figure
from tests.support.class_files import CHEAT, LOOP, RANDOM, ROW, failing, hand_in, notebook
from tests.support.user import LEFT, PLAIN, wait_until

ADA, BO = (str(Path(name, "main.py")) for name in ("ada", "bo"))


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    user.window.dropEvent(QDropEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def add(user, folder, **sources):
    user.set(prisoners=4)
    paths = hand_in(folder, sources)
    user.tab.state.document.add_files([str(path) for path in paths.values()])
    return paths


@pytest.mark.window(plots=False)
def test_a_files_message_goes_once_it_is_mended_though_another_is_still_set_aside(user, tmp_path):
    paths = add(user, tmp_path, ada="def strategy(:\n", bo="def strategy(:\n")
    assert user.tab.notice.title.text() == f"{BO} is set aside" and user.tab.notice.isVisible()
    paths["bo"].write_text(LOOP)
    user.tab.state.document.tick(str(paths["bo"]), True)
    assert not user.tab.notice.isVisible()


def test_a_dropped_folder_runs_after_one_question_and_a_failure_is_set_aside(user, tmp_path):
    paths = hand_in(tmp_path / "class", {"ada": LOOP, "bo": failing("1 / 0"), "cy": "def strategy(:\n"})
    state, rows = user.tab.state, user.tab.setup.strategies.rows
    user.set(prisoners=4)
    state.document.update(trials=20)
    drop(user, tmp_path / "class")
    assert "3 files" in user.question and ADA in user.question and not state.document.files
    user.answer("Load and run")
    user.settle()
    assert not user.question
    assert [(one.strategy.title, one.tally.trials) for one in state.run.results[1:]] == [(ADA, 20)]
    failed = rows[str(paths["bo"])]
    assert "ZeroDivisionError" in failed.error.text() and not failed.box.isChecked()
    assert user.tab.notice.title.text() == f"{BO} is set aside"
    assert "SyntaxError" in rows[str(paths["cy"])].error.text()

    user.click(failed.box)
    assert failed.box.isChecked() and not failed.error.isVisible()
    assert len(user.run(20)) == 2 and not failed.box.isChecked()
    user.click(failed.edit)
    assert user.tab.strategy_files.editor.code.textCursor().blockNumber() + 1 == 3
    paths["bo"].write_text(ROW)
    wait_until(failed.box.isChecked)
    assert len(user.run(20)) == 3


def test_several_files_are_ranked_as_mark_ranks_them(user, cellmates, tmp_path):
    folder = tmp_path / "class"
    shifted = LOOP.replace("boxes[box]", "boxes[(box + 2) % 4]")
    paths = hand_in(folder, {"ada": LOOP, "bo": failing("1 / 0"), "cy": CHEAT, "di": RANDOM, "ed": shifted, "flo": ROW})
    (folder / "gil.ipynb").write_text(notebook(LOOP))
    (folder / "hal.zip").touch()
    user.set(prisoners=4)
    user.tab.state.document.update(trials=60)
    drop(user, folder)
    user.answer("Load and run")
    window = user.tab.strategy_files.ranking_window
    wait_until(lambda: "60 trials a file" in window.caption.text() and not user.tab.strategy_files.ranking.worker.busy)
    window.refresh()
    items = [window.table.topLevelItem(place) for place in range(window.table.topLevelItemCount())]
    marks = cellmates("mark boxes class --prisoners 4 --seed 7 --trials 60 --threads 1 --json").json["results"]
    assert len(marks) == 8
    assert [[item.text(column) for column in (0, 1, 5, 6)] for item in items] == [
        [
            str(one["rank"] or ""),
            str(Path(one["file"]).relative_to("class")),
            one["probability"] or "",
            one["verdict"] or "",
        ]
        for one in marks
    ]

    cheat = next(item for item in items if item.text(1).startswith("cy"))
    QTest.mouseClick(window.table.viewport(), LEFT, pos=window.table.visualItemRect(cheat).center())
    assert "Shares memory: in trial 1" in window.details.toPlainText()
    assert user.tab.state.document.watched.key == str(paths["cy"])

    user.settle()
    assert still_figure(user.tab.state, "picture").caption.endswith("is flagged.")
    user.tab.state.preferences.choose("hidden", True)
    assert not window.isVisible()
    user.tab.state.preferences.choose("hidden", False)
    user.set(prisoners=2)
    user.click(user.tab.setup.strategies.ranking)
    assert window.isVisible() and "Press Run" in window.caption.text() and "5/12" not in items[0].text(5)
    user.click(user.tab.setup.strategies.remove_all)
    wait_until(window.isHidden)


def test_in_a_class_a_function_can_be_chosen_and_a_cheat_is_flagged(user, tmp_path):
    two = LOOP.replace("strategy", "follow") + ROW.replace("strategy", "walk")
    paths = add(user, tmp_path, ada=two, bo=CHEAT, cy=LOOP)
    user.tab.state.document.update(trials=20)
    user.run(20)
    listed = user.tab.setup.strategies
    assert "Shares memory" in listed.rows[str(paths["bo"])].reading.flags.text()
    assert not listed.rows[str(paths["cy"])].reading.isVisible()

    user.click(listed.rows[str(paths["ada"])].reading.choose)
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["follow", "walk"]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    user.settle()
    state, chosen = user.tab.state, f"{paths['ada']}:walk"
    assert (state.document.watched.key, state.run.watched.tally.trials) == (chosen, 20)
    assert listed.rows[chosen].y() < listed.rows[str(paths["bo"])].y()
    assert f"with {ADA}:walk" in user.tab.measure.headline.words.meaning


@pytest.mark.window(plots=False)
def test_files_chosen_together_are_asked_about_once_and_may_be_declined(user, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(LOOP)
    user.preferences.remember("folder", str(tmp_path))
    user.choose("Open Strategy")
    user.pick_file('"a.py" "b.py"')
    assert "a.py, b.py" in user.question
    user.answer("Do not load")
    assert not user.question and not user.tab.state.document.files
    (tmp_path / "empty").mkdir()
    drop(user, tmp_path / "empty")
    assert "no .py file" in user.notice


def test_a_failure_late_in_a_sweep_keeps_the_others_points_and_the_run(user, tmp_path):
    state = user.tab.state
    add(user, tmp_path, ada=LOOP, bo=failing("1 / (len(boxes) - 6)"))
    before = user.run(20)
    state.document.edit("Change Sweep", sweep=Vary("prisoners", 4, 7, 1), sweep_trials=10)
    state.sweep.start()
    user.settle()
    points = [(point.value, [one.strategy.title for one in point.results[1:]]) for point in state.sweep.findings]
    assert points == [(prisoners, [ADA]) for prisoners in (4, 5, 6, 7)]
    assert state.run.results == before[:2]


@pytest.mark.parametrize("page", ["proof", "team"])
def test_every_deal_is_played_by_those_that_can(user, tmp_path, page):
    state = user.tab.state
    paths = add(user, tmp_path, ada=LOOP, bo=failing("1 / (boxes[0] - 3)"), cy=RANDOM)
    user.open_page(page)
    if page == "proof":
        user.click(user.tab.measure.proof.start)
        user.settle()
        assert [str(proof.probability) for proof in state.proof.proofs if proof.complete] == ["5/12", "5/12"]
        assert "uses chance" in user.tab.measure.proof.reasons.text()
    else:
        wait_until(lambda: state.team.grid and state.team.grid.complete)
        assert len(state.team.grid.teams) == 3
    assert [strategy.key for strategy in state.document.fitting] == ["loop", str(paths["ada"]), str(paths["cy"])]


def test_thirty_files_leave_the_plot_in_sight_and_go_with_one_click(user, tmp_path):
    paths = add(user, tmp_path, **{f"student{number}": LOOP for number in range(30)})
    user.settle()
    headline, plot = user.tab.measure.headline, user.tab.measure.convergence
    assert plot.visibleRegion().boundingRect().height() == plot.height()
    QTest.mouseClick(headline, LEFT, PLAIN, QPoint(headline.width() - 20, headline.height() - 25))
    assert user.tab.state.document.watched.key == str(paths["student29"])
    user.click(user.tab.setup.strategies.remove_all)
    QApplication.processEvents()
    assert user.tab.state.document.ticked == ("loop",) and not user.tab.state.document.files
