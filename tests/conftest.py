import os

# Before Qt is imported. Set it to xcb to watch the tests.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

pytest_plugins = ["tests.support.command_line", "tests.support.strategy_files"]
