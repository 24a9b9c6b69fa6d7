"""What a rehearsal starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cached_property
from pathlib import Path

from josagye.community.workbook_checking import CheckedWorkbook, check_workbook
from josagye.referee.configuration import Configuration
from josagye.rehearsal.parts import starts
from josagye.roster.sheet import Cells
from josagye.settings import Settings
from josagye.workbook.snapshot import Snapshot

SCRIPT_NAME = "rehearsal.txt"


@dataclass(frozen=True)
class Setup:
    configuration: Configuration
    roster: Sequence[Cells]  # the sample's, unless `roster_file` names one
    seed: int = 0
    settings_file: Path | None = None  # None for the bundled sample
    roster_file: str | None = None  # an absolute path, or a sheet's address
    sheet: str | None = None
    workbook: Snapshot | None = None
    workbook_sources: Sequence[str] = ()  # where it can be read again; none for an upload or a template

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    @cached_property
    def checked(self) -> CheckedWorkbook | None:
        """Raises BadWorkbook."""
        today = datetime.now(self.settings.zone).date()
        return check_workbook(self.configuration, self.workbook, today) if self.workbook else None

    @property
    def starting_roster(self) -> Sequence[Cells]:
        """The sample's characters make way for a workbook's own."""
        return [] if self.checked and self.checked.book.characters and not self.roster_file else self.roster

    @property
    def handles(self) -> list[str]:
        """Those of the roster and of the workbook's characters."""
        listed = [str(row["handle"]) for row in self.starting_roster]
        return list(dict.fromkeys([*listed, *(self.checked.book.characters if self.checked else ())]))

    @property
    def openings(self) -> dict[str, datetime]:
        """The moments from which a rehearsal can start, by name. The first is the usual one."""
        zone = self.settings.zone
        registry = (self.checked.edition if self.checked else self.configuration).registry
        return starts(registry) or {"오늘": datetime.combine(datetime.now(zone), time(21), zone)}

    @property
    def replay_command(self) -> str:
        """For any folder. The seed and the workbook are in the script itself."""
        settings = f'--settings "{self.settings_file.absolute()}"' if self.settings_file else "--sample"
        roster = f' --roster "{self.roster_file}"' if self.roster_file else ""
        sheet = f' --sheet "{self.sheet}"' if self.sheet else ""
        return f"josagye rehearse {SCRIPT_NAME} {settings}{roster}{sheet}"
