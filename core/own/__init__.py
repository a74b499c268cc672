"""Strategies from users' files, played and audited in child processes.

In the app: `strategy`, `source`, `ceiling`, `templates`, `children`, `process` and `output`.
In a child: `boot`, `worker`, `lifeline`, `session`, `table`, `audit`, `loading` and `generators`.
In both: `messages` and `faults`.
"""
