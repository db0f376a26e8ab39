"""Data for the lessons: built in or generated. `reader` makes the same from a user's file."""

from .built_in import TITLES, available, load
from .dataset import Dataset, TableError, Task, default_task
from .generated import GENERATED

__all__ = [
    "GENERATED",
    "TITLES",
    "Dataset",
    "TableError",
    "Task",
    "available",
    "default_task",
    "load",
]
