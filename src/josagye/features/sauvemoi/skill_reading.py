"""What a DM says of a skill: its target and amount, and whether the words around the command agree."""

import re
from collections.abc import Iterator, Sequence

from josagye.chat.commands import Command
from josagye.chat.replies import is_hesitant
from josagye.events import Refusal, reply
from josagye.features.sauvemoi.characters import Sheets, my_sheet, my_sheet_if_any
from josagye.features.sauvemoi.game_type import real_duel_of
from josagye.features.sauvemoi.rules.duel_state import LAST_TURN, Declare
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import Cast, Skill
from josagye.referee.people import People
from josagye.referee.question_type import Question
from josagye.referee.questions import ask
from josagye.referee.request import Request
from josagye.text import bare, fold, without_mentions_or_links

ANY_SKILL = "스킬"
_WITH_AMOUNT = re.compile(r"(.*?)\s*([+-]?\d{1,30})")
_AIMED_AT = re.compile(r"(\w+?)\s?(?:에게|한테|(?<=[님씨분장표])께)")
_OBJECT = re.compile(r"(\w{3,}?)[을를]\b")
_SOMEONE_ELSE = re.compile(r"대표|아군|동료|[그이저] ?분|[얘걔쟤]")
_ONESELF = ("나", "내", "저", "제", "자신", "본인", "스스로", "자기")
_ON_SOMEONE = ("shield", "first_aid", "transfusion", "scout")
_LONGEST_PROSE = 2000  # that is searched for names
_MOST_OBJECTS = 10


def is_name_or_figure(people: People, text: str) -> bool:
    words = without_mentions_or_links(text).strip()
    name = match[1] if (match := _WITH_AMOUNT.fullmatch(words)) else words
    return bool(not name or people.names.candidates(name) or people.names.candidates(text))


def read_cast(request: Request, args: Sequence[str]) -> Cast:
    names, written, amounts = Sheets(request.context).names, list[str](), list[int]()
    for text in args:
        is_name = names.candidates(text) and not (written and text.isdecimal())
        if not is_name and (match := _WITH_AMOUNT.fullmatch(text)):
            text = match[1]
            amounts.append(max(0, int(match[2])))
        if text:
            written.append(text)
    targets = names.need_all(written)
    if len(set(targets)) > 1 or len(set(amounts)) > 1:
        raise Refusal("skill.one_of_each")
    return Cast(my_sheet(request), request.post.at, next(iter(targets), None), next(iter(amounts), None))


def asked_first(request: Request, skill: Skill, cast: Cast) -> bool:
    """Ask, if the words outside the brackets say something else than the command. A skill is spent once."""
    if request.proxy:
        return False
    meant = _with_prose(request, skill, cast)
    if meant != cast:
        ask(request, _as_command(skill, meant), reply("skill.outside_brackets"))
    elif is_hesitant(request.reading.prose):
        # No question is left open: "네, 감사합니다" would be thanks for the answer, and spend the skill.
        raise Refusal("skill.in_doubt", command=str(_as_command(skill, cast)))
    else:
        return False
    return True


def hint_at_skill(request: Request) -> bool:
    """A DM that speaks of its author's skill without a command: `보호막 엘리엇에게 걸어 주세요`."""
    skill = SKILLS.get(me.skill or "") if (me := my_sheet_if_any(request)) else None
    prose = request.reading.prose
    if not skill or request.post.reach != "direct" or is_hesitant(prose) or "/" in prose:
        return False
    if not any(word in fold(prose) for word in (skill.name, ANY_SKILL)):
        return False
    try:
        meant = _with_prose(request, skill, Cast(my_sheet(request), request.post.at))
    except Refusal as refusal:
        request.answer(refusal.event, refused=True)
    else:
        ask(request, _as_command(skill, meant), reply("question.needs_brackets"))
    return True


def hp_swap_question(request: Request) -> Iterator[Question]:
    """Open for as long as its holder has been asked and it has not fired."""
    if not (holder := my_sheet_if_any(request)) or holder.skill != "hp_swap":
        return
    if (runner := real_duel_of(request.context, request.me.id)) is None:
        return
    duel, me = runner.state, runner.state.fighter(request.me.id)
    windows = bool(duel.rules.reaction_seconds)
    in_time = duel.turn == LAST_TURN and (duel.phase in ("reaction", "final") or not windows)
    if in_time and not me.skill_spent:
        declared = [move.at for move in runner.game.moves if isinstance(move.action, Declare)]
        # Without windows it is asked as the last turn starts, before that turn's first declaration.
        asked_at = declared[-2 if not windows and duel.phase == "defence" else -1]
        subject, armed = (SKILLS["hp_swap"].name,), me.id in duel.armed
        yield Question(Command(ANY_SKILL), asked_at, subject=subject, taken_up=armed, game=runner.id)


def _with_prose(request: Request, skill: Skill, cast: Cast) -> Cast:
    """With the target or amount that stands outside the brackets. Raises Refusal if that is not one."""
    prose = request.reading.prose[:_LONGEST_PROSE]
    target, amount = cast.target, cast.amount
    if skill.id in _ON_SOMEONE and target is None:
        target = _target_in(request, skill, prose)
    if skill.id == "transfusion" and amount is None and len(figures := re.findall(r"\d{1,3}", prose)) == 1:
        amount = int(figures[0])
    return Cast(cast.caster, cast.at, target, amount)


def _target_in(request: Request, skill: Skill, prose: str) -> Sheet | None:
    names = Sheets(request.context).names
    named = names.mentioned_in(prose)
    others = [who for who in named if who.id != request.me.id]
    if len(others) > 1:
        commands = [str(Command(skill.name, (who.name,))) for who in others[:5]]
        raise Refusal("skill.for_whom", commands=commands)
    # Somebody is meant, though not by their right name: `엘리옷에게`, `엘리옷을`, `엘리옷` or `우리 대표`.
    aimed = any(bare(word) not in _ONESELF for word in _AIMED_AT.findall(prose))
    mistyped = any(map(names.similar, (prose, *_OBJECT.findall(prose)[:_MOST_OBJECTS])))
    if not named and (aimed or mistyped or _SOMEONE_ELSE.search(prose)):
        raise Refusal("skill.for_whom", commands=[f"[{skill.name}/이름]"])
    return others[0] if others else None


def _as_command(skill: Skill, cast: Cast) -> Command:
    args = (cast.target and cast.target.name, cast.amount)
    return Command(skill.name, tuple(str(arg) for arg in args if arg))
