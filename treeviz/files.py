"""Saving a page without putting anything else at risk."""

import os
import re
from pathlib import Path
from secrets import token_hex


def checked(path: str | os.PathLike[str], source: str = "") -> Path:
    """Where a page may be written: not over its `source`, nor over any file that is not a page."""
    target, table = Path(path).expanduser(), Path(source).expanduser()
    if target.is_file() and ((table.is_file() and table.samefile(target)) or not _is_page(target)):
        raise ValueError(
            f"Saving would overwrite {path}, which is no web page. Choose another name."
        )
    return target


def save_html(path: str | os.PathLike[str], html: str) -> None:
    """Write the whole page or nothing."""
    target = checked(path)
    if target.is_char_device() or target.is_fifo():  # such as /dev/stdout
        target.write_text(html, "utf-8")
        return
    target = target.resolve()
    draft = target.with_name(f".{token_hex(8)}.part")
    try:
        draft.write_text(html, "utf-8")
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


def _is_page(path: Path) -> bool:
    """Whatever its name: a table has several lines, and does not open with a tag."""
    with path.open("rb") as file:
        start = file.read(1 << 20).strip()
    is_tagged = re.match(rb"<[!a-z][^\n]*>", start, re.IGNORECASE)
    return bool(is_tagged) or not re.search(rb"[\r\n\0]", start)
