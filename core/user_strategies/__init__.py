"""Strategies from users' files, played and audited in child processes. Both sides use the modules here."""

import sys


def end_children() -> None:
    """Their module is slow to import, and there can be none unless it has been."""
    if children := sys.modules.get(f"{__name__}.app.children"):
        children.shut_down()
