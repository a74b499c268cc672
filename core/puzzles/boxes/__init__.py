"""The 100 boxes."""
