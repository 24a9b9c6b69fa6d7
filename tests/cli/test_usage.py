import pytest

from tests.support.shell import josagye


@pytest.mark.parametrize(
    ("arguments", "cause", "culprit"),
    [
        (["rnu"], "없는 명령입니다", "rnu"),
        (["export", "--jsno"], "없는 옵션입니다", "--jsno"),
        (["roster", "check"], "빠진 값이 있습니다", "file"),
        (["rehearse", "--seed"], "뒤에 값을 적어 주세요", "--seed"),
        (["rehearse", "--seed", "many"], "정수를 적어 주세요", "--seed"),
        (
            ["demo", "night"],
            "쓸 수 없는 값입니다",
            "'night' (후보: 'day', 'hunt', 'community', 'investigation', 'raid')",
        ),
        (["say", "[배치/1", "하린]"], "따옴표로 감싸 주세요", "하린]"),
    ],
)
def test_a_mistyped_command_line_is_explained_in_korean(arguments, cause, culprit):
    result = josagye(*arguments)
    assert result.status == 2
    assert cause in result.err
    assert culprit in result.err.lower()


def test_no_arguments_give_the_help():
    assert "doctor" in josagye().err
    assert josagye("--help").status == 0
