"""The console's cards and a rehearsal's buttons."""

from collections.abc import Iterator
from functools import partial

from josagye.features.schedule import stories
from josagye.features.schedule.listing import MOST_LISTED, Entry, coming, held_entries
from josagye.features.schedule.records import undecided
from josagye.features.schedule.timetable import Timetable
from josagye.referee.context import Context
from josagye.referee.pages.display import Block, Button, Decision, Section, Table, Tag, Text
from josagye.referee.pages.parts import ConsoleParts, RehearsalParts

_GROUP = "예약과 스토리"
_FOR_GOOD = "올라간 글은 봇이 지우지 못합니다."


def console(timetable: Timetable) -> ConsoleParts:
    return ConsoleParts(decisions=_decisions, sections=partial(_sections, timetable))


def _decisions(context: Context) -> Iterator[Decision]:
    for entry in held_entries(context)[:MOST_LISTED]:
        yield Decision(
            f"{entry.number}번 예약을 보류했습니다",
            (entry.at, f"에 올릴 글이 한 시간 넘게 늦었습니다. {entry.excerpt} ({', '.join(entry.notes)})"),
            (
                Button("지금 올리기", f"[예약실행/{entry.number}]", confirm=f"지금 올릴까요? {_FOR_GOOD}"),
                Button("올리지 않기", f"[예약취소/{entry.number}]"),
            ),
        )


def _sections(timetable: Timetable, context: Context) -> Iterator[Section]:
    if entries := coming(timetable, context):
        table = Table(("시각", "글", ""), [_queue_row(entry) for entry in entries])
        yield Section("예약", [table], f"가까운 순서로 {MOST_LISTED}건까지 보입니다.")
    if blocks := list(_story_blocks(context)):
        yield Section("스토리", blocks)


def _queue_row(entry: Entry) -> list[Text | Button]:
    cancel = Button("취소", f"[예약취소/{entry.number}]") if entry.number else ""
    notes = [piece for note in entry.notes or ["공지"] for piece in (" ", Tag(note))]
    return [(entry.at,), (entry.excerpt, *notes), cancel]


def _story_blocks(context: Context) -> Iterator[Block]:
    running = {telling.name: telling for telling in stories.running(context).values()}
    rows: list[list[Text | Button]] = [
        [name, f"{telling.length}줄 중 {telling.line}번째", Button("중지", f"[스진 중지/{name}]")]
        for name, telling in running.items()
    ]
    rows += [
        [name, "대기", Button("시작", f"[스진/{name}]", confirm=f"{name} 스토리를 시작할까요? {_FOR_GOOD}")]
        for name in stories.names(context)
        if name not in running
    ]
    if rows:
        yield Table(("이름", "진행", ""), rows)


def _operator_buttons(context: Context) -> Iterator[Button]:
    yield Button("예약목록", "[예약목록]", direct=True, group=_GROUP)
    if undecided(context):
        yield Button("보류한 예약 올리기", "[예약실행/전부]", direct=True, awaited=True)
        yield Button("보류한 예약 취소", "[예약취소/전부]", direct=True, awaited=True)
    for name in stories.names(context):
        yield Button("스진", f"[스진/{name}]", direct=True, group=_GROUP, target=name)
    if stories.running(context):
        yield Button("스진 중지", "[스진 중지]", direct=True)


REHEARSAL = RehearsalParts(operator_buttons=_operator_buttons)
