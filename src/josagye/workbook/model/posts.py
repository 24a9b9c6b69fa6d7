"""What the bot posts of its own accord: the schedule and stories."""

from dataclasses import dataclass
from datetime import date, time
from enum import StrEnum

from josagye.formulas import Effects, Text
from josagye.workbook.model.rows import Located, Picture
from josagye.workbook.problems import Where


class PostReach(StrEnum):
    GENERAL = "일반"
    FOLLOWERS = "팔로워"
    DM = "디엠"


@dataclass(frozen=True, slots=True)
class Post:
    text: Located[Text]
    narrator: str | None = None  # 계정, without an @
    content_warning: str = ""
    picture: Picture | None = None
    mentions: tuple[str, ...] = ()  # the handles in its text


@dataclass(frozen=True, slots=True)
class ScheduledPost:
    where: Where
    day: date | None  # None if it repeats
    weekdays: frozenset[int]  # on which it repeats; Monday is 0
    at: time
    post: Post
    reach: PostReach = PostReach.GENERAL
    targets: tuple[str, ...] = ()  # the handles of 대상, with factions and 전원 spelled out
    effects: Located[Effects] | None = None  # for each target
    story: str | None = None  # it starts this story, which may be missing, in place of posting
    lacks_year: bool = False  # so that `day` is the one nearest to the import


@dataclass(frozen=True, slots=True)
class StoryLine:
    where: Where
    pause: float  # seconds before it
    post: Post


@dataclass(frozen=True, slots=True)
class Story:
    name: str
    lines: tuple[StoryLine, ...]
