"""설정."""

from collections.abc import Callable, Iterable
from typing import Any

from josagye.text import fold
from josagye.workbook import times, values
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import Options

KIND = TabKind("설정", (Column("항목", required=True), Column("값", required=True)))


def _command(text: str) -> str:
    return values.name(text.strip("[]【】"))


def _searches(text: str) -> int | None:
    return values.limit(text) or None


_ENTRIES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "재화 이름": ("currency", values.name),
    "양도": ("gifts", values.flag),
    "출석 보상": ("attendance_reward", values.count),
    "하루 조사 횟수": ("daily_searches", _searches),
    "툿 보상 기준": ("posts_per_reward", values.count),
    "툿 보상 재화": ("post_reward", values.count),
    "랜덤박스 명령어": ("box_command", _command),
    "하루 시작": ("day_start", times.clock),
    "체력 이름": ("health_name", values.name),
}
_BY_KEY = {fold(entry): meaning for entry, meaning in _ENTRIES.items()}


def read(lines: Iterable[Line]) -> dict[str, Any]:
    """The fields of `Options` that staff have set."""
    given: dict[str, Any] = {}
    first: dict[str, Line] = {}
    for line in lines:
        entry = line.need("항목", fold)
        if entry in _BY_KEY:
            field, reader = _BY_KEY[entry]
            value = line.read("값", reader, getattr(Options(), field))
            earlier = first.setdefault(field, line)
            if given.setdefault(field, value) != value and not earlier.faulty:
                line.fault("값", f"{earlier.where('값')}의 값과 다릅니다. 한 행만 남겨 주세요.")
        elif entry and any(word in entry for word in ("운영", "관리자", "총괄", "스탭", "스태프")):
            line.warn("항목", "읽지 않는 항목입니다. 운영진은 시트가 아닌 봇의 설정 파일에서 정합니다.")
        elif entry:
            advice = values.suggestion(entry, _ENTRIES, f"읽는 항목: {', '.join(_ENTRIES)}")
            line.warn("항목", f"읽지 않는 항목입니다. {advice}")
    if given.get("posts_per_reward") == 0:  # the command is off, and nobody divides by 0
        given |= {"posts_per_reward": Options().posts_per_reward, "post_reward": 0}
    return given


def check_box_command(lines: Iterable[Line], options: Options, commands: Iterable[str]) -> None:
    """`commands` are those in force, which it must not hide."""
    if fold(options.box_command) in map(fold, commands) and options.box_command != Options().box_command:
        for line in lines:
            if fold(line.text("항목")) == fold("랜덤박스 명령어"):
                line.fault("값", "이미 있는 명령의 이름입니다. 다른 이름을 적어 주세요.")
