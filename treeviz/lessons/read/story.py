"""What Read's slider walks through. Each view tells its own story about the tree."""

from collections.abc import Sequence
from typing import NamedTuple

from treeviz.player import Slider


class Story(NamedTuple):
    title: str  # of the tree's picture
    guide: str
    slider: Slider
    captions: Sequence[tuple[str, str]]
    focus: Sequence[str] = ()  # the node that is lit at each notch

    @classmethod
    def still(cls, title: str, guide: str, head: str, text: str) -> "Story":
        """One with a single caption, and so no slider."""
        return cls(title, guide, Slider("", [""]), [(head, text)])
