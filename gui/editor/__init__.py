"""The editor for strategy files."""
