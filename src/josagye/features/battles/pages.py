"""A fight in the console and on the rehearsal page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from josagye.community.change_line import OPERATORS
from josagye.features.battles.challenges import ACCEPT, CHALLENGES, open_kinds
from josagye.features.battles.declarations import declarations_of, spell
from josagye.features.battles.field import describe_field, draw_field
from josagye.features.battles.game_type import FIGHT, book_of
from josagye.features.battles.prompts import kind_of, standing
from josagye.features.battles.records import Fight, FightRunner, running_fight_of
from josagye.features.battles.rules.moves import PASS, USE
from josagye.features.battles.rules.queries import maximum_of, options
from josagye.features.battles.rules.state import Fighter
from josagye.features.battles.simulated_players import Players, Tactic
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import running
from josagye.referee.pages.display import Block, Button, Buttons, Field, Form, Gauge, Picture
from josagye.referee.pages.game_view import GameView
from josagye.referee.pages.parts import AutoMove, RehearsalParts

_DRAWER = "전투"
_START = "시작"
_PARTY = 4  # the most on a side of the rehearsal's ready-made battles


class FightView(GameView[Fight]):
    noun = "전투"
    window_notice = "봇이나 플랫폼이 멈췄다 돌아오면 제한 시간을 처음부터 다시 셉니다."
    window_advice = "다른 참가자의 선언을 기다립니다. 그대로 진행하세요."

    def title(self, runner: FightRunner) -> str:
        sides = (", ".join(seat.name for seat in side) for side in runner.state.sides if side)
        return " · ".join(filter(None, (runner.state.kind, " 대 ".join(sides))))

    def gauges(self, runner: FightRunner) -> list[Gauge]:
        book, battle, gauges = book_of(runner), runner.state.battle, []
        if battle is None:
            return []
        for fighter in battle.fighters:
            facts = standing(book, battle, fighter, OPERATORS)
            health, most = facts["health"] or 0, maximum_of(book, battle, fighter.id, book.health)
            notes = [
                facts["cell"] and f"위치 {facts['cell']}",
                *(f"{name} {value}" for name, value in facts["gauges"] + facts["statuses"]),
                *_items_spent(fighter),
            ]
            most = most or max(health, fighter.entered.stats.get(book.health, 0), 1)
            note = " · ".join(filter(None, [*notes, "퇴장" * fighter.has_left]))
            gauges.append(Gauge(fighter.name, health, most, note=note, measure=book.health))
        return gauges

    def blocks(self, runner: FightRunner) -> list[Block]:
        fight, book = runner.state, book_of(runner)
        if fight.is_lobby:
            return [Buttons([Button("전투 시작", f"[{_START}/{runner.id}]")])]
        if fight.battle is None or fight.is_over:
            return []
        who = Field("누구", [fighter.name for fighter in fight.battle.fighters])
        stats = [stat.name for stat in book.stats.values() if not stat.computed]
        field = kind_of(book, fight.kind).field
        picture = field and describe_field(runner.context.voice, field, fight.battle)
        blocks: list[Block] = [Picture(draw_field(picture), picture["alt"])] if picture else []
        blocks += [
            Form("행동 직접 적기", f"대리/{runner.id}", [who, Field("행동/대상", several=True)]),
            Form(
                "값 고치기",
                f"수정/{runner.id}",
                [who, Field("무엇", stats + ["위치"] * bool(picture)), Field("값")],
            ),
        ]
        if statuses := [status.name for status in book.statuses.values()]:
            blocks += [
                Form(f"상태이상 {verb}", f"{verb}/{runner.id}", [who, Field("상태이상", statuses)])
                for verb in ("부여", "해제")
            ]
        closing = Button(
            "기다리지 않고 마감", f"[마감/{runner.id}]", confirm="남은 선언을 기본 행동으로 처리할까요?"
        )
        return [*blocks, Buttons([*_enemy_moves(runner), closing])]

    def buttons(self, runner: FightRunner, player_id: str) -> Sequence[Button]:
        fight = runner.state
        if fight.is_lobby:
            return super().buttons(runner, player_id)
        return _moves(runner, player_id) if player_id in fight.awaited else []

    def auto_move(
        self, runner: FightRunner, player_id: str, options: Sequence[Button], random: Random
    ) -> Button:
        if runner.state.is_lobby:
            return super().auto_move(runner, player_id, options, random)
        return replace(options[0], text=f"[{_sensible_move(runner, player_id, random)}]")


def _items_spent(fighter: Fighter) -> Iterator[str]:
    """A character's bag still holds them until the battle is settled."""
    for item, brought in fighter.entered.items.items():
        if (spent := brought - fighter.items.get(item, 0)) > 0:
            yield f"{item} {spent}개 씀"


def _sensible_move(runner: FightRunner, fighter: str, random: Random) -> str:
    """As the players of `odds fight` choose, so that a rehearsal goes as its figures say."""
    book, battle = book_of(runner), runner.state.battle
    assert battle
    players = Players(book, battle.kind, Tactic.sensible)
    return spell(battle, players.choose(battle, fighter, options(book, battle, fighter), random))


