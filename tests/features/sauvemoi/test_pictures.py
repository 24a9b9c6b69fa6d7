import io

import pytest
from PIL import Image, ImageDraw

from josagye.chat import fonts
from josagye.features.sauvemoi.pictures import draw

FACTIONS = ["기사단", "마법사단"]


def a_map(cells):
    return {"kind": "map", "date": "2027-01-04", "cells": cells}


def a_recap(*takers, factions=FACTIONS):
    cells = [[number, *taker] for number, taker in enumerate(takers, start=1)]
    return {"kind": "recap", "date": "2027-01-04", "cells": cells, "factions": factions}


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn, with the box that it covers and the size of its picture."""
    texts, write = [], ImageDraw.ImageDraw.text

    def spy(pen, xy, text, fill, font, anchor):
        texts.append((text, pen.textbbox(xy, text, font, anchor), pen.im.size))
        write(pen, xy, text, fill, font, anchor)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", spy)
    return texts


@pytest.fixture
def no_font(monkeypatch):
    monkeypatch.setattr(fonts, "font_folders", list)


@pytest.fixture
def korean_font():
    if not fonts.first_with("하린", fonts.korean_fonts()):
        pytest.skip("this machine has no Korean font")


def assert_tidy(written):
    for index, (text, (left, top, right, bottom), (width, height)) in enumerate(written):
        assert 0 < left < right < width and 0 < top <= bottom < height, text
        for other, box, _ in written[:index]:
            assert right <= box[0] or box[2] <= left or bottom <= box[1] or box[3] <= top, (text, other)


@pytest.mark.parametrize("cells", [1, 5, 8, 13, 24])
def test_a_map_numbers_every_cell(cells, written):
    assert Image.open(io.BytesIO(draw(a_map(cells)))).format == "PNG"
    assert [text for text, *_ in written[1:]] == [str(number) for number in range(1, cells + 1)]
    assert_tidy(written)


@pytest.mark.parametrize("cells", [1, 8, 24])
def test_long_names_stay_in_their_cells(cells, written, korean_font):
    factions = [f"{number}번째로 이름이 아주아주 긴 진영 연합" for number in range(5)]
    draw(
        a_recap(
            *((factions[n % 5], "알렉산드리아 폰 호엔촐레른 3세" * 2) for n in range(cells)),
            factions=factions,
        )
    )
    assert sum(text.startswith("알렉산드") for text, *_ in written) == cells
    assert_tidy(written)


def test_a_name_that_no_font_has_is_left_out(written, korean_font):
    draw(a_recap(("기사단", "하린"), ("마법사단", "도윤\U000f0001"), (None, None)))
    texts = [text for text, *_ in written]
    assert {"1월 4일 결산", "하린", "기사단", "마법사단", "주인 없음"} <= set(texts)
    assert not any("도윤" in text for text in texts)


def test_without_a_korean_font_no_hangul_is_drawn(written, no_font):
    draw(a_map(8))
    draw(a_recap(("기사단", "하린"), ("마법사단", "Will"), (None, None)))
    texts = [text for text, *_ in written]
    assert {"8", "Will"} <= set(texts)
    assert all(text.isascii() for text in texts)


def test_a_file_that_is_no_font_is_passed_over(written, monkeypatch, tmp_path):
    (tmp_path / "NanumGothic.ttf").write_text("a download that went wrong")
    monkeypatch.setattr(fonts, "font_folders", lambda: [tmp_path])
    draw(a_map(2))
    assert [text for text, *_ in written] == ["MAP  1/4", "1", "2"]


def test_factions_differ_in_shape_and_not_only_in_colour(no_font):
    def bright_parts(faction):
        picture = Image.open(io.BytesIO(draw(a_recap((faction, "하린")))))
        return [value > 128 for value in picture.convert("L").crop((500, 280, 700, 480)).tobytes()]

    assert sum(a != b for a, b in zip(*map(bright_parts, FACTIONS), strict=True)) > 2000


def test_the_map_is_the_same_whatever_it_hides(club):
    communities = [club("[schedule]\nfirst_day = 2027-01-04", seed=seed) for seed in (1, 2)]
    first, second = (community.do("clock 2027-01-04 12:00")[0] for community in communities)
    assert communities[0].state["map"] != communities[1].state["map"]
    assert first.image
    assert (first.image, first.alt_text) == (second.image, second.alt_text)
