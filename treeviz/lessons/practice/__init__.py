"""Practice: exercises that are checked at once."""

from treeviz.lessons.practice.lesson import LESSON

__all__ = ["LESSON"]
