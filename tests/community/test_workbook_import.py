import io
import json
import re
from dataclasses import replace

import pytest
from PIL import Image

from josagye.community.holding_hooks import WorkbookWarnings
from josagye.community.workbook_checking import check_workbook, read_snapshot
from josagye.community.workbook_import import workbook_post
from josagye.errors import UserError
from josagye.referee import configuration
from josagye.wiring import FEATURES, configure
from josagye.workbook.problems import BadWorkbook, Problem, Where
from tests.support.club import dm_text
from tests.support.row_player import row_player
from tests.support.shell import josagye
from tests.support.workbooks import IMPORTED_ON, snapshot, write_xlsx

KEYWORDS = "\n\n키워드\n키워드 | 답변 | 효과\n일 | 가 | 소지금: 7, 사과: 1, 힘: 1"


def book(row="5 | 100 | 사과: 2", header="힘 | 소지금 | 소지품"):
    return f"명단\n이름 | 아이디 | {header}\n하린 | harin | {row}{KEYWORDS}"


def harin(community):
    who = community.state["characters"]["하린"]
    return who["stats"].get("힘"), who["money"], who["items"]


def checked(text, *hooks, **settings):
    return check_workbook(configure(settings, (*FEATURES, row_player(*hooks))), snapshot(text), IMPORTED_ON)


def test_changed_cells_apply_and_what_was_earned_stays(playing):
    community = playing(book())
    community.do("harin: [돌림/일]")
    assert community.load(book()) == []
    assert harin(community) == (6, 107, {"사과": 3})
    told = dm_text(community.load(book("9 | 80 | 사과: 1, 반지")), "gm")
    assert "하린 힘 +3 (현재 9), 소지금 -20 (현재 87코인), 사과 -1 (현재 2개), 반지 +1 (현재 1개)" in told
    community.do("harin: [돌림/일]\ngm dm: [실행취소]")
    assert harin(community) == (7, 114, {"사과": 4})
    community.load(book("9 | 80 | 사과: 1, 반지"))
    assert harin(community) == (9, 94, {"사과": 3, "반지": 1})


def test_removing_and_restoring_columns_neither_destroys_nor_grants(playing):
    community = playing(book())
    community.do("harin: [돌림/일]")
    community.load("명단\n이름 | 아이디\n하린 | harin")
    assert harin(community) == (None, 107, {"사과": 3})
    community.load(book())
    assert harin(community) == (6, 107, {"사과": 3})


def test_a_first_import_is_taken_back_and_redone(playing):
    community = playing("")
    start = community.state
    told = community.load("명단\n이름 | 아이디 | 소지금\n이안 | ian | 30")
    assert "게임을 껐습니다: sauvemoi" in dm_text(told, "gm")
    assert "battles" not in community.state
    answer = dm_text(community.do("gm dm: [실행취소]"), "gm")
    assert community.state == start
    number = re.search(r"기록 (\d+)번", answer)[1]
    community.do(f"gm dm: [실행취소/{number}]")
    assert community.state["characters"]["이안"]["money"] == 30


def test_a_preview_and_a_bad_version_change_nothing(playing):
    community = playing(book())
    sandbox, before = community.sandbox, community.state
    version = check_workbook(sandbox.configuration, snapshot(book("5 | 130 | 사과: 2")), IMPORTED_ON)
    text, refused = sandbox.referee.preview(
        workbook_post(sandbox.referee, version, sandbox.now, preview=True)
    )
    assert ("소지금 +30 (현재 130코인)" in text, refused) == (True, False)
    with pytest.raises(BadWorkbook):
        community.load(book("5 | 많이 |"))
    assert community.state == before


def test_an_import_that_the_roster_refuses_leaves_the_old_version(playing):
    community = playing("명단\n이름 | 아이디 | 소지금\n하린 | harin | 1\n도윤 | doyun | 2")
    before = community.state
    with pytest.raises(UserError, match="doyun"):
        community.load("명단\n이름 | 아이디 | 소지금\n하린 | doyun | 50")
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        assert context.workbook_number == 1
    assert community.state == before


