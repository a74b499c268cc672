"""Strategies from users' files. They run only in child processes, so that none can hang or crash the app.

`source` reads a file, and `app` wraps it as a `Strategy`, which sends the text and batches of deals to a child.
There, `child` loads the text, plays the deals under the puzzle's referee, audits some, and replies with the scores.

Both sides use the rest: `written` says what a file's code means without running it, `messages` is all that passes
between them, and `faults` words a failure.
"""

import sys

base = 1  # The number that messages give to the first prisoner and the first box.


def end_children() -> None:
    """End every child process. Their module is slow to import, and there can be none unless it has been."""
    if children := sys.modules.get(f"{__name__}.app.children"):
        children.shut_down()
