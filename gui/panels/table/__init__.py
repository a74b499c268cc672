"""Filling in a strategy as a table. It is imported only when it is first opened."""
