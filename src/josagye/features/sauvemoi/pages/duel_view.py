"""A duel on the pages."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from josagye.features.sauvemoi.game_type import DECLARATIONS, DuelRunner
from josagye.features.sauvemoi.rules.duel_state import NEEDS_DIE, Duel, Fighter
from josagye.features.sauvemoi.rules.sheet import DIE, MAX_HP
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.referee.pages.display import Button, Gauge
from josagye.referee.pages.game_view import GameView

_ROLL = f"D{DIE}"
_WITH_DIE = {DECLARATIONS[declaration] for declaration in NEEDS_DIE}


class DuelView(GameView[Duel]):
    noun = "전투"
    window_notice = (
        "판정은 봇이 글을 올리고 스킬 DM까지 읽은 뒤에 납니다. "
        "봇이나 플랫폼이 멈춘 동안에는 이 전투도 여기서 기다립니다."
    )
    window_advice = "판정을 기다리는 시간입니다. 스킬을 보내거나, 그대로 진행하세요."
    keenness: ClassVar[Mapping[str, int]] = {"공격": 6, "방어": 3, "반격": 2}
    prose: ClassVar[Mapping[str, Sequence[str]]] = {
        "선공": ("(자세를 낮춘다.)", "준비됐어.", "(숨을 고른다.)"),
        "공격": ("간다.", "(단숨에 거리를 좁힌다.)", "빈틈이야."),
        "방어": ("(뒤로 반걸음 물러선다.)", "그 정도로는 안 돼."),
        "반격": ("(피하지 않고 맞받아친다.)", "기다렸어."),
    }

    def title(self, runner: DuelRunner) -> str:
        duel = runner.state
        place = "대련" if duel.practice else f"{duel.cell}번 칸" if duel.cell else "전투"
        return f"{place} · {' 대 '.join(fighter.name for fighter in duel.fighters)}"

    def gauges(self, runner: DuelRunner) -> list[Gauge]:
        duel = runner.state
        return [Gauge(f.name, f.hp, MAX_HP, f.shield, _skill_note(duel, f)) for f in duel.fighters]

    def buttons(self, runner: DuelRunner, player_id: str) -> list[Button]:
        """A declaration brings its die, until one has been rolled."""
        choices = runner.game_type.choices(runner.state, player_id)
        if runner.state.fighter(player_id).die is not None:
            return [Button(choice, f"[{choice}]") for choice in choices if choice != _ROLL]
        return [Button(c, f"[{_ROLL}] [{c}]" if c in _WITH_DIE else f"[{c}]") for c in choices]

    def is_part_of_day(self, runner: DuelRunner) -> bool:
        return bool(runner.state.cell)


def _skill_note(duel: Duel, fighter: Fighter) -> str:
    if not fighter.skill:
        return ""
    use = " · 대기 중" if fighter.id in duel.armed else " · 사용함" if fighter.skill_spent else ""
    return SKILLS[fighter.skill].name + use
