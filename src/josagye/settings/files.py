"""Reading the files that operators write, whatever editor saved them."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from josagye.errors import UserError
from josagye.text import decode

MAX_TEXT_BYTES = 10 * 2**20

# What a phone or a word processor puts in place of plain spaces and quotes.
_PLAIN = str.maketrans("\xa0\u3000“”‘’＝", "  \"\"''=", "\u200b\ufeff")
_BARE_HANGUL_KEY = re.compile(r"(^\s*|[{,]\s*|(?<=\w\.))(\w*[가-힣]\w*)(?=\s*=)")
_MOST_MENDS = 200


def read_bytes(file: Path, limit: int) -> bytes:
    """One byte past the limit at most, so that the caller can tell a file that is too long."""
    try:
        with file.open("rb") as source:
            return source.read(limit + 1)
    except FileNotFoundError:
        raise UserError(f"파일이 없습니다: {file}") from None
    except OSError as error:
        cause = "폴더입니다" if file.is_dir() else error.strerror
        raise UserError(f"파일을 열 수 없습니다: {file} ({cause})") from None


def read_text(file: Path) -> str:
    data = read_bytes(file, MAX_TEXT_BYTES)
    if len(data) > MAX_TEXT_BYTES:
        raise UserError(f"파일은 {MAX_TEXT_BYTES // 2**20}MB까지 읽을 수 있습니다: {file}")
    try:
        text = unicodedata.normalize("NFC", decode(data))
    except UnicodeDecodeError:
        raise UserError(f"글자를 읽을 수 없습니다. UTF-8로 다시 저장해 주세요: {file}") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def plain(line: str) -> str:
    return line.translate(_PLAIN)


def read_toml(file: Path) -> dict[str, Any]:
    """A line that TOML refuses is tried again with plain quotes and spaces, and its Hangul keys quoted."""
    written = read_text(file).split("\n")
    lines, mends = list(written), 0
    while True:
        try:
            return tomllib.loads("\n".join(lines))
        except RecursionError:
            raise UserError(f"괄호가 너무 깊이 겹쳐 읽을 수 없습니다: {file}") from None
        except ValueError as error:
            found = re.search(r"line (\d+)", str(error))
            index = int(found[1]) - 1 if found else _last_whole_line(lines)
            mended = _BARE_HANGUL_KEY.sub(r'\1"\2"', plain(lines[index])[:2000]) + plain(lines[index])[2000:]
            if mended == lines[index] or mends == _MOST_MENDS:
                shown = _without_secrets(written[index].strip())[:200]
                raise UserError(
                    f"{file} {index + 1}번째 줄을 읽을 수 없습니다: {shown}\n{_advice(error)}"
                ) from None
            lines[index], mends = mended, mends + 1


def _last_whole_line(lines: list[str]) -> int:
    """The index of the line on which something was opened and never closed, as near as can be told."""
    for count in range(len(lines) - 1, max(len(lines) - _MOST_MENDS, -1), -1):
        try:
            tomllib.loads("\n".join(lines[:count]))
        except ValueError:
            continue
        return count
    return len(lines) - 1


def _without_secrets(line: str) -> str:
    """A line of `.env` may have been pasted into the wrong file."""
    return re.sub(r"(?i)((?:token|secret|password|api_key|database_url)\s*[=:]).*", r"\1 …", line)


def _advice(error: Exception) -> str:
    if re.search("overwrite|twice|[Dd]uplicate|redefine", str(error)):
        return "같은 키나 [제목]을 두 번 적었습니다. 하나로 합쳐 주세요."
    if re.search("Unescaped|hex value", str(error)):
        return "역슬래시(\\)는 \\\\처럼 두 번 적거나, 경로라면 /로 적어 주세요."
    return (
        '키 = 값 꼴로 적어 주세요. 글자와 시각은 "18:00"처럼 따옴표로 감싸고, 연 괄호는 닫아 주세요. '
        "날짜는 2027-01-04, 켜고 끄기는 소문자 true와 false입니다."
    )
