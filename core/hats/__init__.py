"""The seven hats."""