def _moves(runner: FightRunner, fighter: str, prefix: str = "") -> list[Button]:
    book, battle = book_of(runner), runner.state.battle
    assert battle
    direct, buttons = bool(prefix) or kind_of(book, battle.kind).secret_declarations, []
    for option in options(book, battle, fighter):
        for declaration in declarations_of(fighter, option):
            text = spell(battle, declaration)
            label, _, target = text.partition("/")
            is_draft = bool(option.arguments) and label != USE
            buttons.append(Button(label, f"[{prefix}{text}]", direct, draft=is_draft, target=target))
    return [*buttons, Button(PASS, f"[{prefix}{PASS}]", direct)]


def _enemy_moves(runner: FightRunner) -> Iterator[Button]:
    """For those that operators play, when they are awaited. Each enemy's are a group."""
    battle = runner.state.battle
    for enemy in (each for each in battle.fighters if each.enemy) if battle else ():
        if enemy.id in runner.state.awaited:
            moves = _moves(runner, enemy.id, f"대리/{runner.id}/{enemy.name}/")
            yield from (replace(each, group=enemy.name, awaited=True) for each in moves)


def _operators_moves(runner: FightRunner) -> list[Button]:
    if runner.state.is_lobby and runner.state.joined:
        return [Button(_START, f"[{_START}/{runner.id}]", direct=True, awaited=True)]
    return [replace(move, label=f"{move.group}의 {move.label}") for move in _enemy_moves(runner)]


def _operator_buttons(context: Context) -> Iterator[Button]:
    book = context.workbook
    yield from (button for runner in running(context, FIGHT) for button in _operators_moves(runner))
    for kind in book.battles.values() if book else ():
        assert book
        for lineup in _lineups(context, [enemy.name for enemy in book.enemies.values()]):
            target = f"{kind.name} · {lineup.replace('/', ' 대 ')}"
            yield Button("전투시작", f"[전투시작/{kind.name}/{lineup}]", True, group=_DRAWER, target=target)
        for enemy in book.enemies.values():
            target = f"{kind.name} · {enemy.name}"
            yield Button("모집", f"[모집/{kind.name}/{enemy.name}]", True, group=_DRAWER, target=target)


def _lineups(context: Context, enemies: Sequence[str]) -> Iterator[str]:
    """A party against each enemy, one faction against another, and a duel."""
    free = _free_characters(context)
    if party := ", ".join(who.name for who in free[:_PARTY]):
        yield from (f"{party}/{enemy}" for enemy in enemies)
    factions = ([who for who in free if who.faction == faction] for faction in context.people.factions)
    sides = [side for side in factions if side]
    if len(sides) < 2:
        sides = [free[:2], free[2:4]]
    if all(sides[:2]):
        yield "/".join(", ".join(who.name for who in side[:_PARTY]) for side in sides[:2])
    if len(free) > 1:
        yield f"{free[0].name}/{free[1].name}"


def _free_characters(context: Context) -> list[Character]:
    return [who for who in context.people.roster if not (who.retired or running_fight_of(context, who.id))]


def _challenges(context: Context, me: Character | None) -> Iterator[Button]:
    if me is None or context.workbook is None:
        return
    if me.id in _challenged(context):
        yield Button(ACCEPT, f"[{ACCEPT}]", awaited=True)
    for kind in open_kinds(context.workbook):
        for rival in (who.name for who in _free_characters(context) if who.id != me.id):
            yield Button(
                "도전", f"[도전/{kind.name}/{rival}]", group=_DRAWER, target=f"{kind.name} · {rival}"
            )


def _challenged(context: Context) -> dict[str, object]:
    challenges = context.records.live(CHALLENGES).items()
    return {rival: challenge for rival, challenge in challenges if context.now < challenge.lapses_at}


def _acceptances(context: Context) -> Iterator[AutoMove]:
    for rival, challenge in _challenged(context).items():
        yield AutoMove(challenge, context.people.account_of(rival).handle, Button(ACCEPT, f"[{ACCEPT}]"))


def _stand_in_operator(context: Context, you: str, random: Random) -> Iterator[AutoMove]:
    """Starts a lobby and plays the enemies, unless you are the operator."""
    for runner in running(context, FIGHT) if you not in context.settings.operators else ():
        moves = _operators_moves(runner)
        moves = [move for move in moves if not move.label.endswith(PASS)] or moves
        for operator in context.settings.operators[:1] if moves else ():
            yield AutoMove((runner.id, len(runner.game.moves)), operator, random.choice(moves))


REHEARSAL = RehearsalParts(
    operator_buttons=_operator_buttons,
    pastimes=_challenges,
    acceptances=_acceptances,
    auto_moves=_stand_in_operator,
)
WELCOME = (
    "전투는 운영진 계정으로 바꿔 ‘전투’ 버튼으로 엽니다. "
    "그 뒤 캐릭터로 돌아와 행동을 고르고 ‘자동 진행’을 누르면, 나머지 캐릭터는 알아서 싸웁니다."
)
