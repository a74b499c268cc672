"""A lesson as one web page, for homework."""
