"""Checking a log's dice from the log alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from josagye.dice.proof import derive_face, fingerprint
from josagye.reports import lines
from josagye.reports.lines import DieLine

_SECRET = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")


@dataclass
class Post:
    position: int
    by_bot: bool
    text: str = ""


@dataclass
class Commitment:
    fingerprint: str
    secret: str | None
    unposted: bool  # the post with the secret was given up on, or lost with a restore
    dice: list[DieLine] = field(default_factory=list)


@dataclass
class LoggedGame:
    id: str
    posts: dict[str, Post] = field(default_factory=dict)
    count: int | None = None  # of dice, as the log states it
    commitments: list[Commitment] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # in the lines themselves


@dataclass
class Findings:
    games: int = 0
    checked: int = 0  # dice that were worked out again from a published secret
    unpublished: dict[str, int] = field(default_factory=dict)  # dice that cannot be yet, by game
    faults: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)  # true of honest logs too, and worth knowing

    @property
    def passed(self) -> bool:
        return self.checked > 0 and not self.faults


def verify_log(text: str) -> Findings:
    findings = Findings()
    for game in _read_games(text):
        findings.games += 1
        findings.faults += [f"{game.id}: {fault}" for fault in (*game.faults, *_missing_dice(game))]
        for commitment in game.commitments:
            _check_commitment(game, commitment, findings)
    return findings


def _read_games(text: str) -> list[LoggedGame]:
    games = [LoggedGame("첫 게임의 제목(■) 앞")]
    post = Post(0, by_bot=False)
    for position, line in enumerate((line.strip() for line in text.splitlines()), start=1):
        game = games[-1]
        if line.startswith(lines.BAR):
            post.text += f"{line[1:]}\n"
        elif match := lines.GAME.fullmatch(line):
            games.append(LoggedGame(match["id"]))
        elif match := lines.POST.fullmatch(line):
            post = Post(position, by_bot=match["author"] == lines.BOT)
            # What follows a game's list of dice are the day's announcements.
            if game.count is None and game.posts.setdefault(lines.untoken(match["id"]), post) is not post:
                game.faults.append(f"같은 글({match['id']})이 두 번 나옵니다. ({position}번째 줄)")
        elif line:
            post = Post(position, by_bot=False)  # the text of a DM, if any follows
            _read_evidence(game, line, position)
    return games if games[0].commitments or games[0].faults else games[1:]


def _read_evidence(game: LoggedGame, line: str, position: int) -> None:
    if (match := lines.COUNT.fullmatch(line)) and game.count is None:
        game.count = int(match["count"])
    elif match := lines.COMMITMENT.fullmatch(line):
        secret = None if match["secret"] == lines.UNPUBLISHED else match["secret"]
        game.commitments.append(Commitment(match["fingerprint"], secret, bool(match["unposted"])))
    elif (die := DieLine.read(line)) and game.commitments:
        game.commitments[-1].dice.append(die)
    elif line.startswith(("■", "□", "봉인 ", "주사위 ")):
        game.faults.append(f"{position}번째 줄을 읽을 수 없습니다: {line[:60]}")


def _missing_dice(game: LoggedGame) -> Iterator[str]:
    dice = [die for commitment in game.commitments for die in commitment.dice]
    numbers = sorted(die.number for die in dice)
    if game.count is None:
        yield "주사위 목록이 없습니다. 기록이 중간에 잘린 것 같습니다."
    elif len(dice) != game.count or numbers != list(range(1, len(dice) + 1)):
        gap = next((n for n, number in enumerate(numbers, start=1) if n != number), len(dice) + 1)
        yield f"주사위는 {game.count}개라고 하는데 목록이 주사위 {gap}부터 맞지 않습니다."
    if len({(die.move, die.sides) for die in dice}) < len(dice):
        yield "같은 수의 주사위를 두 번 굴렸습니다."


def _check_commitment(game: LoggedGame, commitment: Commitment, findings: Findings) -> None:
    bot_posts = [post for post in game.posts.values() if post.by_bot]
    sealed_at = next((post.position for post in bot_posts if commitment.fingerprint in post.text), None)
    if sealed_at is None and commitment.dice:
        findings.faults.append(f"{game.id}: 봉인({commitment.fingerprint})을 알린 조사계의 글이 없습니다.")
    # The posts have the last word, so that a list cannot hide a die by calling its secret unpublished.
    posted = (word for post in bot_posts for word in _SECRET.findall(post.text))
    secret = next((word for word in posted if fingerprint(word) == commitment.fingerprint), None)
    if commitment.secret and fingerprint(commitment.secret) != commitment.fingerprint:
        findings.faults.append(
            f"{game.id}: 열쇠({commitment.secret})가 봉인({commitment.fingerprint})과 맞지 않습니다."
        )
    elif commitment.secret and not secret:
        remarks = findings.caveats if commitment.unposted else findings.faults
        remarks.append(
            f"{game.id}: 목록의 열쇠({commitment.secret})는 봉인과 맞지만 조사계의 글에는 없습니다."
        )
        secret = commitment.secret
    if secret:
        findings.checked += len(commitment.dice)
    elif commitment.dice and not commitment.secret:
        findings.unpublished[game.id] = findings.unpublished.get(game.id, 0) + len(commitment.dice)
    if untold := [str(die.number) for die in commitment.dice if die.untold]:
        findings.caveats.append(
            f"{game.id}: 주사위 {', '.join(untold)}의 눈은 글에 적지 않는 것이라 열쇠로만 확인합니다."
        )
    for die in commitment.dice:
        name = f"{game.id} 주사위 {die.number}({die.move}, D{die.sides})"
        findings.faults += [f"{name}: {fault}" for fault in _faults(game, die, secret)]
        findings.caveats += [f"{name}: {caveat}" for caveat in _caveats(game, die, sealed_at)]


def _faults(game: LoggedGame, die: DieLine, secret: str | None) -> Iterator[str]:
    if secret and (face := derive_face(secret, die.move, die.asker, die.sides)) != die.face:
        yield f"열쇠로 계산한 눈은 {face}, 목록의 눈은 {die.face}입니다."
    if die.asked_openly and die.asker not in game.posts:
        yield f"요청한 글({die.asker})이 기록에 없습니다."
    if not (die.places or die.never_up or die.untold):
        yield f"목록의 눈({die.face})을 보여 준 글이 없습니다."
    for post_id, nth in die.places:
        post = game.posts.get(post_id)
        if not (post and post.by_bot):
            yield f"눈을 보여 준 조사계의 글({post_id})이 기록에 없습니다."
            continue
        shown = [number[0] for number in lines.numbers_in(post.text)][nth - 1 : nth]
        if shown != [str(die.face)]:
            yield f"글 {post_id}의 {nth}번째 수는 {''.join(shown) or '없음'}, 목록의 눈은 {die.face}입니다."


def _caveats(game: LoggedGame, die: DieLine, sealed_at: int | None) -> Iterator[str]:
    asker = game.posts.get(die.asker)
    if asker is None and not die.asked_openly:
        yield "요청한 글이 공개된 글이 아니어서 그 번호는 목록에 적힌 대로 믿었습니다."
    elif asker and sealed_at and asker.position < sealed_at:
        yield "요청한 글이 봉인보다 먼저 올라왔습니다. 봉인을 고를 때 이 눈을 미리 알 수 있었습니다."
    if die.never_up and not die.places:
        yield "이 눈을 알리는 글은 올라가지 못했습니다."
