"""Names are resolved by a table, and every connection goes to the test's own server."""

import io
import random
import socket
import threading
import unicodedata
from pathlib import Path

import pytest
from PIL import Image

from josagye.workbook.images.download import download
from josagye.workbook.images.errors import MAX_BYTES, BadPicture, PictureUnreachable
from josagye.workbook.images.loading import load_picture
from josagye.workbook.images.png import as_png
from josagye.workbook.model import Picture
from josagye.workbook.problems import Where
from tests.standins.google import LINK
from tests.standins.loopback import LoopbackServer, Reply

PUBLIC, PUBLIC_V6 = "93.184.216.34", "2606:2800:220:1::1"
NOT_PUBLIC = """127.0.0.1 10.0.0.7 172.16.0.1 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1
::1 :: fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.7 64:ff9b::a00:7 2002:a00:7::1""".split()


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(png):
    return Image.open(io.BytesIO(png), formats=["PNG"])


RED = saved(Image.new("RGB", (3, 2), "red"))


class Web(LoopbackServer):
    def __init__(self):
        super().__init__(self._answer)
        self.names = {"pictures.example": [PUBLIC]}
        self.pages, self.connections, self.requests = {}, [], []

    def _answer(self, method, target, headers, body):
        self.requests.append((headers["Host"], target))
        return self.pages.get(target, Reply(200, RED))

    def connect(self, address, port, host, seconds):
        self.connections.append((address, port, host))
        if address == PUBLIC_V6:
            raise OSError("no route")
        return socket.create_connection(("127.0.0.1", self.port), seconds)

    def fetch(self, url="https://pictures.example/a", **options):
        return download(url, **{"resolve": self.names.__getitem__, "connect": self.connect} | options)


@pytest.fixture
def web():
    with Web() as web:
        yield web


def load(address, source="운영/시트.xlsx", **options):
    return load_picture(Picture(address, source, Where("키워드", 4, 3)), **options)


def moved(url):
    return Reply(302, headers={"Location": url})


def test_the_checked_address_is_the_one_connected_to(web):
    answers = iter([[PUBLIC_V6, PUBLIC], ["127.0.0.1"]])
    assert web.fetch("https://pictures.example/숲.png?s=a%2Fb", resolve=lambda host: next(answers)) == RED
    assert web.connections == [(address, 443, "pictures.example") for address in (PUBLIC_V6, PUBLIC)]
    assert web.requests == [("pictures.example", "/%EC%88%B2.png?s=a%2Fb")]


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_inner_address_is_refused_at_first_and_after_a_redirect(web, address):
    web.names["inner.example"] = [PUBLIC, address]
    web.pages["/a"] = moved("https://inner.example/b")
    for url in ("https://inner.example/b", "https://pictures.example/a"):
        with pytest.raises(BadPicture, match="내부망"):
            web.fetch(url)
    assert web.connections == [(PUBLIC, 443, "pictures.example")]


def test_a_redirect_is_followed(web):
    web.pages["/a"] = moved("/b")
    assert opened(load("https://pictures.example/a", fetch=web.fetch)).size == (3, 2)
    assert [target for _, target in web.requests] == ["/a", "/b"]


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (moved("http://pictures.example/b"), BadPicture, "https://"),
        (moved("https://me:secret@pictures.example/b"), BadPicture, "로그인"),
        (moved("https://pictures.example:secret/"), BadPicture, "주소를 읽을 수"),
        (moved("/a?secret"), BadPicture, "여러 번"),
        (Reply(404), BadPicture, "404"),
        (Reply(200, b"<html>"), BadPicture, "이미지 주소 복사"),
        (Reply(200, bytes(MAX_BYTES + 1)), BadPicture, "16MB"),
        (Reply(503), PictureUnreachable, "503"),
        (Reply(200, RED, manner="cut"), PictureUnreachable, "연결"),
        (Reply(manner="hang"), PictureUnreachable, "늦습니다"),
        (Reply(manner="trickle"), PictureUnreachable, "늦습니다"),
    ],
)
def test_a_failure_names_the_cell_and_not_the_address(web, reply, kind, words):
    web.pages["/a?secret"] = reply
    seconds = 0.2 if reply.manner else 20
    with pytest.raises(BadPicture, match=f"^키워드 탭 C4: .*{words}") as caught:
        load("https://pictures.example/a?secret", fetch=lambda url: web.fetch(url, seconds=seconds))
    assert type(caught.value) is kind and "secret" not in str(caught.value)


def test_a_resolver_that_hangs_is_given_up(web):
    released = threading.Event()
    with pytest.raises(PictureUnreachable):
        web.fetch(resolve=lambda host: released.wait(), seconds=0.05)
    released.set()


@pytest.fixture
def folder():
    Path("운영/그림").mkdir(parents=True)
    Path("운영/시트.xlsx").touch()
    Path("운영/그림", unicodedata.normalize("NFD", "지도.PNG")).write_bytes(RED)
    Path("밖.png").write_bytes(RED)
    Path("운영/고리.png").symlink_to(Path("밖.png").absolute())


@pytest.mark.parametrize("source", ["운영/시트.xlsx", "운영"])
def test_a_file_beside_the_workbook_however_it_is_spelled(folder, source):
    assert opened(load("그림/지도.png", source)).getpixel((0, 0)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("address", "source", "words"),
    [
        ("../밖.png", "운영", "같은 폴더"),
        ("고리.png", "운영", "같은 폴더"),
        ("없음.png", "운영", "없습니다: 없음.png"),
        ("밖.png", LINK, "https://"),
        ("밖.png", "올린 파일.xlsx", "https://"),
    ],
)
def test_a_file_that_is_not_there_or_not_the_workbooks(folder, address, source, words):
    with pytest.raises(BadPicture, match=words):
        load(address, source)


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA"), ("PNG", "LA")])
def test_every_format_becomes_a_png(kind, mode):
    assert opened(as_png(saved(Image.new(mode, (4096, 8)), kind))).size == (2048, 4)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "phone"})
    picture = opened(as_png(saved(Image.new("RGB", (3, 2)), "JPEG", exif=exif)))
    assert (picture.size, dict(picture.getexif())) == ((2, 3), {})


def test_a_heavy_picture_is_shrunk_to_what_x_takes():
    noise = Image.frombytes("RGB", (1400, 1400), random.Random(1).randbytes(3 * 1400**2))
    assert 2_000_000 < len(as_png(saved(noise, compress_level=0))) <= 5_000_000


def test_a_cut_or_enormous_picture_is_refused():
    with pytest.raises(BadPicture, match="손상"):
        as_png(RED[:45])
    with pytest.raises(BadPicture, match="가로세로"):
        as_png(saved(Image.new("1", (6000, 5000))))
