"""What logs and tallies call people."""

from josagye.messages import Account
from josagye.referee.desk import Desk
from josagye.referee.state import GUESTS


def character_name(desk: Desk, account: Account) -> str | None:
    theirs = [who for who in desk.people.roster if desk.people.account(who.handle).id == account.id]
    return min(theirs, key=lambda who: who.retired).name if theirs else None


def player_name(desk: Desk, player_id: str) -> str:
    if who := desk.people.character_of(player_id):
        return who.name
    if guest := desk.records.get(GUESTS, player_id):
        return guest.handle
    return "(지워진 캐릭터)"  # an operator added them, and then took that back
