"""The baselines: each puzzle as one would write it in plain Python, with no referee and no histogram.

A puzzle's module has `play(trials, size)` for its default strategy, and the `SIZES` at which to compare.
"""
