"""Keeps its own account of who did what, to check which game or act each correction changed."""

import re
from dataclasses import dataclass

from josagye.features.sauvemoi.records import DAYS, TASKS
from tests.support.club import dm_text

AIMED_AT_A_GAME = ("되돌리기", "재판정", "전투취소", "몰수", "대리")
_OWN_COMMAND = re.compile(r"(?P<handle>\w+)(?: dm)?: (?:로그 )?\[(?P<verb>배치|스킬|교체|스탯|과제)\b")
_BY_PROXY = re.compile(r"gm dm: \[대리/(?P<name>\w+)/(?P<verb>스킬|과제)")


@dataclass
class Seen:
    games: dict  # by id
    members: dict  # by game id, the names of its players
    moved_at: dict  # by game id, the time of its last move that can be undone
    season: tuple  # all that a player's command changes outside a game
    names: dict  # by handle


class Witness:
    def __init__(self, community):
        self.community = community
        self.seen = self._look()
        self.acts = {}  # by name: the time and verb of each command outside a game
        self.checked = set()

    def do(self, script):
        """Runs the script. Returns what the operator was told."""
        before = self.seen
        answer = dm_text(self.community.do(script), "gm")
        self.seen = after = self._look()
        changed = {key for key, game in before.games.items() if after.games[key] != game}
        if order := re.fullmatch(r"gm dm: \[(\w+)/([\w-]+).*", script):
            self._check(order[1], order[2], answer, before, changed)
        if after.season != before.season and not changed:
            self._note_act(script)
        return answer

    def _note_act(self, script):
        if match := _BY_PROXY.match(script):
            name = match["name"]
        elif match := _OWN_COMMAND.match(script):
            name = self.seen.names[match["handle"]]
        else:
            return
        self.acts.setdefault(name, []).append((self.community.sandbox.now, match["verb"]))

    def _check(self, verb, name, answer, before, changed):
        if verb not in AIMED_AT_A_GAME:
            return
        if "(기록" not in answer:
            assert (changed, before.season) == (set(), self.seen.season), "a refusal changed something"
            return
        said = next(iter(re.findall(r"((?:duel|hunt)-\d+)\(", answer)), None)
        # A real duel that reopens ends its fighters' practice.
        assert {
            key for key in changed - {said} if not getattr(before.games[key].state, "practice", 0)
        } == set()
        if name in before.games:
            assert said == name
        elif verb == "되돌리기":
            self._check_undo(name, said, answer, before)
        elif said and verb != "대리":
            assert name in before.members[said]
        assert verb != "되돌리기" or said is None or said in changed
        self.checked.add((verb, said and said.partition("-")[0]))

    def _check_undo(self, name, said, answer, before):
        theirs = [key for key, names in before.members.items() if name in names]
        running = [key for key in theirs if not before.games[key].ended]
        latest_move = max((before.moved_at[key] for key in theirs), default=None)
        acts = self.acts.get(name)
        if running:
            assert said in ([key for key in running if key.startswith("duel")] or running)
        elif acts and (latest_move is None or acts[-1][0] > latest_move):
            assert said is None
            assert f"되돌렸습니다: [{acts.pop()[1]}" in answer
        else:
            assert latest_move is None or before.moved_at[said] >= latest_move

    def _look(self):
        sandbox = self.community.sandbox
        with sandbox.referee.context(sandbox.now, write=False) as context:
            season = (context.people.roster, context.records.all(DAYS), context.records.all(TASKS))
            seen = Seen({}, {}, {}, season, {who.handle: who.name for who in context.people.roster})
            for game_type in context.registry.game_types.values():
                for key, game in context.records.all(game_type.record_type).items():
                    players = (
                        context.people.character_of(player) for player in game_type.members(game.state)
                    )
                    times = [
                        move.at for move in game.moves if move.played and game_type.can_undo(move.action)
                    ]
                    seen.games[key], seen.members[key] = game, {who.name for who in players if who}
                    seen.moved_at[key] = max(times, default=game.opened_at)
            return seen
