"""Weka's ARFF: declared columns above delimited rows."""

import re
from dataclasses import replace

from treeviz.datasets import TableError

from .survey import FileOptions
from .wording import quoted

QUOTED = r"""'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+\""""
ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({QUOTED}|[^\s{{]+)\s*(\{{|\w*)")
# A string or a date is read by its cells, like any column.
KINDS = {"{": "exact text", "numeric": "number", "real": "number", "integer": "number"}


def is_arff(text: str) -> bool:
    return re.match(r"(?i)(\s*+%.*\n)*+\s*@relation\b", text) is not None


def as_csv(text: str, asked: FileOptions) -> tuple[str, dict[str, str], FileOptions]:
    """The same lines as CSV, the declared types, and the settings that the format fixes."""
    head, *data = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    columns = [(_unquoted(name), kind.lower()) for name, kind in ATTRIBUTE.findall(head)]
    if not columns or not "".join(data).strip():
        raise TableError(
            "An ARFF file needs @attribute lines and then a @data line above its rows."
        )
    for name, kind in columns:
        if kind not in (*KINDS, "string", "date"):
            raise TableError(f"The ARFF type {quoted(kind)} of {quoted(name)} cannot be read.")

    def respelled(found: re.Match[str]) -> str:
        if found[0] == "{":
            raise TableError("Sparse or weighted ARFF rows, in braces, cannot be read.")
        return "" if found[0][0] in "%?" else _cell(_unquoted(found[0]))

    rows = re.sub(rf"(?<!\\)(?:{QUOTED})|%.*|\{{|(?<![^,\s])\?(?![^,\s])", respelled, data[0])
    header = head.count("\n") + 1
    names = "\n" * (header - 1) + ",".join(_cell(name) for name, _ in columns)
    text = names + rows.replace("\t", " ").rstrip()
    first, last = asked.first_row or header + 1, asked.last_row or text.count("\n") + 1
    fixed = replace(
        asked, header=header, first_row=first, last_row=last, separator=",", decimal="."
    )
    return text, {name: KINDS[kind] for name, kind in columns if kind in KINDS}, fixed


def _unquoted(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], text[1:-1])


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
