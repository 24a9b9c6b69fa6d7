"""The plain data that features return and the pages draw. Every string is escaped, so none can be markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal


@dataclass(frozen=True)
class Tag:
    text: str
    tone: Literal["", "good", "warn", "bad"] = ""


@dataclass(frozen=True)
class Code:
    """Something to type, within a sentence."""

    text: str


# A tuple is written without spaces between its pieces. Dates and times are shown in the community's zone.
Text = str | int | tuple[str | int | date | Tag | Code, ...]


@dataclass(frozen=True)
class Fact:
    label: Text
    value: Text
    note: Text = ""


@dataclass(frozen=True)
class Gauge:
    name: str  # whose it is
    value: int
    most: int
    shield: int = 0
    note: str = ""
    measure: str = "체력"


@dataclass(frozen=True)
class Button:
    """Sends `text`: as the operator in the console, as the chosen account in a rehearsal."""

    label: str
    text: str
    direct: bool = False  # as a DM
    awaited: bool = False  # something is waiting for one of these
    draft: bool = False  # an example to edit before sending
    # For a rehearsal with many. Those of one group share a drawer, such as 상점, unless they are awaited.
    group: str = ""
    # Buttons with one label fold into one, which asks which target is meant: 구매, then 사과 or 배.
    target: str = ""
    confirm: str = ""  # what the console asks first, for what cannot be undone


@dataclass(frozen=True)
class CharacterCard:
    """One feature's part of a character's card."""

    tags: Sequence[Tag] = ()
    gauges: Sequence[Gauge] = ()
    facts: Sequence[Fact] = ()
    secrets: Sequence[Fact] = ()  # what other players must not learn; the console shows only the values
    buttons: Sequence[Button] = ()  # in the console alone


@dataclass(frozen=True)
class Decision:
    """Something that waits for an operator. Its buttons are refused once anything in it has changed."""

    title: Text
    detail: Text
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Facts:
    facts: Sequence[Fact]


@dataclass(frozen=True)
class Buttons:
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Table:
    titles: Sequence[str]
    rows: Sequence[Sequence[Text | Button]]


@dataclass(frozen=True)
class Field:
    label: str
    choices: Sequence[str] = ()  # with none, it is typed
    several: bool = False  # it may hold several arguments, with slashes between them


@dataclass(frozen=True)
class Form:
    """Sends `[verb/first field/second field]`."""

    label: str
    verb: str
    fields: Sequence[Field]


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt_text: str


@dataclass(frozen=True)
class Score:
    name: str
    colour: int  # a faction's place in the roster
    value: int
    unit: str
    note: Text = ""


@dataclass(frozen=True)
class Scores:
    scores: Sequence[Score]


@dataclass(frozen=True)
class Games:
    """The cards of these games. Those that run are on the overview already."""

    ids: Sequence[str]


@dataclass(frozen=True)
class Template:
    """A feature's own Jinja file, for what nothing else here can draw. It reads `values` as `own`."""

    package: str
    file: str
    values: Mapping[str, Any]


Block = Facts | Buttons | Table | Form | Picture | Scores | Games | Template


@dataclass(frozen=True)
class Section:
    title: Text  # empty where a template brings its own
    blocks: Sequence[Block]
    note: Text = ""
