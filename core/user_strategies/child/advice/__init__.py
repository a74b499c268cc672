"""Saying where a file's author and the referee may have misunderstood each other."""
