"""Saving a page or a folder without putting anything else at risk."""

import io
import json
import os
import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

Contents = Mapping[str, str | bytes]  # by relative path, with "/" between its parts

LISTING = ".treeviz-{}.json"


def check_target(path: str | os.PathLike[str], source: str = "") -> Path:
    """Where a page may be written: not over its `source`, nor over any file that is not a page."""
    target, table = Path(path).expanduser(), Path(source).expanduser()
    if target.is_file() and ((table.is_file() and table.samefile(target)) or not _is_page(target)):
        raise ValueError(
            f"Saving would overwrite {path}, which is no web page. Choose another name."
        )
    return target


def save_html(path: str | os.PathLike[str], html: str) -> None:
    """Write the whole page or nothing."""
    target = check_target(path)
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


def save_folder(path: str | os.PathLike[str], contents: Contents, maker: str) -> None:
    """Write all the files or none, in place of those that the same `maker` saved there before.

    A hidden list holds a digest of each. A file that is not as listed is the user's, and stays.
    """
    folder, listing = Path(path).expanduser(), LISTING.format(maker)
    new = _with_list(contents, maker)
    digests = json.loads(new[listing])
    try:
        listed = _listed(folder / listing)
        old = [name for name in digests | listed if os.path.lexists(folder / name)]
        for name in old:
            if not _holds(folder / name, listed.get(name), digests.get(name)):
                why = "has been edited" if name in listed else "was not made by this command"
                raise ValueError(f"{folder / name} {why}. Move it, or choose another folder.")
        _swap(folder, [*old, listing], new)
    except OSError as error:
        raise OSError(f"Cannot write {path}: {error.strerror}.") from None


def saved_in(path: str | os.PathLike[str], maker: str) -> list[str]:
    """The files that `maker` saved in a folder, and that are still there."""
    folder = Path(path).expanduser()
    return [name for name in _listed(folder / LISTING.format(maker)) if (folder / name).exists()]


def zipped(contents: Contents, maker: str) -> bytes:
    """The folder that `save_folder` writes, as one download."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in _with_list(contents, maker).items():
            archive.writestr(name, content)
    return packed.getvalue()


def _with_list(contents: Contents, maker: str) -> dict[str, bytes]:
    """The files as bytes, and the hidden list of their digests."""
    new = {
        name: each.encode() if isinstance(each, str) else each for name, each in contents.items()
    }
    digests = {name: sha256(content).hexdigest() for name, content in new.items()}
    return new | {LISTING.format(maker): json.dumps(digests, indent=0).encode()}


def _listed(listing: Path) -> dict[str, str]:
    """The digests by name, for files in the list's folder only. A broken list counts as empty."""
    try:
        listed, folder = dict(json.loads(listing.read_bytes())), listing.parent.resolve()
        return {
            name: listed[name] for name in listed if folder in (folder / name).resolve().parents
        }
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return {}


def _holds(file: Path, *digests: str | None) -> bool:
    is_plain = file.is_file() and not file.is_symlink()
    return is_plain and sha256(file.read_bytes()).hexdigest() in digests


def _swap(folder: Path, old: list[str], new: dict[str, bytes]) -> None:
    """Write drafts, set the old files aside and move the drafts in. A failure undoes each step."""

    def make(place: Path) -> None:
        if not place.is_dir():
            make(place.parent)
            place.mkdir()
            undo.callback(place.rmdir)

    def move(source: Path, target: Path) -> None:
        make(target.parent)
        source.rename(target)
        moves.callback(target.rename, source)

    with ExitStack() as undo:
        make(folder)
        with TemporaryDirectory(".part", ".", folder) as name, ExitStack() as moves:
            drafts = {file: Path(name, f"new{place}") for place, file in enumerate(new)}
            for file, draft in drafts.items():
                draft.write_bytes(new[file])
            for place, file in enumerate(old):
                if (folder / file).exists():
                    move(folder / file, Path(name, f"old{place}"))
            for file, draft in drafts.items():
                move(draft, folder / file)
            moves.pop_all()
        undo.pop_all()
    for file in old:
        for parent in Path(file).parents[:-1]:
            with suppress(OSError):  # only if nothing is left in it
                (folder / parent).rmdir()


def _is_page(path: Path) -> bool:
    """Whether it opens with a tag, or is one line of text at most, as no table is."""
    with path.open("rb") as file:
        start = file.read(1 << 20).strip()
    is_tagged = re.match(rb"<[!a-z][^\n]*>", start, re.IGNORECASE)
    return bool(is_tagged) or not re.search(rb"[\r\n\0]", start)
