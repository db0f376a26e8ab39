"""Data for the lessons: built in or generated. `reader` makes the same from a user's file."""

from .built_in import TITLES, available, load
from .dataset import Dataset, Given, TableError
from .generated import GENERATED
from .task import Task, default_task, task_of

__all__ = [
    "GENERATED",
    "TITLES",
    "Dataset",
    "Given",
    "TableError",
    "Task",
    "available",
    "default_task",
    "load",
    "task_of",
]