def test_a_model_is_built_once_and_older_ones_stay_within_reach(playing, monkeypatch):
    community = playing(book())
    community.load(book("9 | 100 | 사과"))
    built, read = [], configuration.read_workbook
    monkeypatch.setattr(configuration, "read_workbook", lambda *given: built.append(1) or read(*given))
    sandbox = community.sandbox
    sandbox.configuration = replace(sandbox.configuration)  # as a new process has it
    community.do("restart\nharin: [돌림/일]\nharin: [돌림/일]")
    assert len(built) == 1
    with sandbox.referee.context(sandbox.now, write=False) as context:
        assert [context.workbook_numbered(n).characters["harin"].stats["힘"] for n in (1, 2)] == [5, 9]


def test_sauvemoi_is_in_force_by_its_columns_unless_the_settings_say():
    own = "명단\n이름 | 아이디 | 진영 | 힘 | 판단력 | 정확도\n하린 | harin | 기사단 | {} | 3 | 2"
    assert checked(book()).content.games == ("rat_hunt",)
    assert checked(own.format(5)).content.games == ("sauvemoi", "rat_hunt")
    assert checked(own.format(50), games=[]).content.games == ()
    with pytest.raises(BadWorkbook, match='명단 탭 D2 \\(힘\\) "50": 1부터 10까지'):
        checked(own.format(50))
    with pytest.raises(BadWorkbook, match="판단력"):
        checked(book(), games=["sauvemoi"])


def test_a_keyword_cannot_take_a_commands_word_and_features_add_warnings():
    with pytest.raises(BadWorkbook, match="키워드 탭 A2"):
        checked("키워드\n키워드 | 답변\n도움말 | 가")
    warning = Problem(Where("키워드"), "아무도 쓰지 않습니다.")
    assert warning in checked(book(), WorkbookWarnings(lambda workbook: [warning])).warnings


def test_a_picture_is_stored_at_the_import_and_goes_with_its_row(playing, tmp_path):
    community, picture = playing(book()), io.BytesIO()
    file = write_xlsx(tmp_path / "운영.xlsx", "키워드\n키워드 | 답변 | 이미지\n지도 | 여기 | 지도.png")
    with pytest.raises(UserError, match="키워드 탭 C2: 그림 파일이 없습니다"):
        community.sandbox.import_workbook(read_snapshot([str(file)]))
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    (tmp_path / "지도.png").write_bytes(picture.getvalue())
    community.do(f"workbook {file}")
    (tmp_path / "지도.png").unlink()
    (post,) = community.do("harin: [돌림/지도]")
    assert Image.open(io.BytesIO(post.image)).size == (4, 4)


def test_the_command_line_checks_imports_and_rehearses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good = str(write_xlsx(tmp_path / "운영.xlsx", book()))
    richer = str(write_xlsx(tmp_path / "다음.xlsx", book("5 | 130 | 사과: 2")))
    bad = str(write_xlsx(tmp_path / "틀림.xlsx", book("5 | 많이 | 사과")))
    assert "문제없습니다" in josagye("workbook", "check", good).out
    refused = josagye("workbook", "check", bad, "--json")
    assert (refused.status, [each["cell"] for each in json.loads(refused.out)["problems"]]) == (2, ["D2"])
    assert "새 캐릭터 1명" in josagye("workbook", "import", good).out
    for flags in (["--preview"], []):
        assert "소지금 +30 (현재 130코인)" in josagye("workbook", "import", richer, *flags).out
    script = tmp_path / "대본.txt"
    script.write_text(f"workbook {richer}\n", "utf-8")
    last = josagye("rehearse", str(script), "--workbook", good, "--json").out.splitlines()[-1]
    characters = json.loads(last)["state"]["characters"]
    assert {name: who["money"] for name, who in characters.items()} == {"하린": 130}
    assert "판단력" not in josagye("rules", "--workbook", good).out
