"""Every event and refusal that the Sauvemoi code names has wording."""

import ast
import re
from pathlib import Path

import josagye
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.wiring import configure
from tests.support.wording import default_phrases

FILES = sorted(Path(josagye.__file__).parent.glob("*/sauvemoi/**/*.py"))
NAMERS = {"public", "to_player", "to_operators", "Event", "Refusal", "say", "tell"}
# The names that the code builds from a skill or a phase, with all that each can stand for.
BUILT = {
    "{}.not_now": "hp_swap equalise dice_swap",
    "{}.armed": "hp_swap equalise dice_swap",
    "{}.fired": "hp_swap equalise dice_swap self_heal",
    "{}.answer": "reward_sight hp_sight foe_sight",
    "{}.done": "shield first_aid transfusion",
    "{}.received": "shield first_aid transfusion",
    "duel.next_{}": "reaction final",
}


def calls_of(names):
    for file in FILES:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names:
                yield node


def texts_in(node):
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr(values=parts):
            pattern = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
            yield from (pattern.format(word) for word in BUILT[pattern].split())
        case ast.IfExp():
            yield from texts_in(node.body)
            yield from texts_in(node.orelse)


def test_every_event_and_refusal_has_wording():
    texts = {text for call in calls_of(NAMERS) for argument in call.args for text in texts_in(argument)}
    names = {text for text in texts if re.fullmatch(r"\w+\.\w+", text)}
    assert {"duel.result", "duel.too_soon_to_flee", "shield.received", "loot.won"} <= names
    assert names - default_phrases().keys() == set()


def test_every_skill_command_and_deadline_has_wording():
    names = {
        *(f"{skill}.rule" for skill in SKILLS),
        *(f"help.{spec.help_key}" for spec in configure().registry.specs if spec.topic),
        *(f"deadline.{name}" for call in calls_of({"Deadline"}) for name in texts_in(call.args[1])),
    }
    assert names - default_phrases().keys() == set()
