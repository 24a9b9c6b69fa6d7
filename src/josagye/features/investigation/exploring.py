"""A character's commands: listing places, entering, examining, looking round and leaving."""

from josagye.chat.commands import Command
from josagye.community.postings import answering
from josagye.community.rows import play
from josagye.events import Refusal, reply
from josagye.features.investigation.parties import leave_investigation, names_of
from josagye.features.investigation.seen import note_words, seen_by
from josagye.features.investigation.surroundings import Surroundings, named, similar
from josagye.features.investigation.telling import include, is_public, share
from josagye.features.investigation.travel import enter
from josagye.referee.game_runner import find_runner, runners_of
from josagye.referee.ids import GameId
from josagye.referee.names import Mistyped
from josagye.referee.registry import registry_of
from josagye.referee.request import CommandSpec, Request
from josagye.text import fold
from josagye.workbook.model import Visibility

TOPIC = "조사"
ENTER, GO, EXAMINE = "진입", "이동", "조사"


def surroundings_of(request: Request) -> Surroundings:
    return Surroundings(request.context, request.me.id, request.post.at, request.proxy)


def in_game_thread(request: Request) -> bool:
    """A party that has won its fight goes on under the fight's last post."""
    return request.thread is not None and not find_runner(request.context, request.thread).game.ended


def not_found(typed: str = "", meant: str | None = None) -> Refusal:
    """The one answer for what is locked, used up or made up. It does not repeat the name."""
    refusal = Refusal("investigation.not_found")
    return Mistyped(refusal, {typed: meant}) if meant else refusal


def _list_places(request: Request, command: Command) -> None:
    """That somebody may enter a private place is as private as the place."""
    around = surroundings_of(request)
    places = around.listed_places()
    openly = [name for name in places if not around.is_private(named(around.book.places, name))]
    note_words(request.context, around.who, "", places, in_the_open=False)
    if is_public(request, around.is_private(None)):
        note_words(request.context, around.who, "", openly, in_the_open=True)
        request.reply("investigation.places", places=openly)
        if openly == places:
            return
    request.say("investigation.places", places=places)


def _enter(request: Request, command: Command) -> None:
    around, name = surroundings_of(request), command.rest(0)
    if not name:
        _list_places(request, command)
        return
    if around.here and named(around.book.places, name) is around.here:
        _look(request, around)  # a post sent twice must not cost twice
        return
    if refusal := around.why_held(around.party):
        raise refusal
    if (place := around.place(name)) is None:
        raise not_found(name, similar(name, around.shown_places(request.in_the_open)))
    private = around.is_private(place)
    with answering(request, command, private) as changes:
        enter(changes, place, around.party)
        share(request, command, changes, around.party, place.name, private)


def _examine(request: Request, command: Command) -> None:
    around, name = surroundings_of(request), command.rest(0)
    if not name:
        _look(request, around)
        return
    if refusal := around.why_not_examine():
        raise refusal
    if (point := around.point(name)) is None:
        if named(around.book.places, name) is around.here:
            _look(request, around)
            return
        raise not_found(name, similar(name, around.shown_points(request.in_the_open)))
    is_secret = point.visibility is not Visibility.OPEN
    private = is_secret or around.is_private(around.here)
    listeners = [around.who] if is_secret else around.party
    with answering(request, command, private) as changes:
        play(changes, point, changes.run(around.who))
        if (left := around.searches_left) is not None:
            changes.use(around.searches)
            changes.lines.append(reply("investigation.searches_left", left=left - 1, name=request.me.name))
        for who in listeners:
            note_words(request.context, who, around.place_name, [point.name], is_public(request, private))
        share(request, command, changes, listeners, around.place_name, private)


def _look(request: Request, around: Surroundings) -> None:
    context, private = request.context, around.is_private(around.here)
    public = is_public(request, private)
    kept = seen_by(context, around.who).descriptions.get(fold(around.place_name))
    event = reply(
        "investigation.look",
        place=around.place_name,
        text=kept.text if kept and (kept.in_the_open or not public) else "",
        points=around.shown_points(public),
        companions=names_of(context, around.party[1:]),
        left=around.searches_left,
    )
    if private:
        request.whisper(event)
    else:
        request.answer(event)


def _leave(request: Request, command: Command) -> None:
    """Alone: nobody can take a place from their companions."""
    around = surroundings_of(request)
    if not around.place_name and len(around.party) == 1:
        raise Refusal("investigation.nowhere")
    private = around.is_private(around.here)
    with answering(request, command, private) as changes:
        leave_investigation(changes, around.who)
        left = reply("investigation.left", name=request.me.name, parted=len(around.party) > 1)
        changes.lines.append(left)
        for who in around.party[1:]:
            include(request, who, [left], is_public(request, private))


def _is_outside_games(request: Request, command: Command) -> bool:
    """A game that has the same verb keeps it, for its players and in its thread."""
    kinds = {spec.game for spec in registry_of(request.context).by_verb[command.verb]}
    return not in_game_thread(request) and all(
        GameId(runner.id).kind not in kinds for runner in runners_of(request)
    )


SPECS = (
    CommandSpec("장소목록", _list_places, TOPIC, ("[장소 목록]",), "player"),
    CommandSpec(ENTER, _enter, TOPIC, ("[진입/장소]",), "player", loose=True),
    CommandSpec(GO, _enter, "", ("[이동/장소]",), "player", claims=_is_outside_games),
    CommandSpec(EXAMINE, _examine, TOPIC, ("[조사/대상]", "[조사]"), "player", loose=True, repeats=True),
    CommandSpec("나가기", _leave, TOPIC, who="player", claims=_is_outside_games),
)
