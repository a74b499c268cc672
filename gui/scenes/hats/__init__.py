"""The pictures of the hat puzzles."""
