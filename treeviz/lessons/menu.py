"""How a host groups its pages, so that a newcomer sees a few choices and an obvious first one."""

from collections.abc import Collection

FIRST = "tour", "New to trees? Take the tour"  # the page that the opening page offers, and how
MORE_LESSONS = "More lessons"  # also takes every page that no group names
GROUPS = {  # the first has no heading: its pages are always in view
    "": ("tour", "grow", "overfit", "draw", "data"),
    MORE_LESSONS: (),
    "Exercises": ("practice", "worksheets"),
}


def menu(pages: Collection[str]) -> dict[str, list[str]]:
    """The pages that a host has, by heading."""
    groups = {head: [name for name in names if name in pages] for head, names in GROUPS.items()}
    named = {name for names in GROUPS.values() for name in names}
    groups[MORE_LESSONS] += [name for name in pages if name not in named]
    return {head: names for head, names in groups.items() if names}
