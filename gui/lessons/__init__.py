"""A lesson in the window: its words beside a stage, and making one."""
