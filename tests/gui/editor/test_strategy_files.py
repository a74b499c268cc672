"""Writing, running and mending a strategy file from the window."""

import psutil
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QInputDialog, QMessageBox, QTextBrowser

from tests.support.user import wait_until

LOOP = """\
def strategy(prisoner, boxes):
    box = prisoner
    while boxes[box] != prisoner:
        box = boxes[box]
"""


def answer(user, text):
    box = user.dialog(QMessageBox)
    said = box.text()
    next(button for button in box.buttons() if text in button.text().replace("&", "")).click()
    return said


def load(user, path, source):
    path.write_text(source)
    user.tab.state.document.update(trials=2)
    user.tab.strategy_files.offer(path)
    assert "no sandbox" in answer(user, "Load and run")
    user.settle()


def test_from_a_built_in_strategy_to_the_same_tally_with_one_key(user, tab, tmp_path):
    tab.state.document.update(trials=200)
    tab.setup.full_speed.setChecked(True)
    user.click(tab.setup.strategies.new)
    editor = tab.strategy_files.editor
    editor.start.setCurrentIndex(1)
    editor.start.activated.emit(1)
    user.focus(editor)
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "mine.py")
    user.settle()
    built_in, mine = tab.state.run.results
    assert mine.tally.trials == 200 and mine.tally.successes.tolist() == built_in.tally.successes.tolist()
    assert not mine.warnings
    assert user.trial.strategy is mine.strategy
    user.click(tab.watch.playback_bar.forward)
    assert user.sentence.startswith("Prisoner 1 ")


def test_a_fault_takes_the_editor_to_its_line_and_prints_go_to_the_pane(user, tmp_path):
    load(user, tmp_path / "mine.py", "def strategy(prisoner, boxes):\n    print('hello')\n    1 / (prisoner - 3)\n")
    assert "ZeroDivisionError" in user.notice and "prisoner 4" in user.notice.lower()
    user.click(user.tab.watch.notice.action)
    editor = user.tab.strategy_files.editor
    assert editor.code.textCursor().blockNumber() + 1 == 3
    wait_until(lambda: "hello" in editor.output.toPlainText())
    editor.code.setPlainText("\n\n\n\ndef strategy(prisoner, boxes:\n")
    user.click(editor.run)
    assert "SyntaxError" in editor.message.text() and editor.code.textCursor().blockNumber() + 1 == 5
    editor.code.setPlainText(LOOP)
    user.tab.state.document.update(trials=5)
    user.click(editor.run)
    user.settle()
    assert not user.notice and user.tab.state.run.results[1].tally.trials == 5


def test_a_file_changed_elsewhere_is_reloaded_and_its_results_cleared(user, tmp_path):
    path = tmp_path / "mine.py"
    load(user, path, LOOP)
    user.click(user.tab.setup.strategies.rows[str(path)].edit)
    assert user.run(40)[1].tally.wins
    (tmp_path / "draft").write_text("def strategy(prisoner, boxes):\n    boxes[0]\n")
    (tmp_path / "draft").replace(path)
    wait_until(lambda: user.tab.state.run.trials == 0)
    assert "boxes[0]\n" in user.tab.strategy_files.editor.code.toPlainText()
    assert user.run(40)[1].tally.most == 1


@pytest.mark.window(plots=False)
def test_unsaved_text_is_not_lost_without_asking(user):
    user.click(user.tab.setup.strategies.new)
    editor = user.tab.strategy_files.editor
    QTest.keyClicks(editor.code, "# my idea")
    for closing in (editor, user.window):
        assert not closing.close()
        assert user.question == "Save the strategy that you made?"
        user.answer("Cancel")
        assert "# my idea" in editor.code.toPlainText()
    editor.close()
    user.answer("Don’t Save")
    assert editor.isHidden() and user.window.close()


