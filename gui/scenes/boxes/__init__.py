"""The picture of the boxes."""
