"""Saving a tab's experiment, and asking before unsaved work is lost."""

import functools
from pathlib import Path

from core.files import experiment_file
from core.model.errors import Refusal
from core.model.numerals import listed
from gui.common import dialogs
from gui.common.dialogs import Then, do_nothing
from gui.shell.tab import Tab

EXPERIMENT_FILES = "Experiments (*.toml);;All files (*)"


def save(tab: Tab, then: Then = do_nothing) -> None:
    document = tab.state.document
    if document.path is None:
        save_as(tab, then)
    elif document.finish_typing():
        _write(tab, then, document.path)


def save_as(tab: Tab, then: Then = do_nothing) -> None:
    document = tab.state.document
    if document.finish_typing():
        name = str(document.path or f"{document.puzzle.key}.toml")
        write = functools.partial(_write, tab, then)
        dialogs.ask_for_path(tab, tab.preferences, "Save the experiment", EXPERIMENT_FILES, write, name)


def ask_before_losing(tab: Tab, then: Then) -> None:
    """Only if there is something to lose."""
    document = tab.state.document
    if document.modified:
        made = "" if document.path else listed(document.hand_made)
        dialogs.ask_to_save(tab, document.path, made, functools.partial(save, tab, then), then)
    else:
        then()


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
    else:
        dialogs.ask_to_replace(tab, str(clash), "experiment", functools.partial(save_as, tab, then), replace)
