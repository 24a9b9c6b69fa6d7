"""The Sheets API, as a service account."""

import json
from typing import Any, TypeVar

import requests
from google.auth.exceptions import GoogleAuthError, RefreshError
from google.auth.transport.requests import AuthorizedSession, Request
from google.oauth2.service_account import Credentials
from pydantic import BaseModel, ValidationError

from josagye.workbook.google import errors
from josagye.workbook.google.answers import Sheet, Spreadsheet, Table, ValueRanges
from josagye.workbook.google.links import SheetLink
from josagye.workbook.google.transport import NOT_UNDERSTOOD, Transport
from josagye.workbook.limits import TABS_A_REQUEST

Answer = TypeVar("Answer", bound=BaseModel)


class SheetsApi:
    """Every method raises SheetError."""

    def __init__(self, link: SheetLink, credentials: Credentials, transport: Transport) -> None:
        self._url = f"https://sheets.googleapis.com/v4/spreadsheets/{link.id}"
        self._email: str = credentials.service_account_email
        for_tokens = Request(transport.carry(requests.Session()))
        self._session = transport.carry(
            AuthorizedSession(credentials, max_refresh_attempts=1, auth_request=for_tokens)  # type: ignore[no-untyped-call]
        )

    def sheets(self) -> list[Sheet]:
        return self._get(Spreadsheet, "", {"fields": "sheets(properties,merges)"}).sheets

    def values(self, titles: list[str], render: str, dates: str = "SERIAL_NUMBER") -> list[Table]:
        """Whole tabs, in the order asked."""
        ranges = ["'" + title.replace("'", "''") + "'" for title in titles]
        tables: list[Table] = []
        for start in range(0, len(ranges), TABS_A_REQUEST):
            batch = ranges[start : start + TABS_A_REQUEST]
            query = {"ranges": batch, "valueRenderOption": render, "dateTimeRenderOption": dates}
            tables += (each.values for each in self._get(ValueRanges, "/values:batchGet", query).value_ranges)
        if len(tables) != len(titles):
            raise errors.Unreachable(NOT_UNDERSTOOD)
        return tables

    def update(self, changes: list[dict[str, Any]]) -> None:
        """All of them or none."""
        body = json.dumps({"requests": changes}, ensure_ascii=False, separators=(",", ":"))
        headers = {"Content-Type": "application/json; charset=utf-8"}
        self._call("POST", ":batchUpdate", data=body.encode(errors="replace"), headers=headers)

    def _get(self, shape: type[Answer], path: str, query: dict[str, Any]) -> Answer:
        try:
            return shape.model_validate(self._call("GET", path, params=query | {"prettyPrint": "false"}))
        except ValidationError:
            raise errors.Unreachable(NOT_UNDERSTOOD) from None

    def _call(self, method: str, path: str, **options: Any) -> Any:
        try:
            response = self._session.request(method, self._url + path, allow_redirects=False, **options)  # type: ignore[no-untyped-call]
            answer = response.json()
        except RefreshError as error:
            raise _refused_key(str(error)) from None
        except (GoogleAuthError, ValueError, TypeError):  # a page in place of JSON, or of a token
            raise errors.Unreachable(NOT_UNDERSTOOD) from None
        if response.status_code != 200:
            raise self._refusal(response.status_code, response.text, writing=method == "POST")
        return answer

    def _refusal(self, status: int, words: str, writing: bool) -> errors.SheetError:
        if status == 401:
            return errors.BadKey("구글이 서비스 계정을 인증하지 않았습니다")
        if status == 403 and ("SERVICE_DISABLED" in words or "has not been used in" in words):
            return errors.ApiDisabled()
        if writing and (status == 403 or "protected" in words):
            return errors.ReadOnly(self._email)
        if status == 403:
            return errors.NotShared(self._email)
        if status == 404:
            return errors.NoSuchSheet()
        if "FAILED_PRECONDITION" in words:
            return errors.Unconverted()
        # Such as for a tab that was renamed between two requests.
        return errors.Unreachable(f"구글이 요청을 받지 않았습니다(HTTP {status})")


def _refused_key(words: str) -> errors.SheetError:
    if "reasonable timeframe" in words:
        return errors.WrongClock()
    if any(code in words for code in ("invalid_", "_client", "access_denied")):
        return errors.BadKey("구글이 서비스 계정 키를 거절했습니다. 키나 계정이 삭제되었을 수 있습니다")
    return errors.Unreachable(NOT_UNDERSTOOD)
