"""Experiments as TOML files. Whatever format 1 reads today, every later release must read alike."""

from core.files.experiment_file.keys import FORMAT, KEYS, SWEEP_KEYS
from core.files.experiment_file.reading import loads, read
from core.files.experiment_file.writing import dumps, write

__all__ = ["FORMAT", "KEYS", "SWEEP_KEYS", "dumps", "loads", "read", "write"]
