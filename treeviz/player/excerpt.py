"""Some notches of a panel, to be played at another place on another slider."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from treeviz.player.scene import ALWAYS, Chart, Mark, Notes, Panel


def excerpt(panel: Panel, notches: Sequence[int], first: int = 0) -> Panel:
    """The panel that shows, from notch `first` on, what this one shows at each of `notches`."""

    def moved(marks: Iterable[Mark]) -> list[Mark]:
        kept = []
        for each in marks:
            begin, end = each.get("on", ALWAYS)
            at = first
            for shows, run in groupby(begin <= notch < end for notch in notches):
                on = at, at + len(list(run))
                if shows:
                    kept.append(each | {"on": on})
                at = on[1]
        return kept

    if isinstance(panel, Chart):
        layers = [layer | {"marks": moved(layer["marks"])} for layer in panel.layers]
        return replace(panel, layers=layers, cards=moved(panel.cards), drag={}, opens=False)
    if isinstance(panel, Notes):
        return replace(panel, notes=moved(panel.notes))
    return replace(panel, blocks=moved(panel.blocks))
