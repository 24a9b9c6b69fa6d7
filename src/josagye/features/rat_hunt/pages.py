"""A hunt in the console and on the rehearsal page."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from josagye.features.rat_hunt.game_type import HuntRunner
from josagye.features.rat_hunt.rules.state import Hunt
from josagye.referee.pages.display import Button, Gauge
from josagye.referee.pages.game_view import GameView
from josagye.referee.pages.parts import RehearsalParts


class HuntView(GameView[Hunt]):
    noun = "쥐잡기"
    keenness: ClassVar[Mapping[str, int]] = {"공격": 6, "더블어택": 6, "심안": 6, "트루데미지": 6, "방어": 3}
    prose: ClassVar[Mapping[str, Sequence[str]]] = {
        "공격": ("간다.", "(단숨에 거리를 좁힌다.)", "빈틈이야."),
        "방어": ("(뒤로 반걸음 물러선다.)", "그 정도로는 안 돼."),
    }

    def title(self, runner: HuntRunner) -> str:
        return f"{runner.state.master.name}의 쥐잡기"

    def player_name(self, runner: HuntRunner, player_id: str) -> str:
        hunter = runner.state.hunter(player_id)
        return hunter.name if hunter else super().player_name(runner, player_id)

    def gauges(self, runner: HuntRunner) -> list[Gauge]:
        hunt = runner.state
        if not hunt.round:
            return []
        boss = Gauge("쥐", hunt.boss.hp, hunt.boss.max_hp, note=f"방어력 {hunt.boss.defence}")
        party = (
            Gauge(h.name, h.hp, h.max_hp, note=f"무기 {h.weapon} · 방어구 {h.armour}") for h in hunt.hunters
        )
        return [boss, *party]


REHEARSAL = RehearsalParts(pastimes=lambda context, who: [Button("쥐잡기", "[쥐잡기]")])
