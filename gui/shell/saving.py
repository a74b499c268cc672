"""Saving a tab's experiment, and asking before unsaved work is lost."""

import functools
from collections.abc import Callable
from pathlib import Path

from core.files import experiment_file
from core.model.errors import Refusal
from core.model.numerals import listed
from gui.common import dialogs
from gui.common.dialogs import CANCEL, Answer, Role
from gui.shell.tab import Tab

EXPERIMENT_FILES = "Experiments (*.toml);;All files (*)"
Then = Callable[[], object]  # What follows, unless the save fails or the user cancels.


def _nothing() -> None:
    pass


def save(tab: Tab, then: Then = _nothing) -> None:
    document = tab.state.document
    if document.path is None:
        save_as(tab, then)
    elif document.finish_typing():
        _write(tab, then, document.path)


def save_as(tab: Tab, then: Then = _nothing) -> None:
    document = tab.state.document
    if document.finish_typing():
        name = str(document.path or f"{document.puzzle.key}.toml")
        write = functools.partial(_write, tab, then)
        dialogs.ask_for_path(tab, tab.preferences, "Save the experiment", EXPERIMENT_FILES, write, name)


def ask_before_losing(tab: Tab, then: Then) -> None:
    """Only if there is something to lose."""
    document = tab.state.document
    if not document.modified:
        then()
        return
    made = f"the {listed(document.hand_made)} that you made" if document.hand_made else ""
    work = f"your changes to {document.path.name}" if document.path else made
    answers = [
        Answer("Save" if document.path else "Save…", Role.AcceptRole, functools.partial(save, tab, then)),
        Answer("Don’t Save", Role.DestructiveRole, then),
        CANCEL,
    ]
    dialogs.ask(tab, "Unsaved work", f"Save {work}?", answers)


def _write(tab: Tab, then: Then, path: Path, afresh: bool = False) -> None:
    """Unless `afresh`, only the user's changes are made to the text of the file that is open."""
    document, experiment = tab.state.document, tab.state.to_save()
    kept = False
    try:
        if document.path and not afresh:
            kept = experiment_file.save_changes(document.path, document.saved, experiment, path)
        else:
            experiment_file.write(path, experiment)
    except experiment_file.ChangedElsewhere as clash:
        _ask_to_replace(tab, then, path, clash)
        return
    except Refusal as refusal:
        document.refused.emit(refusal)
        return
    # Exploring marks nothing as unsaved, yet is saved, so the user must see what was.
    changed = experiment_file.changed_keys(document.saved, experiment) if document.path else []
    what = f", with changes to {listed(changed)}" if changed else ""
    also = " Changes made to it elsewhere were kept: open it again to see them." if kept else ""
    tab.state.mark_saved(experiment, path)
    tab.preferences.add_recent(path)
    document.told.emit(f"Saved {path.name}{what}.{also}")
    then()


def _ask_to_replace(tab: Tab, then: Then, path: Path, clash: Refusal) -> None:
    replace = functools.partial(_write, tab, then, path, afresh=True)
    if path != tab.state.document.path:  # That file is left as it is, so there is nothing to ask.
        replace()
        return
    answers = [
        Answer("Save As…", Role.AcceptRole, functools.partial(save_as, tab, then)),
        Answer("Replace", Role.DestructiveRole, replace),
        CANCEL,
    ]
    dialogs.ask(
        tab,
        "The file has changed",
        f"{clash}\n\nReplace it with the experiment on screen? Every change made elsewhere would be lost.",
        answers,
    )
