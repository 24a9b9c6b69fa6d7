from functools import partial
from importlib.resources import files

from josagye.community.hooks import CharacterHooks
from josagye.events import Refusal, public
from josagye.findings import Finding
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.game_runner import GameRunner, history, running
from josagye.referee.game_type import Game, GameType, game_record_type
from josagye.referee.reporting import Reports, RulebookSection
from josagye.referee.request import CommandSpec
from josagye.referee.setup import Setup
from josagye.roster.columns import Column, read_number
from josagye.roster.form import RosterPart
from josagye.settings.schema import Count, Section, Settings
from tests.third_game.archery import rules

NAME = "archery"
AIM = Column("aim", ("궁술",), partial(read_number, low=0, high=9), blank=0)


class Archery(Section):
    arrows: Count = 3


class ArcherySettings(Settings):
    archery: Archery = Archery()


def aim_of(who):
    return who.attributes.get(NAME, {}).get(AIM.key, 0)


class Archers(CharacterHooks):
    roster = RosterPart([AIM])

    def value(self, context, who, key):
        return aim_of(who)

    def apply(self, context, who, edit):
        return who.with_attributes(NAME, {AIM.key: edit.values[AIM.key]}) if AIM.key in edit.values else who

    def state(self, context, who):
        return {AIM.key: aim_of(who)}


class RoundType(GameType):
    record_type = game_record_type(NAME, Game[rules.Round, rules.Action])
    void = "void"

    def step(self, state, action, dice):
        return rules.step(state, action, dice)

    def is_over(self, state):
        return state.is_over

    def members(self, state):
        return [state.archer]

    def choices(self, state, player_id):
        return ["발사"]


ROUND = RoundType()


def _open(request, command):
    context, me = request.context, request.me
    state = rules.Round(me.id, aim_of(me), ArcherySettings.of(context.settings).archery.arrows)
    opened = public("archery.opened", name=me.name, arrows=state.arrows)
    GameRunner.open(context, ROUND, state, context.settings.game_day(context.now), opened, request=request)


def _shoot(request, command):
    mine = (each for each in running(request.context, ROUND) if each.state.archer == request.me.id)
    if (runner := next(mine, None)) is None:
        raise Refusal("archery.not_shooting")
    runner.admit(request)
    runner.act("shoot", request)


def _build(settings, workbook):
    return Feature(
        specs=[
            CommandSpec("활쏘기", _open, "활쏘기", who="player"),
            CommandSpec("발사", _shoot, "활쏘기", who="player", waits_for="game", game=NAME),
        ],
        game_types=[ROUND],
        hooks=[Archers()],
        snapshot=lambda context: {"rounds": [list(game.state.scores) for game in history(context, ROUND)]},
        reports=lambda: Reports(
            RulebookSection(files(__package__) / "rulebook.md.jinja"), game_titles={NAME: "활쏘기"}
        ),
    )


def _checks(settings):
    yield Finding("ok", f"화살은 {ArcherySettings.of(settings).archery.arrows}발입니다.")


SETUP = Setup(lambda ask: {"archery.arrows": ask("화살 수", int)}, _checks)
ARCHERY = FeatureDefinition(NAME, _build, ArcherySettings, is_game=True, setup=SETUP)
