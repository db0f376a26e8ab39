"""Data for the lessons: built in, generated, or read from a user's file."""

from .built_in import TITLES, available, load
from .dataset import Dataset, Task, default_task
from .generated import GENERATED

__all__ = ["GENERATED", "TITLES", "Dataset", "Task", "available", "default_task", "load"]
