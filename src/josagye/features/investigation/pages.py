"""Who is where, in the console, and the rehearsal's buttons."""

from collections.abc import Iterator

from josagye.community.holdings import Holdings
from josagye.features.investigation.companions import invitation_to
from josagye.features.investigation.exploring import TOPIC
from josagye.features.investigation.parties import investigators, names_of
from josagye.features.investigation.surroundings import Surroundings
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import Button, Field, Form, Section, Table, Text
from josagye.referee.pages.parts import AutoMove, ConsoleParts, RehearsalParts


def _whereabouts(context: Context) -> Iterator[Section]:
    groups = [(place, names_of(context, members)) for place, members in investigators(context)]
    rows: list[list[Text | Button]] = [
        [place, ", ".join(names), Button("조사 종료", f"[조사종료/{names[0]}]")] for place, names in groups
    ]
    places = [place.name for place in Holdings(context).book.places.values()]
    start = Form("조사 시작", "조사시작", [Field("장소", places), Field("캐릭터 (쉼표로 구분)")])
    if not groups:
        yield Section(TOPIC, [start], "조사 중인 캐릭터가 없습니다.")
        return
    inside = [name for _, names in groups for name in names]
    narrate = Form("진행 글 보내기", "진행", [Field("캐릭터", inside), Field("글", several=True)])
    yield Section(TOPIC, [Table(["장소", "일행", ""], rows), narrate, start])


def _player_buttons(context: Context, who: Character) -> Iterator[Button]:
    around = Surroundings(context, who.id)
    if invitation := invitation_to(context, who.id):
        yield _acceptance(context, invitation.inviter, invitation.in_the_open)
    yield Button("장소 목록", "[장소 목록]", group=TOPIC)
    for verb, shown in (("진입", around.shown_places), ("조사", around.shown_points)):
        in_the_open = shown(True)
        for name in shown(False):
            yield Button(verb, f"[{verb}/{name}]", direct=name not in in_the_open, group=TOPIC, target=name)
    if around.place_name:
        yield Button("둘러보기", "[조사]", group=TOPIC)
        yield Button("나가기", "[나가기]", group=TOPIC)
    for other in context.people.roster:
        if other.id not in around.party and not other.retired:
            yield Button("동행", f"[동행/{other.name}]", group=TOPIC, target=other.name)
    if len(around.party) > 1:
        yield Button("동행 해제", "[동행 해제]", group=TOPIC)


def _acceptance(context: Context, inviter: str, in_the_open: bool) -> Button:
    return Button(
        "동행 수락", f"[동행/{context.people.name_of(inviter)}]", direct=not in_the_open, awaited=True
    )


def _acceptances(context: Context) -> Iterator[AutoMove]:
    for who in context.people.roster:
        if invitation := invitation_to(context, who.id):
            yield AutoMove(
                invitation, who.handle, _acceptance(context, invitation.inviter, invitation.in_the_open)
            )


def _operator_buttons(context: Context) -> Iterator[Button]:
    place = next(iter(Holdings(context).book.places.values()))
    for who in context.people.roster[:1]:
        yield Button("조사 시작", f"[조사시작/{place.name}/{who.name}]", direct=True, draft=True, group=TOPIC)
    for _, members in investigators(context):
        names = names_of(context, members)
        narration, target = f"[진행/{names[0]}/어디선가 발소리가 들립니다.]", ", ".join(names)
        yield Button("진행", narration, direct=True, draft=True, group=TOPIC, target=target)
        yield Button("조사 종료", f"[조사종료/{names[0]}]", direct=True, group=TOPIC, target=target)


CONSOLE = ConsoleParts(sections=_whereabouts)
REHEARSAL = RehearsalParts(
    player_buttons=_player_buttons, operator_buttons=_operator_buttons, acceptances=_acceptances
)
