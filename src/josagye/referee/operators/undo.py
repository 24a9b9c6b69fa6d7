"""Taking back a player's latest act: in their running game if they have one, else of any kind."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from josagye.chat.commands import Command
from josagye.events import Event, Refusal, private, to_player
from josagye.referee import corrections
from josagye.referee.acts import LOGGED_ACTS, Act, Affected, LoggedAct, logged_acts
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, find_runner
from josagye.referee.journal import summarise
from josagye.referee.records import CHARACTERS
from josagye.referee.registry import registry_of
from josagye.referee.request import Request, operator_command
from josagye.referee.restoring import Conflict, restore
from josagye.referee.targets import AnyRunner, is_in, player_called, runner_by_handle, runner_by_id, title
from josagye.text import bare

_FURTHER = "더"
_OUTSIDE_GAMES = "게임밖"
_LISTED = 8


def _undo(request: Request, command: Command) -> None:
    context, name = request.context, command.args[0]
    options = {bare(option) for option in command.args[1:]}
    outside = _OUTSIDE_GAMES in options
    if runner := runner_by_id(context, name) or (None if outside else runner_by_handle(context, name)):
        acts = [_last_move(runner)]
    else:
        player = player_called(context, name)
        acts = [act for feature in registry_of(context).features for act in feature.acts(context, player)]
        acts = [act for act in acts if not (outside and act.game) and not (_FURTHER in options and act.gone)]
    if not acts:
        raise Refusal("undo.no_act", name=context.people.name_of(player_called(context, name)))
    act = next((act for act in acts if act.running), None) or max(acts, key=lambda act: act.at)
    if act.just_undone and _FURTHER not in options:
        raise Refusal("undo.again", name=f"{name}/{_OUTSIDE_GAMES}" if outside else name)
    act.take_back(request)


def acts(context: Context, player_id: str) -> Iterator[Act]:
    """Of acts with the same time the first counts as the latest."""
    logged = []
    for key, act in logged_acts(context, player_id):
        logged.append((key, act))
        if not act.undone:  # nothing before it can be the latest
            break
    # Until somebody moves in a game that an act opened, that act is the latest.
    unplayed = {game for _, act in logged for game in act.opened if not _is_played(context, game)}
    yield from (move for move in _moves(context, player_id) if move.game not in unplayed)
    for key, act in logged:
        yield Act(act.at, partial(_take_back_logged, key), just_undone=act.undone, gone=act.undone)


def _is_played(context: Context, game_id: str) -> bool:
    """Whether it has moves that stand. A cancelled game has none."""
    if not context.registry.has_game(game_id):
        return False
    runner = find_runner(context, game_id)
    actions = [move.action for move in runner.game.moves if move.played]
    void = type(runner.game_type.void)
    return any(map(runner.game_type.can_undo, actions)) and not any(isinstance(a, void) for a in actions)


def _moves(context: Context, player_id: str) -> Iterator[Act]:
    for game_type in context.registry.game_types.values():
        for game in game_type.games_of(context, player_id):
            runner = GameRunner(context, game_type, game.id)
            if is_in(runner, player_id):
                yield replace(_last_move(runner), running=not game.ended)
            elif act := _last_move_before_leaving(runner, player_id):
                yield act


def _last_move(runner: AnyRunner) -> Act:
    game = runner.game
    times = [move.at for move in game.moves if move.played and runner.game_type.can_undo(move.action)]
    return Act(
        times[-1] if times else game.opened_at,
        partial(_take_back_move, runner),
        game=runner.id,
        just_undone=runner.timing.just_undone,
    )


def _last_move_before_leaving(runner: AnyRunner, player_id: str) -> Act | None:
    """Once others have moved, the game's last move is not what an operator means by this player."""
    ids, moves = runner.context.people.ids_of(player_id), [move for move in runner.game.moves if move.played]
    theirs = [move for move in moves if runner.game_type.mover(move.action) in ids]
    if theirs and theirs[-1] is moves[-1]:
        return _last_move(runner)

    def refuse(request: Request) -> None:
        raise Refusal("undo.left_game", name=runner.context.people.name_of(player_id), game=runner.id)

    if not theirs and runner.timing.just_undone and not runner.game.ended:  # their joining was taken back
        return Act(runner.context.now, refuse, game=runner.id, just_undone=True, gone=True)
    return Act(theirs[-1].at, refuse, game=runner.id) if theirs else None


def _take_back_move(runner: AnyRunner, request: Request) -> None:
    request.game, which = runner.id, title(runner)
    what, announced = corrections.undo(runner)
    request.whisper(which, what, private("undo.done", announced=announced))


def _take_back_logged(key: str, request: Request) -> None:
    context = request.context
    act = context.records.need(LOGGED_ACTS, key)
    facts = {"name": context.people.name_of(act.character), "command": act.command, "at": act.at}
    for feature in registry_of(context).features:
        if advice := feature.why_act_stands(context, act):
            raise _stands(context, act, advice, facts)
    affected = [change["key"] for change in act.touches(CHARACTERS)]
    affected += [who for hook in context.registry.hooks(Affected) for who in hook.by(context, act)]
    for game in act.opened:
        if _is_played(context, game):
            raise _stands(context, act, private("undo.game_has_begun", game=game), facts)
        if context.registry.has_game(game) and not (runner := find_runner(context, game)).game.ended:
            runner.act(runner.game_type.void, request)
    try:
        restore(context, act.changes)
    except Conflict as conflict:
        made = context.tx.journal.touching(f"{LOGGED_ACTS.kind}:{key}")
        since = context.tx.journal.touching(conflict.record, after=made[0].seq or 0 if made else 0)
        advice = private("revert.overtaken", entries=summarise(context, since)[-_LISTED:])
        raise _stands(context, act, advice, facts) from None
    context.records.put(LOGGED_ACTS, key, replace(act, undone=True))
    others = [who for who in dict.fromkeys(affected) if who != act.character]
    context.mail.deliver([to_player(act.character, "undo.your_act", **facts)])
    # The command may name a secret, so whoever else it touched hears only that it is gone.
    context.mail.deliver(to_player(who, "undo.act_on_you", at=act.at) for who in others)
    request.say("undo.act_done", others=[context.people.name_of(who) for who in others], **facts)


def _stands(context: Context, act: LoggedAct, advice: Event, facts: dict[str, object]) -> Refusal:
    move = max(_moves(context, act.character), key=lambda move: move.at, default=None)
    return Refusal("undo.act_stands", advice=context.voice.say(advice), game=move and move.game, **facts)


SPECS = (
    operator_command(
        "되돌리기",
        _undo,
        "[되돌리기/하린]",
        f"[되돌리기/하린/{_FURTHER}]",
        f"[되돌리기/하린/{_OUTSIDE_GAMES}]",
        arguments=1,
    ),
)
