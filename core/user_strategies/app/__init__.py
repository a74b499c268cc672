"""The app's side: a strategy file as a `Strategy`, and the child processes that play it.

`strategy.FileStrategy` holds the file's text. For each batch it borrows a child from the pool in `children`, opens
a session there if need be, and asks for the scores. While it waits, `process.Child` enforces the limits on time and
memory, and passes what the file prints to `output`. Afterwards `ceiling` flags a result that is too good to be true.
"""
