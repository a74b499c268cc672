"""The catalog, a package for each puzzle, and what the hat puzzles share."""
