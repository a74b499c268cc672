"""Making a lesson in the window."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from core.experiments.shown import Shown
from core.files import lesson_file
from gui.lessons.editor.add_dialog import AddDialog
from gui.models.lesson_document import LessonDocument
from gui.models.typed_step import PARTS
from tests.support import ROOT
from tests.support.user import LEFT, PLAIN, pause, wait_until

pytestmark = pytest.mark.window(plots=False)

TYPED = """\
title = "Monday"
puzzle = "boxes"

[[step]]  # first
chapter = "A"
title = "Bet"
question = "Well?"
answers = ["Yes", "No"]

[[step]]
title = "Two"
prisoners = 6

[[step]]
chapter = "B"
title = "Three"
recall = "Bet"
"""


def ask_to_add(user):
    user.focus()
    user.press("Ctrl+Shift+N")
    return user.dialog(AddDialog)


def add(user, text, sight=None):
    dialog = ask_to_add(user)
    if sight:
        dialog.subject.setCurrentText(sight)
    user.type(dialog.text, text)
    assert not dialog.isVisible(), dialog.problem.text()
    pause(1)
    return user.window.my_lesson.editor.document.step


def edit(user):
    user.choose("Edit My Lesson")
    editor = user.window.my_lesson.editor
    user.focus(editor)
    return editor


def rows(editor, column=1):
    return [editor.steps.topLevelItem(row).text(column) for row in range(editor.steps.topLevelItemCount())]


def click_row(editor, row):
    spot = editor.steps.visualItemRect(editor.steps.topLevelItem(row)).center()
    QTest.mouseClick(editor.steps.viewport(), LEFT, PLAIN, spot)
    pause(1)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "monday.toml").write_text(TYPED)
    return tmp_path / "monday.toml"


@pytest.fixture
def editor(user, path):
    editor = edit(user)
    user.press("Ctrl+O")
    user.pick_file(path)
    user.focus(editor)
    return editor


def test_views_become_a_lesson_that_is_saved_and_plays_as_they_were(user, tmp_path):
    user.choose("Count from 0")
    user.set(prisoners=8)
    user.tab.state.playback.go(2, 1)
    user.settle()
    first = user.tab.state.snapshot(), replace(user.tab.state.shown, filled="picture")
    add(user, "<b>{prisoners}</b> boxes")
    assert "Added step 1" in user.notice
    user.go_to("hats")
    edit(user)
    user.choose("Presentation Mode")
    assert user.window.my_lesson.editor.isHidden()
    add(user, "Hats", "The whole team")
    user.choose("Presentation Mode")
    editor = edit(user)
    assert (rows(editor), rows(editor, 2)) == (["<b>8</b> boxes", "Hats"], ["Picture", "The whole team"])
    assert editor.isWindowModified()
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "mine.toml")
    assert not editor.isWindowModified() and user.preferences.recent == [str(tmp_path / "mine.toml")]
    lesson = lesson_file.read(tmp_path / "mine.toml")
    assert (lesson.base, lesson.steps[0].experiment, lesson.steps[0].shown) == (0, *first)

    user.focus(editor)
    user.press("Ctrl+Return")
    assert user.window.lessons.page.player.step == lesson.steps[1] and editor.isHidden()
    user.window.lessons.page.player.go(0)
    user.choose("Edit This Lesson")
    assert editor.isVisible() and editor.document.place == 0 and not user.window.lessons.page


def test_every_sight_of_every_puzzle_is_added_or_explained(user, tab):
    dialog = ask_to_add(user)
    titles = [dialog.subject.itemText(place) for place in range(dialog.subject.count())]
    refused = []
    for title in titles:
        dialog.subject.setCurrentText(title)
        refused += [title] if dialog.problem.isVisible() else []
    dialog.reject()
    assert "Sweep" in refused and set(refused) <= {"Sweep", "Every deal", "Every deal, by cycle type"}
    for title in set(titles) - set(refused):
        add(user, title.replace("’", "'"), title)  # QTest aborts on any key outside ASCII.
    lesson = user.window.my_lesson.editor.document.lesson
    assert lesson_file.loads(lesson_file.dumps(lesson)) == lesson


def test_a_step_shows_what_fills_the_tab_with_the_trials_reached(user):
    state = user.tab.state
    state.fill("page")
    assert add(user, "Set").experiment.trials == state.experiment.trials
    user.choose("A Hundred More")
    user.settle()
    step = add(user, "Reached")
    assert (step.shown.filled, step.shown.plot, step.experiment.trials) == ("page", "measure", 100)
    user.go_to("passing")
    user.choose("Fill In a Table")
    assert add(user, "Table").shown.filled == "table"


def test_a_ticked_strategy_that_cannot_play_is_left_out(user):
    user.tick("random")
    user.click(user.tab.setup.form.controls["spy"])
    assert user.tab.state.document.ticked == ("loop", "random")
    assert add(user, "Fits").experiment.strategies == ("loop",)


@pytest.mark.parametrize(("text", "cause"), [("{chanse}", "Did you mean {chance}?"), ("x" * 2001, "limit is 2,000")])
def test_text_that_cannot_be_added_stays_with_its_cause(user, text, cause):
    dialog = ask_to_add(user)
    dialog.text.setPlainText(text)
    QTest.keyClick(dialog.text, Qt.Key.Key_Return)
    assert dialog.isVisible() and dialog.text.toPlainText() == text and cause in dialog.problem.text()
    user.type(dialog.text, "Mended", enter=False)
    assert not dialog.problem.isVisible()
    dialog.reject()
    assert not user.window.my_lesson.editor.document.unsaved


def test_steps_are_moved_and_removed_by_key_and_all_is_undone(user, editor, path):
    opened = editor.document.lesson
    user.press("Alt+Down", "Alt+Down")
    assert rows(editor) == ["Two", "Three", "Bet"]
    user.press("Up")
    assert "no longer settles" in editor.form.remarks.text()
    user.press("Up", "Del", "Ctrl+S")
    assert [(step.title, step.experiment.rules.prisoners) for step in lesson_file.read(path).steps] == [
        ("Three", 6),
        ("Bet", 100),
    ]
    user.press(*["Ctrl+Z"] * 3)
    assert editor.document.lesson == opened and editor.isWindowModified()
    user.press("Ctrl+S")
    assert path.read_text() == TYPED
    user.press("Ctrl+Shift+Z")
    assert rows(editor) == ["Two", "Bet", "Three"]


def test_a_chapter_and_a_bet_are_renamed_wherever_they_are_used(user, editor):
    user.type(editor.form.fields["chapter"], "Begin")  # Through "B", which is the next chapter's name.
    editor.form.fields["title"].setFocus()
    editor.form.fields["title"].selectAll()
    user.press("Backspace")
    user.type(editor.form.fields["title"], "A wager")
    user.type(editor.form.text, "One")
    QTest.keyClicks(editor.form.text, "Two")
    lesson = editor.document.lesson
    assert [step.chapter for step in lesson.steps] == ["Begin", "Begin", "B"]
    assert (lesson.steps[2].recalls, lesson.steps[0].text) == ("A wager", "One\n\nTwo")
    user.press(*["Ctrl+Z"] * 5)
    assert editor.form.fields["title"].text() == "Bet" and not editor.isWindowModified()


def test_all_that_is_typed_is_within_reach_of_undo_and_redo(user, editor):
    box, typed = editor.form.text, "{chance lop}\nA paragraph."
    user.type(box, "{chance lop}")
    QTest.keyClicks(box, "A paragraph.")
    user.press("Ctrl+Z")
    assert box.toPlainText() == "{chance lop}" and editor.form.problem.isVisible()
    user.press("Ctrl+Z")
    assert box.toPlainText() == "" and not editor.isWindowModified()
    user.press("Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert box.toPlainText() == typed

    for lose in (lambda: user.type(box, "Over", enter=False), lambda: user.press("Esc"), editor.document.remove):
        lose()
        assert box.toPlainText() != typed
        user.press("Ctrl+Z")
        assert box.toPlainText() == typed and editor.form.problem.isVisible()


def test_refused_text_holds_everything_up_until_it_is_put_back(user, editor, path):
    editor.form.text.setPlainText("{chanse}")
    user.type(editor.form.lesson_title, "Tuesday")
    click_row(editor, 2)
    user.press("Ctrl+S", "Alt+Down", "Ctrl+Return")
    assert editor.form.text.toPlainText() == "{chanse}" and "{chance}" in editor.form.problem.text()
    assert [item.text(1) for item in editor.steps.selectedItems()] == ["Bet"] == rows(editor)[:1]
    assert path.read_text() == TYPED and not user.window.lessons.page
    user.press("Esc")
    click_row(editor, 2)
    assert editor.isVisible() and editor.form.fields["title"].text() == "Three"


def test_a_file_changed_elsewhere_is_replaced_only_after_asking(user, editor, path):
    user.press("Del")
    path.write_text(TYPED + "# Theirs.\n")
    user.press("Ctrl+S")
    user.answer("Cancel")
    assert "Theirs" in path.read_text() and editor.isWindowModified()
    editor.commands.save.trigger()
    user.answer("Replace")
    assert len(lesson_file.read(path).steps) == 2 and not editor.isWindowModified()


def test_a_lesson_being_read_is_edited_after_asking_about_the_last(user, editor, path):
    user.press("Del")
    user.choose("Take the Lesson")
    user.window.lessons.page.player.go(3)
    user.choose("Edit This Lesson")
    assert user.question == "Save your changes to monday.toml?"
    user.answer("Save")
    document = editor.document
    assert (document.lesson, document.path, document.place) == (lesson_file.built_in("boxes"), None, 3)
    user.window.documents.open_file(path)
    user.choose("Edit This Lesson")
    assert (document.path, rows(editor)) == (path, ["Two", "Three"])


def test_closing_the_app_asks_about_the_lesson_and_a_refusal_leaves_nothing_to_recover(open_window):
    user = open_window()
    add(user, "Mine")
    user.window.remember()
    user.window.close()
    user.answer("Cancel")
    assert user.window.isVisible()
    user.window.close()
    assert user.question == "Save the lesson that you made?"
    user.answer("Don’t Save")
    assert not user.window.isVisible() and not user.window.my_lesson.editor.isVisible()
    assert not list(user.preferences.recovery_folder.iterdir())


def test_the_launch_loads_none_of_it(tmp_path):
    program = f"""
