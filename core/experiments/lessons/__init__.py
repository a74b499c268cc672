"""Lessons: steps of words beside a live picture, with their figures and formulas."""
