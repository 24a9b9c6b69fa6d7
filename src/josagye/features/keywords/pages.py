"""A rehearsal's buttons. Hidden keywords are typed, as players would have to."""

from collections.abc import Iterator, Sequence

from josagye.features.keywords.formula_dice import CHECK
from josagye.features.keywords.naming import known_stats
from josagye.features.keywords.staff_keywords import usage
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.pages.display import Button
from josagye.referee.request import CommandSpec
from josagye.workbook.model import Argument, ArgumentKind, Keyword

_MOST_KEYWORDS = 60


def buttons(
    specs: Sequence[CommandSpec], keywords: Sequence[Keyword], context: Context, who: Character
) -> Iterator[Button]:
    stats = [stat.name for stat in known_stats(context.workbook)] if context.workbook else []
    others = [each.name for each in context.people.roster if each.id != who.id and not each.retired]
    for spec in specs:
        if spec is CHECK:
            yield from (
                Button(spec.verb, f"[{spec.verb}/{name}]", group="일상", target=name) for name in stats
            )
        else:
            yield Button(spec.verb, spec.usage[0], draft="/" in spec.usage[0], group="일상")
    choices = {ArgumentKind.STAT: stats, ArgumentKind.CHARACTER: others}
    for keyword in keywords[:_MOST_KEYWORDS]:
        *words, last = keyword.parts
        if len(keyword.arguments) == 1 and isinstance(last, Argument) and last.kind in choices:
            label = "/".join(map(str, words))
            yield from (
                Button(label, f"[{label}/{name}]", group="키워드", target=name) for name in choices[last.kind]
            )
        else:
            text = usage(keyword)
            yield Button(text[1:-1], text, draft=bool(keyword.arguments), group="키워드")
