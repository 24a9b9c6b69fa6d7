"""A workbook's pictures. They are fetched before its import enters the inbox, so no command waits for one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from josagye.errors import UserError
from josagye.referee.context import Context
from josagye.referee.workbooks import VERSIONS
from josagye.store.pictures import stored_picture
from josagye.workbook.model import Picture, Workbook


class BadPictures(UserError):
    def __init__(self, failures: Sequence[str]) -> None:
        heading = f"그림 {len(failures)}개를 읽지 못해 아무것도 바꾸지 않았습니다."
        super().__init__("\n".join([heading, *(f"- {failure}" for failure in failures)]))
        self.failures = failures


def picture_of(
    context: Context, picture: Picture | None, version: int | None = None
) -> dict[str, Any] | None:
    """For a post, from that version of the workbook or else the one in force."""
    edition = context.edition
    if version is not None:
        edition = context.configuration.edition(context.records, context.records.need(VERSIONS, str(version)))
    digest = picture and edition.pictures.get(_key(picture))
    return stored_picture(digest) if digest else None


def fetch_pictures(
    book: Workbook,
    keep: Callable[[bytes], str],
    files_only: bool = False,
    stored: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """Each once, handed to `keep` for its digest. It blocks, and raises BadPictures.

    An address in `stored`, an earlier result, is not fetched again: many expire within a day.
    """
    from josagye.workbook.images.errors import BadPicture
    from josagye.workbook.images.loading import load_picture

    digests, failures = {}, []
    wanted = (each for each in _pictures(book) if each and not (files_only and each.is_remote))
    for key, picture in {_key(each): each for each in wanted}.items():
        known = stored.get(key) if stored and picture.is_remote else None
        try:
            digests[key] = known or keep(load_picture(picture))
        except BadPicture as error:
            failures.append(str(error))
    if failures:
        raise BadPictures(failures)
    return digests


def _key(picture: Picture) -> str:
    return picture.address if picture.is_remote else f"{picture.source}|{picture.address}"


def _pictures(book: Workbook) -> Iterator[Picture | None]:
    commands = [each.command for each in book.keywords] + [box.command for box in book.boxes.values()]
    commands += [book.fortune] if book.fortune else []
    commands += [each for place in book.places.values() for each in (place.entry, *place.points.values())]
    yield from (row.picture for command in commands for row in command.rows)
    yield from (scheduled.post.picture for scheduled in book.schedule)
    yield from (line.post.picture for story in book.stories.values() for line in story.lines)
