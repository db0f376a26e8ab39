"""The Worked lesson. Begin at `lesson`."""

from treeviz.lessons.worked.lesson import LESSON

__all__ = ["LESSON"]
