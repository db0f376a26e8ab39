"""The tables and the answers as CSV.

Both are ASCII, which every spreadsheet reads alike, and no cell could be taken for a formula or a
date.
"""

import csv
import io
from collections.abc import Iterable, Sequence

from treeviz.cart import Table
from treeviz.figures import blackboard
from treeviz.figures.numbers import amount
from treeviz.practice.worksheets.series import Sheet, target_name


def table(table: Table) -> str:
    features = table.features
    rows = (
        [*(f.show(cell) for f, cell in zip(features, row, strict=True)), target_name(table, y)]
        for row, y in zip(table.X.tolist(), table.y.tolist(), strict=True)
    )
    return _csv([[*(feature.label for feature in features), table.target], *rows])


def answers(sheets: Sequence[Sheet]) -> str:
    rows = [_answers(sheet) for sheet in sheets]
    return _csv([rows[0].keys(), *(row.values() for row in rows)]).replace("≤", "<=")


def _answers(sheet: Sheet) -> dict[str, object]:
    trace, table = sheet.trace, sheet.table
    row: dict[str, object] = {"sheet": sheet.number}
    gains, rules = {}, []
    for at, node in enumerate(trace.nodes):
        where, name = blackboard.conditions(trace, at), "second" if at else "root"
        if not node.winner:
            rules.append(f"if {where} then {target_name(table, node.prediction)}")
            continue
        if at:
            row["second_node"] = where
        row[f"{name}_impurity"] = amount(node.group.impurity)
        row[f"{name}_split"] = blackboard.asked(table, node.winner)
        row[f"{name}_gain"] = amount(node.winner.gain)
        gains[f"{name}_candidates"] = " | ".join(
            f"{blackboard.asked(table, each)}: {amount(each.gain)}" for each in node.candidates
        )
    return row | {"prediction": sheet.prediction, "tree": " | ".join(rules)} | gains


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
