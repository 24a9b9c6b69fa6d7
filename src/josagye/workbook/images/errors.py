"""No message quotes a picture's address, which may be signed."""

from josagye.errors import UserError

MAX_BYTES = 16 * 2**20


class BadPicture(UserError):
    """Staff must mend the cell or the file."""


class PictureUnreachable(BadPicture):
    """Another try may succeed."""


def within_size(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise BadPicture(f"그림은 {MAX_BYTES // 2**20}MB까지 읽습니다. 크기를 줄여 주세요.")
    return data
