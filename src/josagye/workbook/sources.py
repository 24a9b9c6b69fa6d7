"""Files and folders to a snapshot. Every function raises UserError, naming the file."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePath

from josagye.errors import UserError
from josagye.grids.cells import Grid
from josagye.grids.files import is_xlsx, read_grids
from josagye.text import clean
from josagye.workbook.layout import likeness
from josagye.workbook.limits import FILE_LIMITS, MAX_FILES
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.tabs.kinds import KINDS

_TEXT_SUFFIXES = (".csv", ".tsv")


def read_sources(paths: Iterable[Path]) -> Snapshot:
    """Each is an xlsx, a CSV file or a folder of CSV files. One that is named twice is read once."""
    snapshot, failures = Snapshot(), []
    for path in {path.absolute(): path for path in paths}.values():
        try:
            files = _files_in(path) if path.is_dir() else [path]
            grids = [grid for file in files for grid in _grids(_bytes_of(file), str(file))]
            if path.is_dir():
                _drop_document_names(grids)
            snapshot += Snapshot.of(clean(str(path)), grids)
        except UserError as error:
            failures.append(str(error))
        except OSError as error:
            cause = "파일이나 폴더가 없습니다" if isinstance(error, FileNotFoundError) else "열 수 없습니다"
            failures.append(f"{error.filename or path}: {cause}. 경로와 읽기 권한을 확인해 주세요.")
    if failures:
        raise UserError("\n".join(failures))
    return snapshot


def read_bytes(data: bytes, name: str) -> Snapshot:
    """An upload or a download. A CSV file's tab is named after `name`."""
    return Snapshot.of(clean(name), _grids(data, name))


def _files_in(folder: Path) -> list[Path]:
    """Without the lock files and resource forks that Excel and macOS leave beside them."""
    files = [
        file
        for file in folder.iterdir()
        if file.suffix.lower() in _TEXT_SUFFIXES and not file.name.startswith((".", "~$")) and file.is_file()
    ]
    if not files:
        raise UserError(
            f"{folder}: 폴더에 CSV 파일이 없습니다. xlsx라면 폴더가 아닌 그 파일을 지정해 주세요."
        )
    if len(files) > MAX_FILES:
        raise UserError(f"{folder}: 한 폴더의 CSV 파일은 {MAX_FILES}개까지 읽습니다.")
    return sorted(files, key=lambda file: unicodedata.normalize("NFC", file.name))


def _bytes_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(FILE_LIMITS.size + 1)


def _grids(data: bytes, name: str) -> list[Grid]:
    try:
        grids = read_grids(data, FILE_LIMITS, lambda grid: likeness(grid, KINDS))
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
    if not is_xlsx(data):
        if name.lower().endswith(".xlsx") and not likeness(grids[0], KINDS)[0]:
            raise UserError(f"{name}: xlsx 파일이 아니거나 저장이 끝나지 않았습니다. 다시 저장해 주세요.")
        grids[0].name = clean(PurePath(name).stem).strip()
    return grids


def _drop_document_names(grids: list[Grid]) -> None:
    """Google Sheets downloads a tab as `문서 이름 - 탭 이름.csv`. A lone `1층 - 복도.csv` stays whole."""
    if len(grids) > 1 and all(" - " in grid.name for grid in grids):
        for grid in grids:
            grid.name = grid.name.partition(" - ")[2].strip()
