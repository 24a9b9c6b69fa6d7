"""The settings file as `Settings`, or everything that is wrong with it."""

import json
import os
from difflib import SequenceMatcher
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from josagye.errors import UserError
from josagye.settings.environment import Environment
from josagye.settings.files import read_toml
from josagye.settings.schema import Section, Settings

DEFAULT_PATH = Path("config/josagye.toml")

_EXPECTED = {
    "int": "정수로 적어 주세요",
    "float": "숫자로 적어 주세요",
    "finite": "숫자로 적어 주세요",
    "bool": "true 또는 false로 적어 주세요",
    "string": "따옴표로 감싼 글자로 적어 주세요",
    "path": "파일 이름을 따옴표로 감싸 적어 주세요",
    "tuple": "[ ] 안에 나열해 주세요",
    "dict": '{{ "이름" = 값 }} 꼴로 적어 주세요',
    "model": "[제목] 줄을 적고 그 아래에 키를 적어 주세요",
    "greater": "{bound}보다 작은 값은 쓸 수 없습니다",
    "less": "{bound}보다 큰 값은 쓸 수 없습니다",
    "literal": "{bound} 가운데 하나로 적어 주세요",
}


def load_settings(schema: type[Settings], path: str | os.PathLike[str] = "") -> Settings:
    """The settings in `path`, else in the usual place, else the defaults."""
    file = Path(path or DEFAULT_PATH)
    try:
        settings = schema.model_validate(read_toml(file) if path or _present(file) else {})
    except ValidationError as error:
        problems = "\n".join(f"- {_explain(problem, schema)}" for problem in error.errors())
        raise UserError(f"설정 파일 {file}에 문제가 있습니다.\n{problems}") from None
    wording = file.parent / (settings.wording or "wording.toml")
    return settings.model_copy(update={"wording": wording if settings.wording or _present(wording) else None})


def _present(file: Path) -> bool:
    if not file.exists() and Path(f"{file}.txt").exists():
        raise UserError(f"메모장이 {file}.txt로 저장했습니다. 이름 끝의 .txt를 지워 주세요.")
    return file.exists()


def _explain(problem: ErrorDetails, schema: type[Settings]) -> str:
    key = ".".join(part for part in problem["loc"] if isinstance(part, str) and part != "[key]")
    if problem["type"] == "extra_forbidden":
        return f"{key}: 없는 설정입니다. {_suggestion(key, schema)}"
    bound = next(iter(problem.get("ctx", {}).values()), "")
    bound = f"{bound:g}" if isinstance(bound, float) else str(bound)
    if problem["type"] == "value_error":
        advice = bound
    elif problem["type"] == "greater_than":
        advice = f"{bound}보다 커야 합니다"
    else:
        advice = _EXPECTED.get(problem["type"].split("_")[0], "값의 꼴이 맞지 않습니다")
        advice = advice.format(bound=bound.replace(" or ", ", ").replace("'", '"'))
    if isinstance(problem["input"], dict):
        return f"{key}: {advice}."
    return f"{key} = {json.dumps(problem['input'], ensure_ascii=False, default=str)[:100]}: {advice}."


def _suggestion(key: str, schema: type[Settings]) -> str:
    last = key.rpartition(".")[2].lower()
    if last in Environment.model_fields:
        return f"{last.upper()} 값은 이 파일이 아닌 .env에 적어 주세요."
    known = list(schema.model_fields)
    for name, section in schema():
        if isinstance(section, Section):
            known += [f"{name}.{field}" for field in type(section).model_fields]

    def likeness(other: str) -> tuple[float, float]:
        # The last part weighs first, so that a key under the wrong heading is sent to the right one.
        tail = SequenceMatcher(None, last, other.rpartition(".")[2])
        return tail.ratio(), SequenceMatcher(None, key, other).ratio()

    similar = max(known, key=likeness)
    heading = similar.rpartition(".")[0]
    if heading == key.rpartition(".")[0]:
        return f"혹시 {similar}인가요?"
    return f"혹시 {similar}인가요? {f'[{heading}] 아래' if heading else '첫 [제목]보다 위'}에 적어 주세요."
