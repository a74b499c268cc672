"""The window, its tabs and menus, and what comes into it and goes out."""
