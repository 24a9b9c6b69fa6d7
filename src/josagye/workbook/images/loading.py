"""A picture's cell to its bytes."""

import unicodedata
from collections.abc import Callable
from pathlib import Path

from josagye.workbook.google.links import is_link
from josagye.workbook.images.download import download
from josagye.workbook.images.errors import MAX_BYTES, BadPicture, within_size
from josagye.workbook.model import Picture


def load_picture(picture: Picture, fetch: Callable[[str], bytes] = download) -> bytes:
    """A PNG that either platform takes. It blocks, and raises BadPicture, naming the cell."""
    from josagye.workbook.images.png import as_png  # Pillow is large, and most posts have no picture

    try:
        return as_png(fetch(picture.address) if picture.is_remote else _read_file(picture))
    except BadPicture as error:
        raise type(error)(f"{picture.where}: {error}") from None


def _read_file(picture: Picture) -> bytes:
    source = Path(picture.source)
    try:
        # An upload has only a name, which must not be taken for a file in the working folder.
        if is_link(picture.source) or not source.exists():
            raise BadPicture(
                "운영 시트가 봇이 있는 곳의 파일이 아니어서 그림 파일을 찾을 수 없습니다. "
                "그림의 https:// 주소를 적어 주세요."
            )
        folder = (source if source.is_dir() else source.parent).resolve()
        file = _as_spelled_on_disk(folder, picture.address).resolve()
        if not file.is_relative_to(folder):
            raise BadPicture("그림 파일은 운영 시트와 같은 폴더나 그 아래에 두어 주세요.")
        if not file.is_file():
            raise BadPicture(f"그림 파일이 없습니다: {picture.address}. 이름과 폴더를 확인해 주세요.")
        with file.open("rb") as opened:
            return within_size(opened.read(MAX_BYTES + 1))
    except (OSError, ValueError, RuntimeError):  # the last is for a loop of links
        raise BadPicture(
            f"그림 파일을 열 수 없습니다: {picture.address}. 읽기 권한을 확인해 주세요."
        ) from None


def _as_spelled_on_disk(folder: Path, address: str) -> Path:
    """A Mac decomposes Hangul names and Windows ignores case, while a server does neither."""
    path = folder
    for part in Path(address.replace("\\", "/")).parts:
        if (path / part).exists() or not path.is_dir():
            path /= part
        else:
            path = min(
                (each for each in path.iterdir() if _key(each.name) == _key(part)), default=path / part
            )
    return path


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
