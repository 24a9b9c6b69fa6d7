"""What logs and tallies call people."""

from josagye.messages import Account
from josagye.referee.context import Context
from josagye.referee.records import GUESTS


def character_name(context: Context, account: Account) -> str | None:
    theirs = [who for who in context.people.roster if context.people.account(who.handle).id == account.id]
    return min(theirs, key=lambda who: who.retired).name if theirs else None


def player_name(context: Context, player_id: str) -> str:
    if who := context.people.character_of(player_id):
        return who.name
    if guest := context.records.get(GUESTS, player_id):
        return guest.handle
    return "(지워진 캐릭터)"  # an operator added them, and then took that back
