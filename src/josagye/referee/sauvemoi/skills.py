"""Skills by DM: reading what was asked, and handing it to the duel or to the day."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import takewhile

from josagye.chat.commands import Command
from josagye.games.core import Refusal, to_player
from josagye.games.sauvemoi.duel_state import Roll, UseSkill
from josagye.games.sauvemoi.skills import SKILLS, find_skill
from josagye.games.sauvemoi.skills.intel import trade
from josagye.games.sauvemoi.skills.kinds import BattleSkill, Camp, Cast, DaySkill
from josagye.referee.desk import Desk
from josagye.referee.request import Request, Spec
from josagye.referee.sauvemoi.shelves import DAYS, DUELS, ONE_DAY, edit_day, today, todays_map
from josagye.referee.sauvemoi.skill_reading import ANY_SKILL, asked_first, is_name_or_figure, read_cast
from josagye.referee.sauvemoi.table import TABLE, DuelPlay, duel_of, real_duel_of
from josagye.referee.seals import LedgerDice
from josagye.referee.state import CHARACTERS
from josagye.text import bare

_USING = ("사용", "발동")  # as in [보호막 사용]


@contextmanager
def camp(desk: Desk) -> Iterator[Camp]:
    """The world as the day's skills see it. What they change is stored, and what they tell is sent."""
    duels = (game.state for game in desk.records.live(DUELS).values() if not game.state.practice)
    fighting = {fighter.id for duel in duels for fighter in duel.fighters}
    world = Camp(today(desk), deepcopy(todays_map(desk)), desk.people.characters, fighting)
    world.help_enemies = desk.settings.duel.help_enemies
    world.day_ends = desk.settings.moment(world.today + ONE_DAY, desk.settings.schedule.map)
    world.consumable = desk.settings.map.consumable
    yield world
    if world.day:
        desk.records.put(DAYS, str(world.day.date), world.day)
    for who in world.changed.values():
        desk.records.put(CHARACTERS, who.id, who)
    desk.mail.deliver(world.events)


def _use(request: Request, command: Command) -> None:
    me, people, named = request.me, request.desk.people, find_skill(command.verb)
    args = tuple(text for text in command.args if bare(text) not in _USING or people.find(text))
    if not named and args and not people.find(args[0]) and (named := find_skill(args[0])):
        args = args[1:]
    skill = SKILLS.get(me.skill or "")
    if skill is None or named not in (None, skill):
        raise Refusal("skill.not_yours")
    if not me.in_play:
        raise Refusal("skill.out")
    if isinstance(skill, DaySkill):
        cast = read_cast(request, args)
        if asked_first(request, skill, cast):
            return
        with camp(request.desk) as world:
            skill.use(world, cast)
    elif unread := [text for text in args if not is_name_or_figure(people, text)]:
        # [체력교환 안 함] must not be taken for a yes.
        raise Refusal("skill.unread", text=unread[0][:40])
    elif asked_first(request, skill, Cast(me, request.post.at)):
        return
    elif play := real_duel_of(request.desk, me.id):
        play.admit(request, gated=False)
        _check_as_written(request, play, UseSkill(me.id, skill.id))
        play.act(UseSkill(me.id, skill.id), request, secret=True)
    else:
        assert isinstance(skill, BattleSkill)
        _send_ahead(request, skill)


def _check_as_written(request: Request, play: DuelPlay, action: UseSkill) -> None:
    """Dice do not wait for DMs. Any that were rolled after this was written do not count for it."""
    since = takewhile(lambda move: move.at > request.post.at, reversed(play.game.moves))
    if rollers := [move.action.fighter for move in since if isinstance(move.action, Roll)]:
        as_it_stood = deepcopy(play.state)
        for roller in rollers:
            as_it_stood.fighter(roller).die = None
        TABLE.step(as_it_stood, action, LedgerDice(request.desk, play.id, play.pace.asked_by))


def _send_ahead(request: Request, skill: BattleSkill) -> None:
    desk, me, day = request.desk, request.me, todays_map(request.desk)
    cell = day.cell_of(me.id) if day and day.phase != "lineups" else None
    if not (skill.ahead_of_duel and day and cell and cell.state == "waiting"):
        raise Refusal(
            "skill.not_in_practice" if duel_of(desk, me.id) else "skill.in_battle_only", skill=skill
        )
    if me.id in day.armed:
        raise Refusal("skill.already_armed")
    edit_day(desk, day.date).armed[me.id] = skill.id
    desk.mail.deliver([to_player(me.id, f"{skill.id}.armed")])


def _trade(request: Request, command: Command) -> None:
    with camp(request.desk) as world:
        trade(world, request.me, request.desk.people.named(command.args[0]))


SPECS = (
    Spec(
        ANY_SKILL,
        _use,
        "스킬",
        ("[스킬]", "[스킬/도윤]", "[스킬/서아/30]"),
        "player",
        True,
        "strict",
        loose=True,
    ),
    Spec("교체", _trade, "스킬", ("[교체/서아]",), "player", True, "season", loose=True, arguments=1),
    *(
        Spec(
            skill.name,
            _use,
            who="player",
            secret=True,
            order="strict",
            aliases=(skill.code, skill.id),
            loose=True,
        )
        for skill in SKILLS.values()
    ),
)
