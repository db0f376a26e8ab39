"""A visitor's own table, and their corrections to the way it is read.

The reader needs pandas, which is slow to import. So it is imported when the first file comes.
"""

from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from treeviz.datasets import Dataset, TableError
from treeviz.figures import text
from treeviz.lessons.common.holdout import FEWEST_ROWS

if TYPE_CHECKING:
    from treeviz.datasets.reader import Survey

Corrections = dict[str, Any]  # arguments of `read_table`

CHOICES = "target", "task", "use"  # these need no new reading
OF_COLUMNS = *CHOICES, "types"


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, the corrections, and what comes of them: a dataset or a problem."""

    raw: bytes
    digest: str
    corrections: Corrections
    survey: "Survey"
    dataset: Dataset | None
    problem: str
    secret: str = field(default_factory=lambda: token_hex(16))

    @classmethod
    def read(cls, name: str, raw: bytes, corrections: Corrections) -> "Upload":
        """Raises TableError if the file cannot be read that way."""
        from treeviz.datasets.reader import examine

        layout = {key: value for key, value in corrections.items() if key not in OF_COLUMNS}
        # A type may be for a column that another header row or sheet had.
        survey = examine(name, raw, **layout, types=corrections.get("types"), skip_absent=True)
        return cls(raw, sha256(raw).hexdigest(), {}, survey, None, "").choose(corrections)

    def choose(self, corrections: Corrections) -> "Upload":
        """With another target or other features. Choices of absent columns are kept, unused."""
        target, task = corrections.get("target"), corrections.get("task")
        if target and target not in names(self.survey):
            target = task = None
        use = _present(corrections.get("use", {}), self.survey)
        use.pop(self.survey.target(target).name, None)
        try:
            data = self.survey.dataset(target, task, use)
            if (rows := len(data.y)) < FEWEST_ROWS:
                raise TableError(
                    f"It has {text.count(rows, 'row')}, and lessons need {FEWEST_ROWS} or more."
                )
        except TableError as error:
            return Upload(self.raw, self.digest, corrections, self.survey, None, str(error))
        return Upload(self.raw, self.digest, corrections, self.survey, data, "")

    @property
    def target(self) -> str:
        chosen = self.corrections.get("target")
        return self.survey.target(chosen if chosen in names(self.survey) else None).name

    @property
    def left_out(self) -> dict[str, str]:
        use = _present(self.corrections.get("use", {}), self.survey)
        return self.survey.left_out(self.survey.target(self.target), use)


@dataclass
class Shelf:
    """What a visitor has uploaded. A correction that spoils a table leaves the last one in use."""

    shown: Upload | None = None  # on the Data page
    in_use: Upload | None = None  # the last that gave a dataset
    awaited: dict[str, Any] | None = None  # the memo of a file that has to be chosen again
    known: dict[tuple[str, str | None], Corrections] = field(default_factory=dict)  # by file, sheet
    refusal: str = ""  # why the last file or correction was not taken

    def add(self, name: str, raw: bytes) -> None:
        """Read a file: as it was last corrected, if it has been here before."""
        from treeviz.datasets.reader import quoted

        try:
            corrections = self.known.get((sha256(raw).hexdigest(), None))
            upload = Upload.read(name, raw, corrections or {})
            before = self.in_use
            if corrections is None and before and names(before.survey) == names(upload.survey):
                # A new version of the table in use. Its rows may have moved, but not its columns.
                kept = {k: v for k, v in before.corrections.items() if k in OF_COLUMNS}
                upload = Upload.read(name, raw, kept) if kept else upload
        except TableError as error:
            self.refusal = f"{quoted(name)} was not read. {error}"
        else:
            self._show(upload)

    def correct(self, change: Corrections) -> None:
        """Apply one more correction. None takes one back."""
        if not (old := self.shown):
            return
        wanted = old.corrections | change
        if "target" in change:
            wanted["task"] = None
        if "sheet" in change:
            wanted = self.known.get((old.digest, change["sheet"]), {}) | change
        self._read_as(old, {key: value for key, value in wanted.items() if value not in (None, {})})

    def clear_corrections(self) -> None:
        if self.shown:
            self._read_as(self.shown, {})

    def go_back(self) -> None:
        if self.in_use:
            self._show(self.in_use)

    def memo(self) -> dict[str, Any] | None:
        """Which file is in use, and the corrections of all."""
        if not (upload := self.in_use):
            return self.awaited
        known = self.known | {(upload.digest, None): upload.corrections}
        corrections = [[*which, each] for which, each in known.items()]
        return {"name": upload.survey.name, "digest": upload.digest, "corrections": corrections}

    def recall(self, memo: dict[str, Any], raw: bytes | None) -> None:
        self.awaited = memo
        self.known = {(digest, sheet): each for digest, sheet, each in memo["corrections"]}
        if raw:
            self.add(memo["name"], raw)

    def _read_as(self, old: Upload, wanted: Corrections) -> None:
        try:
            self._show(_corrected(old, wanted))
        except TableError as error:
            self.refusal = f"Nothing was changed. {error}"

    def _show(self, upload: Upload) -> None:
        self.shown, self.refusal = upload, ""
        for sheet in None, upload.survey.sheet:
            self.known[upload.digest, sheet] = upload.corrections
        if upload.dataset:
            self.in_use, self.awaited = upload, None


def names(survey: "Survey") -> list[str]:
    return [column.name for column in survey.columns]


def _present(by_column: dict[str, Any], survey: "Survey") -> dict[str, Any]:
    return {name: by_column[name] for name in names(survey) if name in by_column}


def _corrected(old: Upload, wanted: Corrections) -> Upload:
    keys = (wanted.keys() | old.corrections.keys()) - set(CHOICES)
    if all(wanted.get(key) == old.corrections.get(key) for key in keys):
        return old.choose(wanted)
    new = Upload.read(old.survey.name, old.raw, wanted)
    before, after = names(old.survey), names(new.survey)
    if before == after or len(before) != len(after) or old.survey.sheet != new.survey.sheet:
        return new
    # The same columns under other names, as from another header row or encoding.
    moved = _renamed(wanted, dict(zip(before, after, strict=True)))
    return Upload.read(old.survey.name, old.raw, wanted | moved) if moved else new


def _renamed(corrections: Corrections, new_names: dict[str, str]) -> Corrections:
    """Those of the corrections that name columns, with the new names."""
    moved: Corrections = {}
    if "target" in corrections:
        moved["target"] = new_names.get(corrections["target"], corrections["target"])
    for key in corrections.keys() & {"use", "types"}:
        moved[key] = {new_names.get(name, name): each for name, each in corrections[key].items()}
    return moved
