"""Finding the solver's processes."""

import contextlib

import psutil


def solvers():
    found = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error, OSError):  # One that is starting or ending may give no command line.
            if "program.py" in str(child.cmdline()):
                found.append(child)
    return found
