"""The findings as tables and bar charts, in Korean."""

import math
from collections.abc import Iterator, Mapping, Sequence

from josagye.features.battles.odds.findings import Findings
from josagye.odds.charts import bar
from josagye.odds.tables import Odds

_MOST_BARS = 12  # of the rounds; longer battles are grouped
_MOST_LISTED = 12  # fighters


def tables_of(found: Findings, labels: Sequence[str]) -> Iterator[Odds]:
    """`labels` name the sides."""
    sides = list(zip(labels, found["sides"], strict=True))
    shares = [*((label, side["wins"]) for label, side in sides), ("무승부", found["draws"])]
    yield Odds(
        f"{found['kind']}: {' 대 '.join(labels)}",
        ["편", "승률", f"{found['confidence']:.0%} 신뢰구간", ""],
        [
            [label, f"{s['rate']:.1%}", f"{s['low']:.1%}~{s['high']:.1%}", bar(s["rate"])]
            for label, s in shares
        ],
        [_fallen([who for side in found["sides"] for who in side["fighters"]])],
    )
    rounds, trials = found["rounds"], found["trials"]
    spans = _in_spans(rounds["counts"])
    yield Odds(
        f"끝난 라운드: 평균 {rounds['mean']:.1f}",
        ["라운드", "비율", ""],
        [[span, f"{count / trials:.1%}", bar(count / max(spans.values()))] for span, count in spans.items()],
        [f"판정까지 간 전투: {rounds['by_verdict'] / trials:.1%}"],
    )
    taken = [(label, each) for label, side in sides for each in side["damage_taken"]]
    most = max((each["per_battle"] for _, each in taken), default=0) or 1
    yield Odds(
        "행동별 피해",
        ["맞은 편", "원인", "한 판에", "맞은 횟수", "한 번에", ""],
        [
            [label, each["from"], *_figures(each), bar(each["per_battle"] / most, width=16)]
            for label, each in taken
        ],
        ["", *_notes(found)],
    )


def _figures(source: Findings) -> list[str]:
    return [f"{source[key]:.1f}" for key in ("per_battle", "hits_per_battle", "per_hit")]


def _fallen(fighters: Sequence[Findings]) -> str:
    likeliest = sorted(fighters, key=lambda who: -who["fallen"])[:_MOST_LISTED]
    rest = f" 외 {len(fighters) - len(likeliest)}명" if len(fighters) > len(likeliest) else ""
    return (
        "쓰러진 채 끝날 확률: " + ", ".join(f"{who['name']} {who['fallen']:.0%}" for who in likeliest) + rest
    )


def _in_spans(counts: Mapping[int, int]) -> dict[str, int]:
    first, last = min(counts), max(counts)
    size = math.ceil((last - first + 1) / _MOST_BARS)
    spans = (range(start, min(start + size, last + 1)) for start in range(first, last + 1, size))
    return {
        f"{span[0]}~{span[-1]}" if len(span) > 1 else str(span[0]): sum(counts.get(each, 0) for each in span)
        for span in spans
    }


def _notes(found: Findings) -> Iterator[str]:
    posts, tactic = found["posts"], found["tactic"]
    yield (
        f"한 판에 드는 글: 봇이 평균 {posts['mean']:.1f}개({posts['least']}~{posts['most']}개), "
        f"선언이 {posts['declarations']:.1f}개입니다. "
        f"처음 {posts['trials']}판을 {posts['length']}자짜리 글로 써서 셌고, 재촉과 DM은 뺐습니다."
    )
    yield f"전술({tactic['name']}): {tactic['description']}"
    yield f"{found['trials']:,}판, 시드 {found['seed']}. 캐릭터는 시트에 적힌 값으로, 장비 없이 싸웁니다."
    for fault in found["faults"]:
        yield (
            f"주의: {fault['trials']:,}판에서 수식에 문제가 있어 없던 일이 된 행동이 있습니다. "
            f"{fault['cell']}: {fault['message']}"
        )
