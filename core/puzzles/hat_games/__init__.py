"""What the hat puzzles share: a deal gives each prisoner any colour."""
