"""[분배]: a faction's loot goes into a member's bag. It exists only with a workbook."""

from josagye.chat.commands import Command
from josagye.community.postings import answering
from josagye.events import Refusal, reply, to_player
from josagye.features.sauvemoi.characters import Sheets, my_sheet
from josagye.features.sauvemoi.loot import held_by
from josagye.features.sauvemoi.records import LOOT, LootEntry
from josagye.referee.arguments.characters import CHARACTER
from josagye.referee.arguments.quantities import Quantities
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.names import Miss, Names, Spellings
from josagye.referee.request import CommandSpec, Request


def _not_held(miss: Miss) -> Refusal:
    return Refusal("distribution.not_held", item=miss.text, similar=miss.similar)


def _distribute(request: Request, command: Command) -> None:
    """Answered by DM, since what a faction holds is its own secret."""
    context, me = request.context, my_sheet(request)
    speakers, held = Sheets(context).speakers(me.faction), held_by(context, me.faction)
    if me not in speakers:
        raise Refusal("distribution.speakers_only")
    with answering(request, command, private=True) as changes:
        names = Names(held, Spellings, _not_held)
        taker, goods = read_arguments(request, command.args, (CHARACTER, Quantities(lambda _: names)))
        if taker.faction != me.faction or taker.retired:
            raise Refusal("distribution.members_only")
        for each in goods:
            if each.count > held[each.thing]:
                faction = context.people.faction_name(me.faction)
                raise Refusal("loot.not_enough", faction=faction, item=each.thing, held=held[each.thing])
            changes.add_item(taker.id, each.thing, each.count)
        told = ", ".join(f"{each.thing} {each.count}개" for each in goods)
        changes.lines.append(reply("distribution.done", name=taker.name, goods=told))
        if taker.id != me.id:
            changes.asides.append(to_player(taker.id, "distribution.received", goods=told))
    if changes.posted:
        for each in goods:
            entry = LootEntry(me.faction, each.thing, -each.count, changes.posted.number)
            context.records.put(LOOT, str(context.next_number("loot")), entry)


SPEC = CommandSpec(
    "분배", _distribute, "시즌", ("[분배/소모품/하린]", "[분배/소모품/2/하린]"), "player", repeats=True
)
