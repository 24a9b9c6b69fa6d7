"""Taking back a player's latest act: in their running game if they have one, else of any kind."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from josagye.chat.commands import Command
from josagye.games.core import Event, Refusal, public, to_player
from josagye.referee import corrections
from josagye.referee.acts import LOGGED_ACTS, Act, LoggedAct
from josagye.referee.desk import Desk
from josagye.referee.journal import summarise
from josagye.referee.play import Play
from josagye.referee.request import Request, order
from josagye.referee.restoring import Conflict, restore
from josagye.referee.state import CHARACTERS
from josagye.referee.targets import AnyPlay, is_in, play_by_handle, play_by_id, player_called, title
from josagye.text import bare

_FURTHER = "더"
_OUTSIDE_GAMES = "게임밖"
_LISTED = 8


def _undo(request: Request, command: Command) -> None:
    desk, name = request.desk, command.args[0]
    options = {bare(option) for option in command.args[1:]}
    outside = _OUTSIDE_GAMES in options
    if play := play_by_id(desk, name) or (None if outside else play_by_handle(desk, name)):
        acts = [_last_move(play)]
    else:
        player = player_called(desk, name)
        acts = [act for feature in desk.book.features for act in feature.acts(desk, player)]
        acts = [act for act in acts if not (outside and act.game) and not (_FURTHER in options and act.gone)]
    if not acts:
        raise Refusal("undo.no_act", name=desk.people.name_of(player_called(desk, name)))
    act = next((act for act in acts if act.running), None) or max(acts, key=lambda act: act.at)
    if act.just_undone and _FURTHER not in options:
        raise Refusal("undo.again", name=f"{name}/{_OUTSIDE_GAMES}" if outside else name)
    act.take_back(request)


def acts(desk: Desk, player_id: str) -> Iterator[Act]:
    """Of acts with the same time the first counts as the latest."""
    yield from _moves(desk, player_id)
    for key, act in sorted(desk.records.all(LOGGED_ACTS).items(), key=lambda item: -int(item[0])):
        if act.character == player_id:
            yield Act(act.at, partial(_take_back_logged, key), just_undone=act.undone, gone=act.undone)


def _moves(desk: Desk, player_id: str) -> Iterator[Act]:
    for table in desk.book.tables.values():
        for game in table.games_of(desk, player_id):
            play = Play(desk, table, game.id)
            if is_in(play, player_id):
                yield replace(_last_move(play), running=not game.ended)
            elif act := _last_move_before_leaving(play, player_id):
                yield act


def _last_move(play: AnyPlay) -> Act:
    game = play.game
    times = [move.at for move in game.moves if move.played and play.table.can_undo(move.action)]
    return Act(
        times[-1] if times else game.opened_at,
        partial(_take_back_move, play),
        game=play.id,
        just_undone=play.pace.just_undone,
    )


def _last_move_before_leaving(play: AnyPlay, player_id: str) -> Act | None:
    """Once others have moved, the game's last move is not what an operator means by this player."""
    ids, moves = play.desk.people.ids_of(player_id), [move for move in play.game.moves if move.played]
    theirs = [move for move in moves if play.table.mover(move.action) in ids]
    if theirs and theirs[-1] is moves[-1]:
        return _last_move(play)

    def refuse(request: Request) -> None:
        raise Refusal("undo.left_game", name=play.desk.people.name_of(player_id), game=play.id)

    if not theirs and play.pace.just_undone and not play.game.ended:  # their joining was taken back
        return Act(play.desk.now, refuse, game=play.id, just_undone=True, gone=True)
    return Act(theirs[-1].at, refuse, game=play.id) if theirs else None


def _take_back_move(play: AnyPlay, request: Request) -> None:
    request.game, which = play.id, title(play)
    what, announced = corrections.undo(play)
    request.whisper(which, what, public("undo.done", announced=announced))


def _take_back_logged(key: str, request: Request) -> None:
    desk = request.desk
    act = desk.records.need(LOGGED_ACTS, key)
    facts = {"name": desk.people.name_of(act.character), "command": act.command, "at": act.at}
    for feature in desk.book.features:
        if advice := feature.why_act_stands(desk, act):
            raise _stands(desk, act, advice, facts)
    try:
        restore(desk, act.changes)
    except Conflict as conflict:
        made = desk.tx.journal.touching(f"{LOGGED_ACTS.kind}:{key}")
        since = desk.tx.journal.touching(conflict.record, after=made[0].seq or 0 if made else 0)
        advice = public("revert.overtaken", entries=summarise(desk, since)[-_LISTED:])
        raise _stands(desk, act, advice, facts) from None
    desk.records.put(LOGGED_ACTS, key, replace(act, undone=True))
    others = [change["key"] for change in act.touches(CHARACTERS) if change["key"] != act.character]
    desk.mail.deliver([to_player(act.character, "undo.your_act", **facts)])
    # The command may name a secret, so whoever else it touched hears only that it is gone.
    desk.mail.deliver(to_player(who, "undo.act_on_you", at=act.at) for who in others)
    request.say("undo.act_done", others=[desk.people.name_of(who) for who in others], **facts)


def _stands(desk: Desk, act: LoggedAct, advice: Event, facts: dict[str, object]) -> Refusal:
    move = max(_moves(desk, act.character), key=lambda move: move.at, default=None)
    return Refusal("undo.act_stands", advice=desk.voice.say(advice), game=move and move.game, **facts)


SPECS = (
    order(
        "되돌리기",
        _undo,
        "[되돌리기/하린]",
        f"[되돌리기/하린/{_FURTHER}]",
        f"[되돌리기/하린/{_OUTSIDE_GAMES}]",
        "[되돌리기/duel-1]",
        arguments=1,
    ),
)
