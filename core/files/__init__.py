"""Experiment and CSV files, and the examples."""
