"""The app's side: a strategy file as a `Strategy`, and the child processes that play it."""