@pytest.mark.window(plots=False)
def test_a_file_that_declares_another_coding_means_the_same_once_it_is_utf_8(user, tmp_path):
    path = tmp_path / "mine.py"
    path.write_bytes("#!python\r\n# -*- coding: koi8-r -*-\r\nword = '\xa0ж'\r\n".encode("koi8-r"))
    editor = user.tab.strategy_files.editor
    editor.saver.saved.disconnect()
    editor.open(path)
    user.click(editor.run)
    assert path.read_bytes().decode() == "#!python\n# -*- coding: utf-8 -*-\nword = '\xa0ж'\n"
    assert not editor.isWindowModified()


def test_shared_memory_is_flagged_beside_the_result(user, tmp_path):
    cheat = """\
seen = {}
def strategy(prisoner, boxes):
    if prisoner == 0:
        seen.clear()
    if prisoner in seen:
        return boxes[seen[prisoner]]
    for box in range(len(boxes))[:: 1 if prisoner == 0 else -1]:
        seen[boxes[box]] = box
"""
    load(user, tmp_path / "cheat.py", cheat)
    user.run(300)
    assert "cheat.py" in user.tab.measure.warnings.text() and "memory" in user.tab.measure.warnings.text().lower()
    user.click(user.tab.measure.details)
    assert "in trial 1, prisoner" in user.dialog(QDialog).findChild(QTextBrowser).toPlainText()


def test_an_endless_loop_can_be_stopped_and_leaves_no_child(user, tmp_path):
    started = tmp_path / "started"  # With a file for each child that is stuck.
    started.mkdir()
    (tmp_path / "stuck.py").write_text(
        "import os, pathlib\ndef strategy(prisoner, boxes):\n"
        f"    pathlib.Path({str(started)!r}, str(os.getpid())).touch()\n    while True: pass\n"
    )
    user.tab.state.document.add_file(str(tmp_path / "stuck.py"))
    user.click(user.tab.setup.start)
    wait_until(lambda: any(started.iterdir()))
    user.click(user.tab.setup.start)
    user.tab.state.document.remove_file(str(tmp_path / "stuck.py"))
    user.settle()
    wait_until(lambda: not any(psutil.pid_exists(int(one.name)) for one in started.iterdir()), 4)


@pytest.mark.window(plots=False)
def test_the_user_chooses_among_a_file_s_functions(user, tmp_path):
    path = tmp_path / "two.py"
    load(user, path, "def idle(prisoner, boxes):\n    pass\n" + LOOP.replace("strategy", "search"))
    chooser = user.dialog(QInputDialog)
    assert chooser.comboBoxItems() == ["idle", "search"]
    chooser.setTextValue("search")
    chooser.accept()
    user.settle()
    assert user.trial.strategy.key == f"{path}:search"


def test_opening_an_experiment_never_runs_code_unasked(user, tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "mine.py").write_text(f"open({str(ran)!r}, 'w').close()\n{LOOP}")
    (tmp_path / "mine.toml").write_text('puzzle = "boxes"\ntrials = 2\nstrategies = ["halves", "mine.py"]\n')
    for reply, strategies in (("Do not load", 1), ("Load and run", 2)):
        assert not ran.exists()
        user.window.documents.open_file(tmp_path / "mine.toml")
        assert str(tmp_path / "mine.py") in answer(user, reply)
        user.settle()
        assert len(user.tab.state.run.results) == strategies
    assert ran.exists()


def test_renaming_the_function_replaces_the_old_entry(user, tmp_path):
    path = tmp_path / "mine.py"
    load(user, path, LOOP.replace("strategy", "search"))
    user.click(user.tab.setup.strategies.rows[str(path)].edit)
    user.tab.strategy_files.editor.code.setPlainText(LOOP)
    user.click(user.tab.strategy_files.editor.run)
    user.settle()
    assert [(result.strategy.key, result.tally.trials) for result in user.tab.state.run.results] == [
        ("loop", 2),
        (str(path), 2),
    ]
    assert user.preferences.recent == [str(path)]
