"""Strategies from users' files, played and audited in child processes. Both sides use the modules here."""
