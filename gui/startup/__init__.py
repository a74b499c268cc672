"""Starting Qt, with a window or without."""
