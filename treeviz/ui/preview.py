"""Rows in a grid."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from treeviz.cart import plain
from treeviz.datasets import Dataset

FIRST_ROWS, LONGEST_CELL = 50, 200
ROW_HEIGHT, ROWS_IN_VIEW = 30, 11


def first_rows(columns: Mapping[str, pd.Series]) -> None:
    rows = pd.DataFrame({name: _as_text(cells[:FIRST_ROWS]) for name, cells in columns.items()})
    st.dataframe(rows, hide_index=True, placeholder="", **height(len(rows)))


def all_rows(data: Dataset) -> None:
    rows = pd.concat([data.X, data.y], axis=1)
    rows.index += 1
    exact = {
        str(name): st.column_config.NumberColumn(format="plain")
        for name in rows.select_dtypes("number")
    }
    st.dataframe(rows, column_config=exact, placeholder="", **height(len(rows)))


def height(rows: int) -> dict[str, Any]:
    return {"row_height": ROW_HEIGHT, "height": min(rows, ROWS_IN_VIEW) * ROW_HEIGHT + 36}


def _as_text(cells: pd.Series) -> pd.Series:
    """The grid would round numbers to four decimals."""
    texts = cells if cells.dtype.kind == "M" else cells.map(plain, na_action="ignore")
    return texts.astype("str").str[:LONGEST_CELL]
