"""Text as people type it: lists, tables, cycles and TOML."""
