"""Drawing a `Chart` with pyqtgraph."""

import os

# pyqtgraph would prefer PyQt6 if that were installed too.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
