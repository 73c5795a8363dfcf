"""Which engines run on a sample."""

from reductions.engines.search import NAME, python_search
from reductions.engines.task import Steps, Task


def start(task: Task, engine: str) -> Steps:
    """Set the named engine to work."""
    task.engine = NAME
    return python_search(task)
