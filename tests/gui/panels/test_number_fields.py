"""A field reads what was typed as the command line would, or refuses it in place."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from core.files import experiment_file
from gui.shell.export_dialog import ExportDialog
from tests.support.user import pause


def field_of(user, name):
    return user.tab.setup.form.controls[name]


def rules_of(user):
    return user.tab.state.experiment.rules


@pytest.mark.window(plots=False)
def test_numbers_are_read_as_flags_are(user):
    for key, name, typed, value, shown in [
        ("boxes", "prisoners", "1e3", 1000, "1,000"),
        ("boxes", "prisoners", " 1 200 ", 1200, "1,200"),
        ("boxes", "opens", "1_00", 100, "100"),
        ("line", "mistakes", "2,5%", 0.025, "2.5%"),
        ("line", "mistakes", "0.07", 0.07, "7%"),
        ("line", "mistakes", "1e-5", 0.00001, "0.001%"),
    ]:
        user.go_to(key)
        user.type(field_of(user, name), typed)
        assert (getattr(rules_of(user), name), field_of(user, name).text()) == (value, shown)


@pytest.mark.window(plots=False)
def test_what_cannot_be_read_stays_with_its_cause(user):
    for key, name, typed, cause in [
        ("line", "mistakes", "2,5", "For a percentage, type 2,5%."),
        ("hats", "prisoners", "2000", "to 1,000"),
        ("boxes", "opens", "150", "to 100"),
        ("boxes", "prisoners", "1.000", "ambiguous"),
        ("boxes", "prisoners", "ten", "whole number"),
    ]:
        user.go_to(key)
        field, before = field_of(user, name), rules_of(user)
        user.type(field, typed)
        assert (rules_of(user), field.text()) == (before, typed)
        assert field.problem.isVisible()
        assert cause in field.problem.text()
        pause(20)
        assert field.problem.height() >= field.problem.heightForWidth(field.problem.width())

        user.press("Esc")
        assert field.text() == field.written(getattr(before, name))
        assert not field.problem.isVisible()


@pytest.mark.window(plots=False)
def test_a_refused_number_is_taken_once_it_fits(user):
    user.type(field_of(user, "opens"), 150)
    user.set(prisoners=200)
    assert (rules_of(user).prisoners, rules_of(user).opens) == (200, 150)
    assert not field_of(user, "opens").problem.isVisible()


def test_run_save_and_copy_use_the_value_on_screen(user, tmp_path):
    prisoners = field_of(user, "prisoners")
    user.type(prisoners, 12, enter=False)
    user.click(user.tab.setup.hundred)
    user.settle()
    assert user.tab.state.run.results[0].game.rules.prisoners == 12

    user.type(prisoners, 14, enter=False)
    assert user.run(200)[0].game.rules.prisoners == 14

    user.type(prisoners, 16, enter=False)
    user.choose("Copy as Command")
    user.settle()
    assert "--prisoners 16" in QApplication.clipboard().text()

    user.type(prisoners, 18, enter=False)
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "a.toml")
    assert experiment_file.read(tmp_path / "a.toml").rules.prisoners == 18


def test_export_pictures_the_value_on_screen(user):
    user.type(field_of(user, "prisoners"), 9, enter=False)
    user.choose("Export")
    dialog = user.dialog(ExportDialog)
    assert "prisoners 9," in dialog.figure.caption

    user.focus(dialog)
    user.click(dialog.more)
    user.type(dialog.fields.typed["size"], "5000x100", enter=False)
    user.click(dialog.copy)
    assert dialog.isVisible()
    assert "40 to 1,200" in dialog.status.text()

    user.type(dialog.fields.typed["size"], "254 x 100 mm", enter=False)
    user.click(dialog.copy)
    assert QApplication.clipboard().image().width() == 3000


@pytest.mark.parametrize("command", ["Run or Pause", "One More Trial", "Prove for Every Deal", "Save", "Export"])
def test_a_refused_number_holds_up_whatever_would_use_it(user, command):
    user.type(field_of(user, "opens"), 150, enter=False)
    user.choose(command)
    user.settle()
    assert field_of(user, "opens").problem.isVisible()
    assert "May open" in user.notice
    assert (user.tab.state.run.trials, user.tab.state.experiment.plot) == (0, "convergence")
    assert not user.window.findChildren(QFileDialog) + user.window.findChildren(ExportDialog)


def test_a_range_is_saved_before_it_is_swept(user, tmp_path):
    user.open_page("sweep")
    user.settle()
    user.type(user.tab.measure.sweep.fields[1], 40, enter=False)
    user.press("Ctrl+S")
    user.pick_file(tmp_path / "a.toml")
    assert experiment_file.read(tmp_path / "a.toml").sweep.last == 40


def test_a_bad_range_holds_up_a_run_until_it_is_put_back(user):
    page = user.tab.measure.sweep
    user.open_page("sweep")
    user.settle()
    user.type(page.fields[0], "2,5", enter=False)
    user.choose("One More Trial")
    user.settle()
    assert "2,5" in page.note.text()
    assert user.tab.state.run.trials == 0

    user.press("Esc")
    user.choose("One More Trial")
    user.settle()
    assert (page.fields[0].text(), page.note.text(), user.tab.state.run.trials) == ("4", "", 1)


@pytest.mark.window(plots=False)
def test_arrows_stop_at_the_limit_and_are_undone_together(user):
    user.set(opens=98)
    for _ in range(4):
        QTest.keyClick(field_of(user, "opens"), Qt.Key.Key_Up)
    assert rules_of(user).opens == 100
    user.press("Ctrl+Z")
    assert (rules_of(user).opens, field_of(user, "opens").text()) == (98, "98")


@pytest.mark.window(plots=False)
def test_a_prisoner_out_of_range_is_not_taken_for_another(user):
    field = user.tab.watch.playback_bar.prisoner
    user.type(field, 150)
    pause(1)
    assert "from 1 to 100" in user.notice
    assert (user.tab.state.playback.prisoner, field.text()) == (None, "all")
    user.type(field, 15)
    user.settle()
    assert user.tab.state.playback.prisoner == 14
    user.type(field, "All")
    assert user.tab.state.playback.prisoner is None
