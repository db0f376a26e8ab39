"""Weka's ARFF: declared columns above delimited rows."""

import re

from treeviz.datasets import TableError

from .wording import quoted

QUOTED = r"""'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+\""""
ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({QUOTED}|[^\s{{]+)\s*(\{{|\w*)")
# A string or a date is read by its cells, like any column.
KINDS = {"{": "exact text", "numeric": "number", "real": "number", "integer": "number"}


def is_arff(text: str) -> bool:
    return re.match(r"(?i)(\s*+%.*\n)*+\s*@relation\b", text) is not None


def as_csv(text: str) -> tuple[str, int, dict[str, str]]:
    """The same lines as CSV, the number of the one with the names, and the declared types."""
    head, *data = re.split(r"(?im)^[ \t]*@data\b.*", text, maxsplit=1)
    columns = [(_unquoted(name), kind.lower()) for name, kind in ATTRIBUTE.findall(head)]
    if not data or not columns:
        raise TableError("An ARFF file needs @attribute lines and then a @data line.")
    for name, kind in columns:
        if kind not in (*KINDS, "string", "date"):
            raise TableError(f"The ARFF type {quoted(kind)} of {quoted(name)} cannot be read.")

    def respelled(found: re.Match[str]) -> str:
        if found[0] == "{":
            raise TableError("Sparse or weighted ARFF rows, in braces, cannot be read.")
        return "" if found[0][0] in "%?" else _cell(_unquoted(found[0]))

    rows = re.sub(rf"{QUOTED}|%.*|\{{|(?<![^,\s])\?(?![^,\s])", respelled, data[0])
    above = head.count("\n")
    names = ",".join(_cell(name) for name, _ in columns)
    kinds = {name: KINDS[kind] for name, kind in columns if kind in KINDS}
    return "\n" * above + names + rows.replace("\t", " "), above + 1, kinds


def _unquoted(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    return re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], text[1:-1])


def _cell(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
