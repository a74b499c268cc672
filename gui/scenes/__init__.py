"""One picture for each puzzle. A scene draws a played trial, and decides nothing."""
