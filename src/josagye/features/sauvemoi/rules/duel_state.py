"""What a duel is at any moment, and the actions that can move it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from josagye.events import Dice, Event, Name, public, to_player
from josagye.features.sauvemoi.rules.sheet import BADGE_HP, MAX_HP, Sheet, Stats

LAST_TURN = 3
_BRIEF = 2  # letters kept of a name where there is least room

Declaration = Literal["attack", "forgo_attack", "defend", "counter", "forgo_defence", "flee"]
Phase = Literal["initiative", "attack", "defence", "reaction", "final", "ended"]
Ending = Literal["knockout", "double_knockout", "flight", "forfeit", "points", "void"]

NEEDS_DIE: tuple[Declaration, ...] = ("attack", "defend", "counter")


@dataclass(frozen=True)
class Rules:
    """The community's switches, fixed for a duel when it opens."""

    reaction_seconds: float = 60
    always_show_hp: bool = False
    shield_counts: bool = True
    draws: bool = False


@dataclass(frozen=True)
class Vitals:
    hp: int
    shield: int
    badge_used: bool
    out: bool


@dataclass
class Fighter:
    id: str
    name: str  # as posts call them
    stats: Stats
    skill: str | None = None
    hp: int = MAX_HP
    shield: int = 0
    badge_used: bool = False
    ready: bool = False
    die: int | None = None  # this turn's
    declared: Declaration | None = None  # this turn's
    last_total: int = 0
    skill_spent: bool = False
    faction: str = ""  # its name

    @classmethod
    def of(cls, who: Sheet, name: str, faction: str) -> "Fighter":
        vitals = who.hp, who.shield, who.badge_used
        return cls(who.id, name, who.stats, who.skill, *vitals, faction=faction)

    @property
    def declared_die(self) -> int | None:
        return self.die if self.declared in NEEDS_DIE else None

    @property
    def vitals(self) -> Vitals:
        """What the character takes away from the duel as it stands: the badge brings them back once."""
        if self.hp > 0:
            return Vitals(self.hp, self.shield, self.badge_used, out=False)
        return Vitals(0 if self.badge_used else BADGE_HP, self.shield, badge_used=True, out=self.badge_used)

    def take(self, damage: int) -> None:
        absorbed = min(self.shield, damage)
        self.shield -= absorbed
        self.hp = max(0, self.hp - (damage - absorbed))


@dataclass
class Duel:
    fighters: list[Fighter]
    rules: Rules = Rules()
    cell: int | None = None
    practice: bool = False
    phase: Phase = "initiative"
    turn: int = 0
    opener: int = 0  # the side that attacks in turns 1 and 3
    armed: list[str] = field(default_factory=list)  # whose skill waits for its moment, earliest first
    winner: str | None = None
    ending: Ending | None = None

    @property
    def attacker(self) -> Fighter:
        return self.fighters[(self.opener + self.turn + 1) % 2]

    @property
    def defender(self) -> Fighter:
        return self.opponent(self.attacker)

    @property
    def both_dice_declared(self) -> bool:
        return all(fighter.declared_die for fighter in self.fighters)

    @property
    def waiting_for(self) -> list[Fighter]:
        if self.phase == "initiative":
            return [fighter for fighter in self.fighters if not fighter.ready]
        return {"attack": [self.attacker], "defence": [self.defender]}.get(self.phase, [])

    @property
    def options(self) -> list[Declaration]:
        """What whoever is to move may declare."""
        flight: list[Declaration] = ["flee"] if self.turn > 1 else []
        if self.phase == "attack":
            return ["attack", "forgo_attack", *flight]
        return ["defend", "counter", "forgo_defence", *flight] if self.phase == "defence" else []

    def copy(self) -> "Duel":
        """Many times quicker than `deepcopy`, and every move makes one."""
        fighters = [Fighter(**vars(fighter)) for fighter in self.fighters]
        return replace(self, fighters=fighters, armed=list(self.armed))

    def fighter(self, fighter_id: str) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id == fighter_id)

    def opponent(self, me: Fighter) -> Fighter:
        return next(fighter for fighter in self.fighters if fighter.id != me.id)

    def name_of(self, me: Fighter) -> Name:
        """A name that a crowded post may shorten, though never so that the two could be confused."""
        other, word = self.opponent(me).name, me.name.partition(" ")[0]
        if len(word) < _BRIEF or word in other:
            word = me.name
        keep = len(word) <= _BRIEF + 1 or other.startswith(word[:_BRIEF])
        name = Name(me.name)
        name.shorter = word, word if keep else f"{word[:_BRIEF]}…"
        return name

    def set_sheet(self, sheet: "SetSheet") -> None:
        me = self.fighter(sheet.fighter)
        if me.skill != sheet.skill and me.id in self.armed:
            self.armed.remove(me.id)
        me.name, me.stats, me.skill, me.faction = sheet.name, sheet.stats, sheet.skill, sheet.faction

    def standing(self, fighter: Fighter) -> int:
        """The figure that decides a duel in which both stand. It does not show how much is shield."""
        return fighter.hp + (fighter.shield if self.rules.shield_counts and fighter.hp else 0)


@dataclass
class LiveDuel:
    """A duel in the middle of one action, with the events so far."""

    duel: Duel
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def say(self, name: str, /, **facts: Any) -> None:
        self.events.append(public(name, **facts))

    def tell(self, fighter: Fighter, name: str, /, **facts: Any) -> None:
        self.events.append(to_player(fighter.id, name, **facts))


@dataclass(frozen=True)
class Ready:
    fighter: str
    kind: Literal["ready"] = "ready"


@dataclass(frozen=True)
class Roll:
    fighter: str
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True)
class Declare:
    fighter: str
    declaration: Declaration
    kind: Literal["declare"] = "declare"


@dataclass(frozen=True)
class UseSkill:
    fighter: str
    skill: str
    kind: Literal["skill"] = "skill"


@dataclass(frozen=True)
class CloseWindow:
    kind: Literal["close_window"] = "close_window"


@dataclass(frozen=True)
class Forfeit:
    fighter: str
    kind: Literal["forfeit"] = "forfeit"


@dataclass(frozen=True)
class Void:
    """Ends the duel as if it had never been fought."""

    kind: Literal["void"] = "void"


@dataclass(frozen=True)
class SetSheet:
    fighter: str
    name: str
    stats: Stats
    skill: str | None
    faction: str = ""
    kind: Literal["set_sheet"] = "set_sheet"


@dataclass(frozen=True)
class SetVitals:
    """An operator's edit, or a shield's end. None leaves a value as it is."""

    fighter: str
    hp: int | None = None
    shield: int | None = None
    badge_used: bool | None = None
    kind: Literal["set_vitals"] = "set_vitals"


Action = Ready | Roll | Declare | UseSkill | CloseWindow | Forfeit | Void | SetSheet | SetVitals
