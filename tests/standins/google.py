"""A strict stand-in for Google: the token endpoint, the Sheets API and the export, for one spreadsheet.

with GoogleStandIn() as google:
    google.sheet.add("상점", [["아이템명", "가격"], ["사과", 3]])
    google.edit("상점", "B2", 5)
    google.trouble = "429"
"""

import base64
import copy
import json
import secrets
import threading
import time
from functools import cache
from urllib.parse import parse_qs, urlsplit

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from tests.standins.google_sheet import Refusal, Spreadsheet, invalid, only
from tests.standins.loopback import LoopbackServer, Reply

SHEET_ID = "1StandIn_sheet-0123456789abcdefghijklmnopqrs"
LINK = f"https://docs.google.com/spreadsheets/d/{SHEET_ID}/edit?usp=sharing#gid=0"
EMAIL = "bot@stand-in.iam.gserviceaccount.com"
SIGNATURE = "signed-0f1e2d3c4b5a"
TOKEN_URI = "https://oauth2.googleapis.com/token"
SCOPE = "https://www.googleapis.com/auth/spreadsheets"
SIGN_IN = Reply(200, b"<!doctype html><title>Sign in</title>", {"Content-Type": "text/html; charset=utf-8"})
OVER_QUOTA = Refusal(429, "RESOURCE_EXHAUSTED", "Quota exceeded for quota metric 'Requests per minute'.")
NO_PERMISSION = Refusal(403, "PERMISSION_DENIED", "The caller does not have permission")


@cache
def _private_key(name):
    return rsa.generate_private_key(65537, 2048)


def key_json(name="known"):
    """The stand-in knows only the default one."""
    pem = _private_key(name).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    key = {"type": "service_account", "private_key_id": name, "private_key": pem.decode()}
    return json.dumps(key | {"client_email": EMAIL, "token_uri": TOKEN_URI})


