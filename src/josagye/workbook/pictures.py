"""The 이미지 column. Only the address is checked here; nothing is opened or fetched."""

import re
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from josagye.workbook.lines import Line
from josagye.workbook.model import Picture
from josagye.workbook.problems import BadCell


def picture_of(line: Line) -> Picture | None:
    link = line.cell("이미지").link
    shows_a_word = link.startswith("http") and "://" not in line.text("이미지")
    address = line.read("이미지", lambda text: _address(link if shows_a_word else text), None)
    return Picture(address, line.table.tab.source, line.where("이미지")) if address else None


def _address(text: str) -> str:
    if re.match(r"[a-z]{2,}:|www\.", text, re.IGNORECASE):
        if not text.lower().startswith("https://") or not _has_host(text) or re.search(r"\s", text):
            raise BadCell("그림의 주소는 https://로 시작하게, 한 칸에 하나만 적어 주세요.")
        return f"https://{text[8:]}"
    path = PurePosixPath(text.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in text or text.startswith("~"):
        raise BadCell("그림 파일은 운영 시트와 같은 폴더나 그 아래에 두고, 그림/지도.png처럼 적어 주세요.")
    if not re.fullmatch(r"\.(?:png|jpe?g|gif|webp)", path.suffix.lower()) or "\n" in text:
        raise BadCell("png, jpg, gif, webp 파일의 이름이나 https:// 주소를 하나 적어 주세요.")
    return str(path)


def _has_host(address: str) -> bool:
    try:
        return bool(urlsplit(address).hostname)
    except ValueError:
        return False
