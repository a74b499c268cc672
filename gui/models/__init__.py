"""A tab's state, with no widgets. Panels read it and call it."""