class GoogleStandIn(LoopbackServer):
    def __init__(self):
        super().__init__(self._answer)
        self.sheet = Spreadsheet()
        self.role = "editor"  # the service account's: "editor", "viewer" or None
        self.link_shared = True
        self.api_enabled = True
        self.converted = True
        self.trouble = None  # "hang", "trickle", "cut", "429", "503", "sign-in", or a Reply
        self.trouble_at = ""  # only where the address contains this
        self.quota = 60  # reads, and writes, a minute
        self.now = time.time
        self.tokens = {}  # with the time at which each expires
        self.requests = []  # (method, path, query)
        self._spent = {"GET": [], "POST": []}
        self._lock = threading.Lock()

    def environment(self, account=True):
        return {"GOOGLE_BASE_URL": self.url} | ({"GOOGLE_SERVICE_ACCOUNT": key_json()} if account else {})

    def edit(self, title, reference, value):
        """As staff would, while the bot runs. None empties the cell."""
        with self._lock:
            self.sheet[title][reference] = value

    def _answer(self, method, target, headers, body):
        path, query = urlsplit(target).path, parse_qs(urlsplit(target).query)
        with self._lock:
            self.requests.append((method, path, query))
            trouble = self.trouble if self.trouble_at in target else None
            try:
                if trouble and trouble != "cut":
                    return _troubled(trouble)
                reply = self._route(method, path, query, headers, body)
                return Reply(reply.status, reply.body, reply.headers, trouble or "")
            except Refusal as refusal:
                return _json(refusal.body, refusal.code)

    def _route(self, method, path, query, headers, body):
        if (method, path) == ("POST", "/token"):
            return self._token(parse_qs(body.decode()))
        if not path.startswith("/v4/spreadsheets/"):
            return self._export(path, query)
        self._admit(method, path, headers)
        query = {name: values for name, values in query.items() if name != "prettyPrint"}
        call = {
            ("GET", ""): self._describe,
            ("GET", "/values:batchGet"): self._get_values,
            ("POST", "/values:batchUpdate"): self._set_values,
            ("POST", "/values:batchClear"): self._clear_values,
            ("POST", ":batchUpdate"): self._update,
        }.get((method, path.removeprefix(f"/v4/spreadsheets/{SHEET_ID}")))
        if not call:
            raise Refusal(404, "NOT_FOUND", "Requested entity was not found.")
        if method == "GET":
            return _json(call(query))
        if len(body) > 2_000_000 or not headers.get("Content-Type", "").startswith("application/json"):
            raise invalid("The body must be JSON, and under 2 MB.")
        before = copy.deepcopy(self.sheet)
        try:
            return _json(call(json.loads(body)))
        except Refusal:
            self.sheet = before
            raise

    def _token(self, form):
        signed, _, signature = form["assertion"][0].rpartition(".")
        header, claims = (json.loads(_decoded(part)) for part in signed.split("."))
        try:
            public = _private_key("known").public_key()
            public.verify(_decoded(signature), signed.encode(), padding.PKCS1v15(), hashes.SHA256())
        except InvalidSignature:
            return _json({"error": "invalid_grant", "error_description": "Invalid JWT Signature."}, 400)
        given = (form["grant_type"], header["alg"], claims["iss"], claims["aud"], claims["scope"])
        if given != (["urn:ietf:params:oauth:grant-type:jwt-bearer"], "RS256", EMAIL, TOKEN_URI, SCOPE):
            return _json({"error": "invalid_request"}, 400)
        if not claims["iat"] - 300 <= self.now() < claims["exp"]:
            words = "Invalid JWT: Token must be short-lived and in a reasonable timeframe."
            return _json({"error": "invalid_grant", "error_description": words}, 400)
        token = f"ya29.{secrets.token_hex(16)}"
        self.tokens[token] = self.now() + 3600
        return _json({"access_token": token, "expires_in": 3600, "token_type": "Bearer"})

    def _admit(self, method, path, headers):
        if self.tokens.get(headers.get("Authorization", "").removeprefix("Bearer "), 0) <= self.now():
            raise Refusal(401, "UNAUTHENTICATED", "Request had invalid authentication credentials.")
        if not self.api_enabled:
            words = "Google Sheets API has not been used in project 1 before or it is disabled."
            raise Refusal(403, "PERMISSION_DENIED", words)
        self._spent[method] = [at for at in self._spent[method] if at > self.now() - 60]
        if len(self._spent[method]) >= self.quota:
            raise OVER_QUOTA
        self._spent[method].append(self.now())
        if SHEET_ID not in path:
            return
        if self.role != "editor" and (method == "POST" or not (self.role or self.link_shared)):
            raise NO_PERMISSION
        if not self.converted:
            raise Refusal(400, "FAILED_PRECONDITION", "This operation is not supported for this document")

    def _export(self, path, query):
        if path == f"/export/{SIGNATURE}":
            kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
            return Reply(200, self.sheet.xlsx(), {"Content-Type": kind})
        if path == "/ServiceLogin":
            return SIGN_IN
        if (path, query) != (f"/spreadsheets/d/{SHEET_ID}/export", {"format": ["xlsx"]}):
            return Reply(404, b"<html>Not found</html>", SIGN_IN.headers)
        if not self.link_shared:
            return Reply(302, headers={"Location": "https://accounts.google.com/ServiceLogin"})
        return Reply(
            307, headers={"Location": f"https://doc-0s-sheets.googleusercontent.com/export/{SIGNATURE}"}
        )

    def _describe(self, query):
        only(query, "fields")
        return {"sheets": [tab.described(index) for index, tab in enumerate(self.sheet.tabs)]}

    def _get_values(self, query):
        only(query, "ranges", "valueRenderOption", "dateTimeRenderOption")
        (render,) = query.get("valueRenderOption", ["FORMATTED_VALUE"])
        (dates,) = query.get("dateTimeRenderOption", ["SERIAL_NUMBER"])
        if render not in ("FORMATTED_VALUE", "UNFORMATTED_VALUE", "FORMULA"):
            raise invalid("Invalid value at 'value_render_option'")
        if dates not in ("SERIAL_NUMBER", "FORMATTED_STRING"):
            raise invalid("Invalid value at 'date_time_render_option'")
        ranges = []
        for tab, box in map(self.sheet.locate, query.get("ranges", [])):
            rows = tab.rows(render, dates, box)
            respelled = {"range": f"{tab.title}!A1:Z{tab.height}", "majorDimension": "ROWS"}
            ranges.append(respelled | ({"values": rows} if rows else {}))
        return {"spreadsheetId": SHEET_ID, "valueRanges": ranges}

    def _set_values(self, body):
        if only(body, "valueInputOption", "data").get("valueInputOption") != "RAW":
            raise invalid("The stand-in takes RAW only, since anything else would parse players' text.")
        for data in body["data"]:
            tab, (left, top, _, _) = self.sheet.locate(data["range"])
            tab.fill(data["values"], top, left)
        return {"responses": [{"updatedRows": len(data["values"])} for data in body["data"]]}

    def _clear_values(self, body):
        for tab, (left, top, right, bottom) in map(self.sheet.locate, only(body, "ranges")["ranges"]):
            for row, column in list(tab.cells):
                if top <= row <= bottom and left <= column <= right:
                    del tab.cells[row, column]
        return {"clearedRanges": body["ranges"]}

    def _update(self, body):
        return {"replies": [self.sheet.apply(request) for request in only(body, "requests")["requests"]]}


def _troubled(trouble):
    if isinstance(trouble, Reply):
        return trouble
    return {
        "hang": Reply(manner="hang"),
        "trickle": Reply(manner="trickle"),
        "sign-in": SIGN_IN,
        "429": _json(OVER_QUOTA.body, 429),
        "503": _json(Refusal(503, "UNAVAILABLE", "The service is currently unavailable.").body, 503),
    }[trouble]


def _json(body, status=200):
    return Reply(status, json.dumps(body).encode(), {"Content-Type": "application/json; charset=UTF-8"})


def _decoded(part):
    return base64.urlsafe_b64decode(part + "==")
