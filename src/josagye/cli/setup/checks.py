"""What `josagye doctor` looks at. Nothing here posts, or changes a game."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path

from josagye.cli.setup.source_checks import check_sources
from josagye.community.watching.records import WATCH, Watch
from josagye.errors import UserError
from josagye.findings import Finding
from josagye.messages import Account
from josagye.platforms.base import Platform, PlatformError, Unavailable
from josagye.platforms.choose import open_platform
from josagye.referee.configuration import Configuration, Edition
from josagye.referee.people import People
from josagye.referee.records import HOME, ONLY, Home
from josagye.referee.registry import Registry
from josagye.referee.workbooks import version_in_force
from josagye.settings import DEFAULT_PATH, ENV_FILE, Environment, Settings
from josagye.settings.environment import NARRATOR_PREFIX, read_env_file
from josagye.store.database import Store
from josagye.store.records import Records
from josagye.wiring import configure, load_configuration
from josagye.workbook.google.client import Google
from josagye.workbook.model import Workbook
from josagye.workbook.problems import Where

_CLOCK_SLACK_SECONDS = 30
_TRY_AGAIN = "주소와 인터넷 연결을 확인하고, 잠시 뒤에 다시 실행해 주세요."

Findings = Iterator[Finding]


@dataclass(frozen=True)
class Person:
    name: str | None  # None for an operator
    handle: str
    known: Account  # as the database has them
    where: Where | None = None  # their row, if a watched workbook has one

    def __str__(self) -> str:
        return f"{self.name or '운영진'}({self.handle})"


@dataclass
class Examination:
    """Each step leaves what the later ones need. A step that fails does not stop those that can go on."""

    environment: Environment
    configuration: Configuration = field(default_factory=configure)
    people: list[Person] = field(default_factory=list)
    registry: Registry | None = None  # None if the settings will not do
    home: Home | None = None
    watch: Watch = field(default_factory=Watch)
    edition: Edition | None = None  # of the sources if they will do, or else of the stored workbook
    platform: Platform | None = None

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    def findings(self) -> Iterator[tuple[str, Finding]]:
        steps = [
            ("환경 변수", self._env_file),
            ("설정", self._settings),
            ("문구", self._wording),
            ("데이터베이스", self._database),
            ("운영 시트", self._sources),
            ("설정", self._features),
            ("봇 계정", self._account),
            ("스토리 계정", self._narrators),
            ("시계", self._clock),
            ("참가자 계정", self._handles),
        ]
        for topic, step in steps:
            try:
                for finding in step():
                    yield topic, finding
            except UserError as error:  # its message says how to mend it
                yield topic, Finding("problem", str(error))
            except PlatformError as error:
                yield topic, Finding("problem", str(error), _TRY_AGAIN)

    def _env_file(self) -> Findings:
        for name in read_env_file().keys() - Environment.model_fields.keys():
            if name.startswith(NARRATOR_PREFIX):
                continue
            for meant in get_close_matches(name, Environment.model_fields, 1, cutoff=0.75):
                unread = f"{ENV_FILE}에 읽지 않는 이름이 있습니다: {name.upper()}"
                yield Finding("warning", unread, f"혹시 {meant.upper()}인가요?")
        if os.name == "posix" and ENV_FILE.is_file() and ENV_FILE.stat().st_mode & 0o044:
            exposed = f"이 컴퓨터의 다른 사용자도 {ENV_FILE} 파일을 읽을 수 있습니다."
            yield Finding("warning", exposed, f"chmod 600 {ENV_FILE} 명령으로 막아 주세요.")

    def _settings(self) -> Findings:
        self.configuration = configuration = load_configuration(self.environment.josagye_config)
        self.registry = configuration.registry
        file = Path(self.environment.josagye_config or DEFAULT_PATH)
        if file.exists():
            yield Finding("ok", f"{file} 파일을 읽었습니다.")
        else:
            yield Finding(
                "warning", f"{file} 파일이 없어 기본값을 씁니다.", "josagye init으로 만들 수 있습니다."
            )
        if not self.settings.operators:
            nobody = "운영진이 없어, 아무도 DM으로 운영 명령을 쓰거나 알림을 받지 못합니다."
            yield Finding("warning", nobody, '설정 파일 맨 위에 operators = ["계정"] 줄을 적어 주세요.')

    def _features(self) -> Findings:
        """After the workbook, which can add commands and switch a game off."""
        if self.edition:
            self.registry = self.edition.registry
            self.configuration = self.configuration.with_settings(games=self.edition.settings.games)
        if self.registry:
            for definition in self.configuration.in_force:
                yield from definition.setup.checks(self.settings)
            self.configuration.refuse_misspelt_aliases(has_workbook=self.edition is not None)
            yield from self.registry.aliases.findings()

    def _wording(self) -> Findings:
        _ = self.configuration.voice
        if self.settings.wording:
            yield Finding("ok", f"{self.settings.wording} 파일의 문구를 씁니다.")

    def _database(self) -> Findings:
        self.people = [Person(None, handle, Account("", handle)) for handle in self.settings.operators]
        with Store(self.environment.database_url) as store:
            store.examine()
            with store.transaction(write=False) as tx:
                self._follow_workbook(tx.records)
                self.watch = tx.records.get(WATCH, ONLY) or self.watch
                people, self.home = People(tx.records, self.settings.operators), tx.records.get(HOME, ONLY)
                roster = [who for who in people.roster if not who.retired]
                named = [
                    *((one.name, one.handle) for one in self.people),
                    *((c.name, c.handle) for c in roster),
                ]
                self.people = [Person(name, handle, people.account(handle)) for name, handle in named]
        place = store.file or "PostgreSQL"
        if self.settings.workbook.sources and not roster:
            yield Finding("ok", f"{place}에 저장합니다. 캐릭터는 봇을 켜면 운영 시트에서 가져옵니다.")
            return
        yield Finding("ok", f"{place}에 캐릭터 {len(roster)}명이 있습니다.")
        if not roster:
            yield Finding(
                "warning", "명단이 비어 있습니다.", "josagye roster import 명단.xlsx로 가져와 주세요."
            )

    def _follow_workbook(self, records: Records) -> None:
        if self.registry and (version := version_in_force(records)):
            with suppress(UserError):  # a broken wording file, which has a finding of its own
                self.edition = self.configuration.edition(records, version)

    def _sources(self) -> Findings:
        if not (self.registry and self.settings.workbook.sources):
            return
        pictures = self.edition.pictures if self.edition else {}
        checked = yield from check_sources(self.configuration, Google(self.environment), self.watch, pictures)
        if checked is None:
            return
        self.edition = checked.edition
        self.people = _with_rows(self.people, checked.book)
        if not any(person.name for person in self.people):
            yield Finding(
                "warning", "캐릭터가 없습니다.", "이름과 아이디 열이 있는 탭에 캐릭터를 적어 주세요."
            )

    def _account(self) -> Findings:
        platform = open_platform(self.environment, followers_only=self.settings.visibility == "private")
        account = platform.connect()
        self.platform = platform
        yield Finding("ok", f"연결했습니다: {account}")
        if self.home and self.home.account != account:
            yield Finding(
                "problem",
                f"데이터베이스가 다른 봇 계정({self.home.account})의 것입니다.",
                "원래 계정의 토큰을 쓰거나, DATABASE_URL로 새 데이터베이스를 지정해 주세요.",
            )
        yield from platform.checkup()

    def _narrators(self) -> Findings:
        if self.platform:
            workbook = self.edition and self.edition.workbook
            yield from self.platform.check_narrators(_narrators_in(workbook) if workbook else ())

    def _clock(self) -> Findings:
        if self.platform is None:
            return
        now = self.platform.now()
        if (gap := abs((now - datetime.now(UTC)).total_seconds())) > _CLOCK_SLACK_SECONDS:
            off = f"이 컴퓨터의 시계가 서버와 {gap:.0f}초 다릅니다. 마감은 서버의 시계를 따릅니다."
            yield Finding("warning", off, "컴퓨터의 날짜와 시간을 자동으로 맞추게 해 주세요.")
        else:
            local = f"{now.astimezone(self.settings.zone):%Y-%m-%d %H:%M} ({self.settings.timezone})"
            yield Finding("ok", f"서버와 맞습니다. 지금은 {local}입니다.")

    def _handles(self) -> Findings:
        if self.platform is None:
            if self.people:
                yield Finding("warning", "봇 계정에 연결하지 못해 확인하지 않았습니다.")
            return
        owners: dict[str, Person] = {}
        readers: dict[str, Account] = {}
        sound = 0
        for person in self.people:
            finding = _look_up(self.platform, person, owners, readers)
            sound += finding is None
            yield from filter(None, [finding])
        if sound:
            yield Finding("ok", f"운영진과 캐릭터 {len(self.people)}명 가운데 {sound}명을 확인했습니다.")
        if readers:
            yield from self.platform.check_readers(readers)


def _with_rows(people: list[Person], workbook: Workbook) -> list[Person]:
    """As they will be once the worker has taken this workbook: its characters stand in for those stored."""
    stored = {person.handle: person.known for person in people}
    rows = [
        Person(
            row.name,
            row.handle,
            stored.get(row.handle, Account("", row.handle)),
            replace(row.where, column=0),
        )
        for row in workbook.characters.values()
    ]
    names = {person.name for person in rows}
    others = (
        one for one in people if not one.name or not (one.name in names or one.handle in workbook.characters)
    )
    return [*others, *rows]


def _narrators_in(workbook: Workbook) -> list[str]:
    lines = (line for story in workbook.stories.values() for line in story.lines)
    names = (*(row.post.narrator for row in workbook.schedule), *(line.post.narrator for line in lines))
    return list(dict.fromkeys(filter(None, names)))


def _look_up(
    platform: Platform, person: Person, owners: dict[str, Person], readers: dict[str, Account]
) -> Finding | None:
    """`owners` gathers the characters seen so far, by account id, and `readers` everyone's account."""
    remedy = f"[계정이전/{person.name}/새계정]이나 명단으로" if person.name else "설정의 operators에서"
    remedy = f"{f'{person.where}에서' if person.where else remedy} 계정을 고쳐 주세요."
    try:
        found = platform.lookup(person.handle)
    except Unavailable:
        raise  # the rest would fail the same way
    except PlatformError as error:
        return Finding("problem", f"{person}: {error}", remedy)
    if person.known.id and (found is None or found.id != person.known.id):
        moved = f"{person}: 아이디가 바뀌었거나 계정이 사라졌습니다. 봇은 처음 연결한 계정을 계속 따릅니다."
        return Finding("warning", moved, f"계정을 옮겼다면 {remedy}")
    if found is None:
        return Finding("problem", f"{person}: 없는 계정입니다.", remedy)
    readers[str(person)] = found
    if person.name and (other := owners.setdefault(found.id, person)) is not person:
        return Finding("problem", f"{person}: 같은 계정을 쓰는 캐릭터가 있습니다: {other}", remedy)
    return None
