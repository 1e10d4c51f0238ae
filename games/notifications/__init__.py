"""Calling players back to their tables: by an inbox, Web Push and mail."""
