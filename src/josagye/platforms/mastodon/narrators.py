"""Further accounts on the bot's server, which only post. Whatever goes wrong with one stays with it."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property

from josagye.errors import UserError
from josagye.findings import Finding
from josagye.messages import Account, Outgoing, Receipt, narrator_key
from josagye.platforms.base import NarratorRefused, PlatformError, Quota, Undecided
from josagye.platforms.mastodon.api import Api, Refused
from josagye.platforms.mastodon.checkup import check_narrator
from josagye.platforms.mastodon.instance import Instance, meet
from josagye.platforms.mastodon.posting import Poster

log = logging.getLogger(__name__)

_LEFT_ALONE = timedelta(hours=1)  # after a refusal, so that the operators hear of it once and not every line
_NEW_TOKEN = "그 계정의 설정 > 개발에서 read와 write 권한으로 토큰을 새로 받아 넣고 봇을 다시 켜 주세요."


class Narrator:
    def __init__(self, name: str, token: str, bots_api: Api) -> None:
        self.name = name
        self._token = token
        self._bots_api = bots_api
        self._refused_at: datetime | None = None
        self.met: Instance | None = None
        self.quota: Quota | None = None

    @property
    def is_usable(self) -> bool:
        return self._refused_at is None or abs(self._bots_api.clock.now() - self._refused_at) >= _LEFT_ALONE

    def connect(self) -> Instance:
        with self._own_refusal():
            try:
                self.met = self.met or meet(self._api, followers_only=False)
            except Refused as refusal:
                raise NarratorRefused(str(refusal)) from None
            return self.met

    def send(self, post: Outgoing) -> Receipt:
        try:
            with self._own_refusal():
                try:
                    return self._poster.send(self.connect(), post)
                finally:
                    self.quota = self._poster.quota_keeper.quota
        except NarratorRefused:
            self._refused_at = self._bots_api.clock.now()
            raise

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        try:
            with self._own_refusal():
                return self._poster.find(self.connect(), post, since)
        except NarratorRefused as refusal:
            raise Undecided(f"{self.name} 계정: {refusal}") from None

    def checkup(self) -> Iterator[Finding]:
        try:
            with self._own_refusal():
                yield from check_narrator(self._api, self.connect(), self.name, _NEW_TOKEN)
        except NarratorRefused as refusal:
            yield Finding("problem", f"{self.name} 계정: {refusal}", _NEW_TOKEN)
        except PlatformError as error:
            unchecked = f"{self.name} 계정을 확인하지 못했습니다: {error}"
            yield Finding("warning", unchecked, "잠시 뒤 다시 해 보세요.")

    @cached_property
    def _api(self) -> Api:
        """Made late, as a token that cannot even be sent is refused here."""
        api = Api(self._bots_api.base_url, self._token)
        api.clock = self._bots_api.clock
        return api

    @cached_property
    def _poster(self) -> Poster:
        return Poster(self._api)

    @contextmanager
    def _own_refusal(self) -> Iterator[None]:
        """What would stop the worker, were it the bot's account."""
        try:
            yield
        except UserError:
            raise NarratorRefused("토큰이 틀렸거나, 권한이 없거나, 계정을 쓸 수 없는 상태입니다") from None


class Narrators:
    def __init__(self, tokens: Mapping[str, str], bots_api: Api) -> None:
        self._by_key = {narrator_key(name): Narrator(name, token, bots_api) for name, token in tokens.items()}

    def __iter__(self) -> Iterator[Narrator]:
        return iter(self._by_key.values())

    def get(self, name: str) -> Narrator | None:
        return self._by_key.get(narrator_key(name))

    def connect(self) -> None:
        """To learn whose posts are no commands. One that fails is tried again before it posts."""
        for narrator in self:
            try:
                narrator.connect()
            except PlatformError as error:
                log.warning("%s 계정에 연결하지 못했습니다: %s", narrator.name, error)

    def with_id(self, account_id: str) -> Narrator | None:
        return next((one for one in self if one.met and one.met.bot_id == account_id), None)

    def checkup(self, wanted: Collection[str]) -> Iterator[Finding]:
        for narrator in self:
            yield from narrator.checkup()
        for name in wanted:
            if not self.get(name):
                remedy = f".env에 MASTODON_ACCESS_TOKEN_{'_'.join(name.split())}=토큰 줄을 넣어 주세요."
                yield Finding("warning", f"{name} 계정의 토큰이 없어 봇이 대신 올립니다.", remedy)

    def among(self, people: Mapping[str, Account]) -> Iterator[Finding]:
        for name, account in people.items():
            if narrator := self.with_id(account.id):
                unheard = f"{name}: {narrator.name} 계정과 같은 계정이라, 봇이 그 명령을 읽지 않습니다."
                yield Finding("problem", unheard, "스토리를 올릴 계정은 따로 만들어 주세요.")
