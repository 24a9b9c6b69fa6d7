"""Typer's complaints about a command line, in Korean."""

import re

import typer

# Typer exports no classes for most of these, so they are told apart by their words.
_CAUSES = (
    (r"No such command (.+?)\.(?: Did you mean (.+)\?)?$", "없는 명령입니다: {}"),
    (
        r"No such option:? (\S+?)\.?(?: \(?(?:Did you mean|Possible options:) (.+?)[?)]+)?$",
        "없는 옵션입니다: {}",
    ),
    (r"Missing (?:argument|option) (\S+?)\.", "빠진 값이 있습니다: {}"),
    (r"Option (\S+) requires an argument", "{} 뒤에 값을 적어 주세요."),
    (
        r"Got unexpected extra argument\S* \((.+)\)",
        "남는 값이 있습니다: {}. 띄어쓰기가 든 값은 따옴표로 감싸 주세요.",
    ),
    (r"Invalid value for (\S+): .*valid integer", "{}에는 정수를 적어 주세요."),
    (r"Invalid value for .*('.*') is not one of (.+)\.", "쓸 수 없는 값입니다: {}"),
    (r"Invalid value for (.+)", "쓸 수 없는 값입니다: {}"),
)


def explain(error: typer.TyperException) -> str:
    message = error.format_message()
    if message.startswith("Usage:"):  # no arguments at all: this is the help
        return message
    cause = f"명령을 읽지 못했습니다: {message}"
    for pattern, korean in _CAUSES:
        if match := re.match(pattern, message):
            subject, *similar = filter(None, match.groups())
            cause = korean.format(subject) + "".join(f" (후보: {word})" for word in similar)
            break
    context = getattr(error, "ctx", None)
    return f"{cause}\n쓰는 법은 {context.command_path if context else 'josagye'} --help로 볼 수 있습니다."
