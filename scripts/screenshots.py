"""Retake the screenshots in docs/images. Needs the `dev` extra, Chromium and a Korean font.

Every post in them is the bot's own answer, in a rehearsal.
"""

import io
import shutil
import sys
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # the pages are served as in the tests

from jinja2 import Template
from PIL import Image
from playwright.sync_api import sync_playwright

from josagye.platforms.embedded import BOT
from josagye.rehearsal.recording import Recording
from josagye.rehearsal.script import Rehearsal
from josagye.rehearsal.setup import Setup
from josagye.web.rehearsal.app import rehearsal_app
from josagye.wiring import configure
from tests.support import workbooks
from tests.web.support import console_beside, log_in, served

IMAGES = Path(__file__).parents[1] / "docs" / "images"
CONFIGURATION = configure({"operators": ["gm"], "games": []})

WORKBOOK = """
명단
이름   | 아이디 | 힘 | 소지금
서하린 | harin  | 4  | 30

상점
아이템명 | 가격
낚싯대   | 15
열쇠     | 비매품

키워드
키워드 | 답변                        | 조건        | 확률 | 효과
낚시   | 송어가 걸렸습니다!          | 낚싯대 >= 1 | 70%  | 소지금: 5
낚시   | [창고]의 열쇠를 건졌습니다. | 낚싯대 >= 1 | 30%  | 열쇠: 1

장소
장소명 | 진입 시 문구                      | 조건
창고   | 먼지 속에 [궤짝]이 놓여 있습니다. | 열쇠 >= 1

창고
조사 포인트 | 조사 시 문구                      | 재화 증감
궤짝        | {시전자}{이가} 뚜껑을 뜯어냅니다. | 2D6 + 힘
"""
STORY = """
harin: 이걸로 주세요. [구매/낚싯대]
dice 85 5 3
harin: 호수에 찌를 던진다. [낚시]
harin: 맞는지 볼까. [진입/창고]
harin: 소매를 걷어붙인다. [궤짝]
"""
RAID = [
    ("harin", "넉넉히 챙겨 두자. [구매/물약]", False),
    ("gm", "[전투시작/레이드/토벌대/이무기]", True),
    *((handle, "[공격]", False) for handle in ("doyun", "seoa", "jiho")),
    ("harin", "비늘 틈을 노린다. [강타]", False),
    ("seoa", "조금만 버텨! [치유/도윤]", False),
]


def save(picture, name):
    """In 256 colours, to keep the file small."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(IMAGES / name, optimize=True)


def sheet_beside_posts(page):
    with Rehearsal(CONFIGURATION, [], 0, workbooks.snapshot(WORKBOOK)) as rehearsal:
        posts = [output.item for output in rehearsal.run(STORY.splitlines())]
        rehearsal.check_dice_used()
    layout = Template(Path(__file__).with_suffix(".html").read_text("utf-8"), autoescape=True)
    page.set_content(layout.render(tabs=workbooks.tabs(WORKBOOK), posts=posts, bot=BOT))
    save(page.locator("main").screenshot(), "sheet.png")


def pages_in_a_raid(page):
    setup = Setup(CONFIGURATION, [], 0, workbook=CONFIGURATION.templates["raid"].snapshot)
    with closing(Recording(setup)) as recording:
        for handle, text, direct in RAID:
            recording.post(handle, text, direct)
        with served(rehearsal_app(recording)) as address:
            page.goto(f"{address}/?as=harin")
            save(page.screenshot(), "rehearsal.png")
        with console_beside(recording.sandbox) as console:
            log_in(page, console.address)
            save(page.screenshot(), "console.png")


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        sheet_beside_posts(browser.new_page(device_scale_factor=1.5))
        pages_in_a_raid(browser.new_page(viewport={"width": 1180, "height": 760}))


if __name__ == "__main__":
    main()
