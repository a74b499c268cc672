import os

# Before Qt is imported. Set it to xcb to watch the tests.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
