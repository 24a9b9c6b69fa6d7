from collections import Counter

from josagye.errors import UserError

_MARKS = {"ok": "정상", "warning": "주의", "problem": "문제"}
_SHORTEST_SECRET = 8  # hiding a shorter one would garble ordinary words


def doctor() -> None:
    """설정, 봇 계정, 데이터베이스, 명단, 시트를 점검해 고치는 법을 알려 줍니다. 글은 올리지 않습니다."""
    from josagye.cli.setup.checks import Examination
    from josagye.settings import Environment

    environment = Environment()
    secrets = environment.secrets()
    levels: Counter[str] = Counter()
    for topic, finding in Examination(environment).findings():
        levels[finding.level] += 1
        text = f"[{_MARKS[finding.level]}] {topic}: {finding.what}"
        if finding.remedy:
            text += f"\n→ {finding.remedy}"
        # People paste this report when they ask for help, and a server's error may echo what it was sent.
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "(가림)") if len(secret) >= _SHORTEST_SECRET else text
        print(text.replace("\n", "\n       "), flush=True)
    if levels["problem"]:
        raise UserError(
            f"\n문제가 {levels['problem']}건 있습니다. 고친 뒤 josagye doctor를 다시 실행해 주세요."
        )
    caution = f" 주의 {levels['warning']}건은 확인해 주세요." if levels["warning"] else ""
    print(f"\n봇을 켤 수 있습니다.{caution}")
