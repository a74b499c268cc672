"""pyqtgraph is left out of the launch, which it would slow."""

import importlib


def load_plots() -> None:
    """Before any work that may load numba. If two threads import one package at once, Python can fail either."""
    importlib.import_module("gui.plots.view")