import os, pathlib, sys
from PySide6.QtWidgets import QApplication
from tests.support.user import User
app = QApplication([])
user = User(pathlib.Path({str(tmp_path)!r}), calm=True)
print([name for name in sys.modules if "lesson_" in name or name.startswith("gui.lessons")], flush=True)
os._exit(0)
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True, timeout=120).strip() == "[]"


def test_a_step_made_of_bare_hats_or_of_the_user_s_turn_keeps_the_answer_hidden(open_window):
    user = open_window(calm=True)
    user.go_to("hats")
    assert add(user, "The hats").shown.hidden
    user.tab.state.playback.go(2)
    assert not add(user, "The working").shown.hidden
    user.choose("Play It Yourself")
    user.settle()
    assert add(user, "Your turn").shown.hidden


def fill_in(editor, texts):
    """Types in each field, or chooses the value from its list, on whichever page it is."""
    for name, text in texts.items():
        editor.form.setCurrentIndex([name in names for names in PARTS.values()].index(True))
        field = editor.form.fields[name]
        assert field.isVisible(), name
        field.setFocus()
        if isinstance(field, QComboBox) and not field.isEditable():
            assert field.findData(text) >= 0
            field.setCurrentIndex(field.findData(text))
        else:
            QTest.keySequence(field, QKeySequence.StandardKey.SelectAll)
            QTest.keyClicks(field, text)


