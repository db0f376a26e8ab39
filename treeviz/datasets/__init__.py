"""Data for the lessons: built in, generated, or read from a user's file. Begin at `reader`."""

from .built_in import TITLES, available, load
from .dataset import Dataset, Task, default_task
from .generated import GENERATED
from .grid import TableError
from .reader import read_table

__all__ = [
    "GENERATED",
    "TITLES",
    "Dataset",
    "TableError",
    "Task",
    "available",
    "default_task",
    "load",
    "read_table",
]
