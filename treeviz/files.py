"""Saving a page without putting anything else at risk."""

import os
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
    if target.exists() and not target.is_file():  # such as /dev/stdout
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
    if path.resolve().suffix.lower() in (".html", ".htm"):
        return True
    with path.open("rb") as file:
        start = file.read(100).lstrip().lower()
    return not start or start.startswith((b"<!doctype html", b"<html"))
