"""Hats with passing."""
