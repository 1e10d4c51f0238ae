"""Background jobs: an outbox table, and the runner that works through it inside `serve`."""

from games.jobs.outbox import Task, task

__all__ = ["Task", "task"]
