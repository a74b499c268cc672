"""Unsaved strategies outlive the program that they were typed in."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.common.preferences import Preferences
from gui.editor.drafts import Drafts
from tests.support import ROOT
from tests.support.user import wait_until

# Types into the editor, and then waits to be killed.
TYPIST = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from tests.support.user import User

folder, puzzle, text, *file = sys.argv[1:]
app = QApplication([])
user = User(Path(folder))
editor = user.go_to(puzzle).strategy_files.editor
editor.open(Path(file[0])) if file else editor.new()
QTest.keyClicks(editor.code, text)
app.exec()
"""


def kept(folder):
    return [file.read_text() for file in sorted(folder.glob("drafts/*.json"))]


def preferences_in(folder):
    return Preferences(QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat))


@pytest.fixture
def type_in_another_copy(qapp, tmp_path):
    copies = []

    def start(puzzle, text, *file):
        copy = subprocess.Popen([sys.executable, "-c", TYPIST, str(tmp_path), puzzle, text, *file], cwd=ROOT)
        copies.append(copy)
        wait_until(lambda: copy.poll() is not None or text in "".join(kept(tmp_path)))
        assert copy.poll() is None
        return copy

    yield start
    for copy in copies:
        kill(copy)


def kill(copy):
    copy.kill()
    copy.wait()


def discard(user, editor):
    QTimer.singleShot(0, lambda: user.dialog(QMessageBox).button(QMessageBox.StandardButton.Discard).click())
    assert editor.close()


def recover(user):
    user.click(user.tab.watch.notice.action)
    return user.tab.strategy_files.editor


def test_the_drafts_of_killed_copies_come_back_one_after_another(type_in_another_copy, open_window, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("pass\n")
    copies = [type_in_another_copy("hats", "#first"), type_in_another_copy("hats", "#second ", str(path))]
    for lock in tmp_path.glob("drafts/*.lock"):
        os.utime(lock, (0, 0))  # However old it is, a running copy's lock holds.
    assert Drafts(preferences_in(tmp_path), "hats").count_orphans() == 0
    for copy in copies:
        kill(copy)

    user = open_window()
    assert user.tab.state.puzzle.key == "boxes" and user.notice.startswith("2 unsaved strategies")
    assert not QApplication.activeModalWidget() and not user.tab.strategy_files.opened
    editor = recover(user)
    assert user.tab.state.puzzle.key == "hats"
    assert editor.code.toPlainText().startswith("#first") and editor.path is None and editor.isWindowModified()
    discard(user, editor)

    assert user.notice.startswith("An unsaved strategy")
    recover(user)
    assert (editor.code.toPlainText(), editor.path) == ("#second pass\n", path)
    user.click(editor.run)
    assert path.read_text() == "#second pass\n"
    assert not list((tmp_path / "drafts").iterdir())


def test_a_recovered_edit_does_not_overwrite_a_newer_file_unasked(type_in_another_copy, open_window, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("pass\n")
    kill(type_in_another_copy("boxes", "#mine", str(path)))
    path.write_text("# Newer\n")
    user = open_window()
    editor = recover(user)
    assert "changed in another editor" in editor.message.text()
    QTimer.singleShot(0, lambda: user.dialog(QMessageBox).reject())
    editor.save()
    assert path.read_text() == "# Newer\n" and "#mine" in kept(tmp_path)[0]


def test_new_typing_leaves_the_release_s_draft_and_a_damaged_one_waiting(open_window, tmp_path):
    earlier = preferences_in(tmp_path)
    earlier.remember("draft/boxes", "# Release")
    earlier.flush()
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts" / "boxes-1-1.json").write_text('{"text": "# Cut sh')
    user = open_window()
    assert user.notice.startswith("2 unsaved")
    user.click(user.tab.setup.strategies.new)
    editor = user.tab.strategy_files.editor
    QTest.keyClicks(editor.code, "#new")
    wait_until(lambda: len(kept(tmp_path)) == 2)
    discard(user, editor)

    editor.new()
    user.click(editor.next_draft)
    assert editor.code.toPlainText() == "# Release" and "# Release" in kept(tmp_path)[1]
    assert not preferences_in(tmp_path).recall("draft/boxes", "")
    discard(user, editor)
    assert "# Cut sh" in recover(user).code.toPlainText() and editor.next_draft.isHidden()
    assert not user.notice


def test_a_folder_that_cannot_be_written_is_said_once_and_loses_nothing(open_window, tmp_path):
    (tmp_path / "drafts").write_text("A file in the folder's place.")
    earlier = preferences_in(tmp_path)
    earlier.remember("draft/boxes", "# Release")
    earlier.flush()
    user = open_window()
    editor = recover(user)
    assert str(tmp_path / "drafts") in editor.message.text()
    editor.say("")
    QTest.keyClicks(editor.code, "#more")
    editor.keep_draft()
    assert editor.code.toPlainText() == "#more# Release" and not editor.message.text()
    assert preferences_in(tmp_path).recall("draft/boxes", "") == "# Release"