def test_every_part_of_a_step_is_made_saved_and_undone(user, editor, path):
    opened = editor.document.lesson
    user.press("Ctrl+M")
    assert editor.document.step.shown.subject == "words"
    fill_in(editor, {"title": "New", "formula": r"\frac{1}{opens}", "show": "cycles", "follow": "2", "moment": "3"})
    fill_in(editor, {"question": "Is $1/n$?", "answer 1": "A", "answer 2": "B", "answer 3": "C", "reply 2": "Yes."})
    fill_in(editor, {"right": "answer 2", "recall": "Bet", "do": "follow", "prompt": "Go.", "failure": "No."})
    user.press("Ctrl+S")
    first, new, *rest = lesson_file.read(path).steps
    assert (first, *rest) == opened.steps and "# first" in path.read_text()
    assert (new.chapter, new.title, new.mathematics.text, new.recalls) == ("A", "New", "1/50", "Bet")
    assert new.shown == Shown("cycles", 1, 3, filled="picture")
    assert (new.bet, new.task) == (("Is $1/n$?", ("A", "B", "C"), 1, ("", "Yes.", "")), ("follow", "Go.", "", "No.", 1))
    while editor.commands.undo.isEnabled():
        user.press("Ctrl+Z")
    assert editor.document.lesson == opened


