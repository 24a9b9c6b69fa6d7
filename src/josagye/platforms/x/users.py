"""Accounts by handle and by id. X bills each user that it is asked for, so no id is asked for twice."""

import re
from collections.abc import Iterable
from contextlib import suppress

from josagye.messages import Account
from josagye.platforms.base import Unavailable
from josagye.platforms.x.api import Api, Json, Refused

FIELDS = {"user.fields": "username,protected,public_metrics"}


def is_handle(text: str) -> bool:
    return re.fullmatch("[A-Za-z0-9_]{1,15}", text) is not None


def account(user: Json) -> Account:
    return Account(user["id"], user["username"].lower())


def post_count(user: Json) -> int | None:
    metrics = user.get("public_metrics", {})
    count = metrics.get("tweet_count", metrics.get("post_count"))
    return count if type(count) is int else None


class Users:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._by_id: dict[str, Json] = {}

    def note(self, users: Iterable[Json]) -> None:
        self._by_id.update({user["id"]: user for user in users})

    def by_id(self, user_id: str) -> Json:
        """Of an account that X will not show, the id must do for a handle, and its posts count as locked."""
        if user_id not in self._by_id:
            user = None
            with suppress(Refused):  # asking again would not help, and would hold up everyone's posts
                user = self._fetch(f"/2/users/{user_id}")
            self.note([user or {"id": user_id, "username": f"id:{user_id}", "protected": True}])
        return self._by_id[user_id]

    def by_handle(self, handle: str) -> Account | None:
        if not (is_handle(handle) and (user := self._fetch(f"/2/users/by/username/{handle}"))):
            return None
        self.note([user])
        return account(user)

    def _fetch(self, route: str) -> Json | None:
        try:
            body = self._api.get(route, FIELDS, "direct").body  # only a DM needs an id
        except Refused as refusal:
            if refusal.status in (400, 404):
                return None
            raise
        if "data" not in body and "errors" not in body:
            raise Unavailable("X가 계정 대신 빈 응답을 보냈습니다")
        user: Json | None = body.get("data")
        return user
