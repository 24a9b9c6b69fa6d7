"""What each effect does in a battle."""

from collections.abc import Sequence

from josagye.features.battles.rules import health, statuses
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.field import cell_name, cell_named, is_full, is_on
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.reading import FighterRun
from josagye.features.battles.rules.report import player_of
from josagye.features.battles.rules.state import Fighter, Sequel
from josagye.formulas import Channel, Declared, Fault, Kind, Value, Verb
from josagye.formulas.effects import whole
from josagye.formulas.problems import quoted
from josagye.formulas.values import exact
from josagye.workbook.model import Position


class BattleHost(LiveBattle):
    def add(self, who: Fighter, name: Declared, amount: int, run: FighterRun) -> None:
        add(self, who, name, amount, run, "effect")

    def set(self, who: Fighter, name: Declared, value: int, run: FighterRun) -> None:
        set_value(self, who, name, value, run, "effect")

    def say(self, channel: Channel, text: str, run: FighterRun) -> None:
        if channel is Channel.POST:
            self.report.say(run.actor, text)
        elif channel is Channel.WHISPER:
            self.report.tell_only(player_of(run.actor), Happened.WHISPERED, run.actor, text=text.strip())
        else:
            self.report.tell_only("operators", Happened.NOTICE, run.actor, text=text.strip())

    def perform(
        self, verb: Verb, whom: Sequence[Fighter], arguments: Sequence[Value], run: FighterRun
    ) -> None:
        for who in whom:
            if who.standing or self.in_rewards or verb is Verb.HEAL:
                self._perform_on(who, verb, arguments, run)

    def _perform_on(self, who: Fighter, verb: Verb, arguments: Sequence[Value], run: FighterRun) -> None:
        match verb:
            case Verb.DAMAGE:
                health.deal_damage(self, who, whole(arguments[0]), run)
            case Verb.HEAL:
                health.change_stat(self, who, self.tables.health, max(whole(arguments[0]), 0), run, "heal")
            case Verb.GIVE:
                rounds = whole(arguments[1]) if len(arguments) > 1 else None
                if rounds is None or rounds > 0:
                    status = self.tables.statuses[str(arguments[0])]
                    statuses.give(self, who, status, run.actor, run, rounds=rounds)
            case Verb.REMOVE:
                statuses.remove(self, who, str(arguments[0]))
            case Verb.RESET:
                self._end_cooldown(who, str(arguments[0]))
            case Verb.LEAVE:
                health.leave(self, who, "effect")
            case Verb.PLACE:
                move_to(self, who, self._cell(arguments))
            case _ if self.in_rewards:
                sequel = Sequel(who.id, str(verb), tuple(map(str, arguments)))
                self.put(self.battle, "sequels", (*self.battle.sequels, sequel))
            case _:
                raise Fault(f"{quoted(verb, '은는')} 전투 중에 쓸 수 없습니다.")

    def _end_cooldown(self, who: Fighter, action: str) -> None:
        if who.cooldowns.get(action, 0) >= self.battle.round:
            self.put(who, "cooldowns", {name: last for name, last in who.cooldowns.items() if name != action})
            self.report.tell(Happened.COOLDOWN_RESET, who, action=action)

    def _cell(self, arguments: Sequence[Value]) -> Position | None:
        if len(arguments) == 2:
            return whole(arguments[0]), whole(arguments[1])
        return cell_named(self.kind.field, str(arguments[0])) if self.kind.field else None


def add(live: LiveBattle, who: Fighter, name: Declared, amount: int, run: FighterRun, cause: str) -> None:
    if name.kind is Kind.ITEM:
        held = who.items.get(name.name, 0)
        count = whole(exact(max(held + amount, 0)))
        if count != held:
            live.put(who, "items", {item: n for item, n in {**who.items, name.name: count}.items() if n})
            facts = {"name": name.name, "kind": name.kind, "cause": cause}
            live.report.tell(Happened.CHANGED, who, change=count - held, value=count, **facts)
    elif name.kind is not Kind.STATUS:
        health.change_stat(live, who, live.rule_of(name), amount, run, cause)
    elif who.standing or live.in_rewards:
        statuses.add_stacks(live, who, live.tables.statuses[name.name], amount, run)


def set_value(
    live: LiveBattle, who: Fighter, name: Declared, value: int, run: FighterRun, cause: str
) -> None:
    if name.kind in (Kind.ITEM, Kind.STATUS):
        add(live, who, name, value - whole(live.read(who, name, run)), run, cause)
    else:
        health.change_stat(live, who, live.rule_of(name), value, run, cause, adds=False)


def move_to(live: LiveBattle, who: Fighter, cell: Position | None) -> None:
    field = live.kind.field
    if (
        field
        and cell
        and cell != who.cell
        and is_on(field, cell)
        and not is_full(field, live.battle, cell, who)
    ):
        live.put(who, "cell", cell)
        live.report.tell(Happened.MOVED, who, cell=cell_name(field, cell))