def test_half_a_bet_is_kept_and_recovered_and_holds_back_no_other_part(user, editor, path):
    document = editor.document
    click_row(editor, 1)
    document.recovery_data()
    fill_in(editor, {"question": "Which?", "answer 1": "This", "text": "Words", "show": "team"})
    assert (document.step.text, document.step.shown.subject, document.step.bet) == ("Words", "team", None)
    user.press("Ctrl+S")
    assert path.read_text() == TYPED and editor.form.fields["question"].hasFocus()
    recovered = LessonDocument(editor)
    recovered.recover(document.file, json.loads(json.dumps(document.recovery_data())))
    assert (recovered.lesson, recovered.typed) == (document.lesson, document.typed) and recovered.problem
    user.press("Esc", "Ctrl+Z")
    fill_in(editor, {"answer 2": "That"})
    assert document.step.bet.answers == ("This", "That") and not document.problem


def test_esc_leaves_no_half_of_a_name_and_broken_maths_is_only_remarked_on(user, editor):
    fill_in(editor, {"text": "It is {chanse}"})
    user.press("Esc")
    assert editor.form.text.toPlainText() == "It is"
    fill_in(editor, {"text": r"$\frak{1}{2}$"})
    assert "no command" in editor.form.remarks.text() and not editor.document.problem


def test_neither_a_copy_nor_a_lost_title_takes_a_bet_from_its_recall(user, editor):
    document = editor.document
    user.press("Ctrl+D")
    assert rows(editor) == ["Bet", "Bet (copy)", "Two", "Three"] and document.step.bet
    fill_in(editor, {"title": "Bet"})
    assert "title of its own" in editor.form.problem.text() and document.lesson.bet_recalled_at(3) == 0


def test_a_step_takes_the_tab_s_game_and_keeps_its_subject(user, editor):
    others = editor.document.lesson.steps[1:]
    fill_in(editor, {"show": "team", "text": "{opens}"})
    user.tab.state.document.edit("Change", settings={"prisoners": 8})
    editor.commands.take_view.trigger()
    step, *rest = editor.document.lesson.steps
    assert (step.finished.text, step.shown.subject, tuple(rest)) == ("4", "team", others)
    user.go_to("hats")
    editor.commands.take_view.trigger()
    assert editor.document.step == step and "{opens} cannot be worked out" in editor.notice.text.text()


def test_the_preview_follows_the_typing_and_runs_no_strategy_file(user, editor, tmp_path):
    preview, ran = editor.preview, tmp_path / "ran"
    wait_until(lambda: preview.drawable)
    before, played = preview.grab().toImage(), preview.drawable
    fill_in(editor, {"text": "More"})
    assert preview.grab().toImage() != before and preview.drawable is played
    (tmp_path / "mine.py").write_text(f"open({str(ran)!r}, 'w').close()\ndef strategy(prisoner, boxes):\n    pass\n")
    editor.document.open(lesson_file.loads('[[step]]\npuzzle = "boxes"\nstrategies = ["mine.py"]', folder=tmp_path))
    wait_until(lambda: "does not run" in preview.note)
    assert not ran.exists() and not preview.drawable


def test_a_view_is_added_as_the_plot_that_is_in_sight(user):
    user.tab.state.fill("convergence")
    assert add(user, "Filled").shown.subject == "convergence"
    user.tab.state.fill("page")
    user.preferences.choose("hidden", True)
    assert add(user, "Hidden").shown.subject == "convergence"


def test_the_preview_gives_up_its_picture_while_what_to_show_is_refused(user, editor):
    editor.document.type("do", "play")
    wait_until(lambda: editor.preview.drawable)
    before = editor.preview.grab().toImage()
    editor.document.type("show", "team")
    assert "needs a picture" in editor.form.problem.text()
    assert editor.preview.grab().toImage() != before
