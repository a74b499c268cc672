"""Drawing a `Chart` with pyqtgraph."""
