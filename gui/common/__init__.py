"""The theme, the canvas, preferences and small widgets."""
