"""The line of hats."""
