"""Scheduled posts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, time

from josagye.formulas import parse_effects, parse_text
from josagye.text import fold, without_mentions_or_links
from josagye.workbook import times, values
from josagye.workbook.checking import Checker, trees
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import CharacterRow, PostReach, ScheduledPost, Story
from josagye.workbook.tabs.stories import POST_COLUMNS, handles_in, read_post, without_address

KIND = TabKind(
    "예약",
    (
        Column("날짜", required=True, terse=True),
        Column("시간", ("시각",), required=True, terse=True),
        *POST_COLUMNS,
        Column("범위"),
        Column("대상"),
        Column("효과", language=parse_effects),
    ),
)

_EVERYONE = "전원"
_STARTS_STORY = re.compile(r"\[\s*스진\s*/([^\[\]]+)\]")
_reach = values.one_of(PostReach, DM=PostReach.DM, 다이렉트=PostReach.DM, 팔로워만=PostReach.FOLLOWERS)


class _Addressees:
    """What the 대상 column may name. A name beats a faction, and that a nickname or a handle."""

    def __init__(self, characters: Iterable[CharacterRow]) -> None:
        everyone = list(characters)
        self._handles = {_EVERYONE: [who.handle for who in everyone]}
        self._spellings = {_EVERYONE: _EVERYONE}
        for field in ("handle", "nickname", "faction", "name"):
            groups: dict[str, list[str]] = {}
            for who in everyone:
                if word := getattr(who, field):
                    groups.setdefault(fold(word), []).append(who.handle)
                    self._spellings[fold(word)] = word
            self._handles |= groups
        self._by_given_name: dict[str, list[str]] = {}
        for who in everyone:
            for part in {*who.name.split(), who.name[-2:]}:
                self._by_given_name.setdefault(fold(part), []).append(who.name)

    def _in_full(self, word: str) -> str:
        """하린 will do for 서하린, as it does in a command, unless someone else is a 하린 too."""
        names = self._by_given_name.get(fold(word), [])
        return names[0] if len(names) == 1 and fold(word) not in self._spellings else word

    def named_in(self, line: Line) -> tuple[str, ...]:
        words = (word.removeprefix("@") for word in values.parts(line.text("대상")))
        found = line.refer("대상", map(self._in_full, words), self._spellings, "명단")
        return tuple(dict.fromkeys(handle for word in found for handle in self._handles[fold(word)]))


def read(
    lines: Iterable[Line],
    checker: Checker,
    characters: Iterable[CharacterRow],
    stories: Mapping[str, Story],
    imported_on: date,
) -> tuple[ScheduledPost, ...]:
    addressees = _Addressees(characters)
    return tuple(_post(line, checker, addressees, stories, imported_on) for line in lines)


def _post(
    line: Line, checker: Checker, addressees: _Addressees, stories: Mapping[str, Story], imported_on: date
) -> ScheduledPost:
    weekdays = times.weekdays(line.text("날짜"))
    day = None if weekdays else line.need("날짜", lambda text: times.day(text, imported_on))
    reach = line.read("범위", _reach, PostReach.GENERAL)
    has_targets, is_private = bool(line.text("대상")), reach is PostReach.DM or "범위" in line.faulty
    scope = replace(checker.scope, actor=has_targets, target=has_targets, refusal=False, private=is_private)
    effects = checker.effects(line, "효과", scope, trees(line.parse("문구", parse_text)))
    # A DM is filled in for each of 대상; any other post is nobody's.
    nobody = replace(scope, actor=False, target=False)
    text_scope = checker.after(line, "효과", effects, scope) if is_private or not has_targets else nobody
    post = ScheduledPost(
        line.here,
        day,
        weekdays or frozenset(),
        line.need("시간", times.clock) or time(0, 0),
        read_post(line, checker, text_scope),
        reach,
        targets=addressees.named_in(line),
        effects=effects,
        story=_story(line, stories),
        lacks_year=times.lacks_year(line.text("날짜")),
    )
    if not (line.text("효과") or line.text("이미지")):
        line.need("문구", str)
    if reach is PostReach.DM and not post.story:
        _check_readers(line, post)
    return post


def _check_readers(line: Line, row: ScheduledPost) -> None:
    if not (row.post.mentions or line.text("대상") or "문구" in line.faulty):
        line.fault("범위", "디엠을 받을 사람이 없습니다. 문구에 @아이디를 넣거나 대상 칸을 채워 주세요.")
    spoken_of = handles_in(without_address(line.text("문구")))
    addressed = {*row.targets, *(handle for handle in row.post.mentions if handle not in spoken_of)}
    if addressed and (others := [handle for handle in spoken_of if handle not in addressed]):
        advice = "이 디엠은 글 속의 아이디에게도 갑니다: {}. 받으면 안 되는 사람이라면 @를 빼 주세요."
        line.warn("문구", advice.format(", ".join(others)))


def _story(line: Line, stories: Mapping[str, Story]) -> str | None:
    found = _STARTS_STORY.fullmatch(without_mentions_or_links(line.text("문구")).strip())
    if not found:
        return None
    if story := stories.get(fold(found[1])):
        return story.name
    names = (each.name for each in stories.values())
    line.warn(
        "문구", f"없는 스토리입니다. {values.suggestion(found[1], names, '그 이름의 탭을 만들어 주세요.')}"
    )
    return found[1].strip()
