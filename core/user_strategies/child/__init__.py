"""The child's side: loading a strategy file, playing it and auditing it."""
