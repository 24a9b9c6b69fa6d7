"""The one door to Google. Its libraries are imported on first use, as most workers never need them."""

from contextlib import closing
from math import ceil
from typing import TYPE_CHECKING

from josagye.addresses import is_web_address
from josagye.errors import UserError
from josagye.grids.cells import Grid
from josagye.grids.files import read_grids
from josagye.settings.environment import Environment
from josagye.workbook.google.errors import BadKey, NeedsMending
from josagye.workbook.google.links import SheetLink
from josagye.workbook.google.own_tabs import Rows, is_bot_tab, replacements
from josagye.workbook.limits import FILE_LIMITS, TABS_A_REQUEST

if TYPE_CHECKING:
    from google.oauth2.service_account import Credentials

    from josagye.workbook.google.transport import Transport

SECONDS = 60.0  # for a whole read or write


class Google:
    """Calls block, never retry, and raise SheetError. Keep one, since it keeps its token, on one thread."""

    def __init__(self, environment: Environment, seconds: float = SECONDS) -> None:
        self._key = environment.google_service_account
        self._base_url = environment.google_base_url.rstrip("/")
        self._seconds = seconds
        self._credentials: Credentials | None = None
        _check_base_url(self._base_url)

    @property
    def has_account(self) -> bool:
        """Without one, only link-shared sheets are read, and nothing is written."""
        return bool(self._key)

    def take_key(self, environment: Environment) -> None:
        if (key := environment.google_service_account) != self._key:
            self._key, self._credentials = key, None

    def email(self) -> str:
        """Whom staff must share the sheet with."""
        return str(self._account().service_account_email)

    def read(self, link: SheetLink) -> list[Grid]:
        """Every tab but the bot's own, as the roster's reader and a snapshot take them."""
        return self._read_as_account(link) if self.has_account else self._download(link)

    def requests_to_read(self, tabs: int) -> int:
        """What a sheet of so many tabs costs: their list, and then their cells three ways."""
        return 1 + 3 * max(ceil(tabs / TABS_A_REQUEST), 1) if self.has_account else 1

    def write_own_tabs(self, link: SheetLink, status: Rows, log: Rows) -> None:
        """Replaces 현황(봇) and 기록(봇), making them if need be. Too long a tab loses its last rows."""
        from josagye.workbook.google.api import SheetsApi

        with closing(self._transport(FILE_LIMITS.size)) as transport:
            api = SheetsApi(link, self._account(), transport)
            api.update(replacements(api.sheets(), status, log))

    def _read_as_account(self, link: SheetLink) -> list[Grid]:
        from josagye.workbook.google.api import SheetsApi
        from josagye.workbook.google.cells import read_tabs

        with closing(self._transport(FILE_LIMITS.unpacked_size)) as transport:
            try:
                return read_tabs(SheetsApi(link, self._account(), transport))
            except BadKey:
                self._credentials = None  # so that a replaced key file is taken without a restart
                raise

    def _download(self, link: SheetLink) -> list[Grid]:
        from josagye.workbook.google.export import download

        with closing(self._transport(FILE_LIMITS.size)) as transport:
            data = download(link, transport)
        try:
            grids = read_grids(data, FILE_LIMITS, likeness=lambda grid: ())
        except UserError as error:
            raise NeedsMending(str(error)) from None
        return [grid for grid in grids if not is_bot_tab(grid.name)]

    def _account(self) -> "Credentials":
        from josagye.workbook.google.key import credentials_of

        if not self.has_account:
            raise BadKey("서비스 계정이 설정되어 있지 않습니다")
        self._credentials = self._credentials or credentials_of(self._key)
        return self._credentials

    def _transport(self, size: int) -> "Transport":
        from josagye.workbook.google.transport import Transport

        return Transport(self._base_url, self._seconds, size)


def _check_base_url(url: str) -> None:
    if url and not is_web_address(url):
        raise NeedsMending(
            "GOOGLE_BASE_URL은 http://127.0.0.1:8080처럼 적어 주세요. 실제 구글을 쓸 때는 비워 둡니다."
        )
