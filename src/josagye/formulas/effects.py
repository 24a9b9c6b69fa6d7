"""Runs effects and fills in texts."""

from __future__ import annotations

import math
from functools import cache

from josagye.formulas import tree
from josagye.formulas.evaluator import AnyRun, name_stood_for
from josagye.formulas.limits import MAX_SAID
from josagye.formulas.problems import Fault, Refused, quoted
from josagye.formulas.values import Value, exact, show
from josagye.formulas.vocabulary import SIGNATURES, Channel, Slot, Verb, Whom
from josagye.formulas.writing import prefix
from josagye.particles import attach
from josagye.text import defuse


def run_effects(effects: tree.Effects, run: AnyRun) -> None:
    chain_has_run = False
    for line in effects.lines:
        if line.otherwise and chain_has_run:
            continue
        chain_has_run = line.guard is None or bool(run.work_out(line.guard, "조건"))
        if chain_has_run:
            for effect in line.effects:
                if isinstance(effect, tree.Change):
                    _change(effect, run)
                elif isinstance(effect, tree.Perform):
                    _perform(effect, run)
                elif isinstance(effect, tree.Say):
                    _say(effect, run)
                else:
                    _call(effect, run)


def whole(value: Value) -> int:
    return value if type(value) is int else math.floor(exact(value))


def _change(change: tree.Change, run: AnyRun) -> None:
    name = change.name
    is_local = name.owner is Whom.SELF and name.key in run.locals
    declared = None if is_local else run.stand_ins.get(name.key) or run.names.of_staff(name.key)
    if declared is None:
        value = run.work_out(change.amount, name.written)
        if change.adds:
            value = exact(exact(run.locals.get(name.key, 0)) + exact(value))
        run.locals[name.key] = value
        if run.recording:
            run.recording.use(*run.sources.get(name.key, ()) if change.adds else ())
            run.sources[name.key] = tuple(run.recording.used)
        return
    if declared.computed:  # the checker cannot know what a stand-in will be
        raise Fault(f"{quoted(declared.name, '은는')} 계산 스탯이라 바꿀 수 없습니다.")
    whom = run.everyone(name.owner)
    changing = [(who, declared) for who in whom]
    amount = whole(run.work_out(change.amount, prefix(name.owner) + declared.name, changing))
    for who in whom:
        (run.host.add if change.adds else run.host.set)(who, declared, amount, run)


def _say(say: tree.Say, run: AnyRun) -> None:
    text = fill_text(say.text, run)
    if say.channel is Channel.REFUSAL:
        raise Refused(text)
    run.host.say(say.channel, text, run)


def _call(call: tree.RunMacro, run: AnyRun) -> None:
    if call.key not in run.names.macros:
        raise Fault(f"{quoted(call.written, '은는')} 공식 탭에 없습니다.")
    name, effects = run.names.macros[call.key]
    run.perform(effects, macro=name)


def _perform(effect: tree.Perform, run: AnyRun) -> None:
    whom = run.everyone(effect.whom)
    arguments: list[Value] = []
    for slot, argument in zip(_slots(effect.verb, len(effect.arguments)), effect.arguments, strict=True):
        if isinstance(argument, tree.Label):
            arguments.append(run.names.labels[slot].get(argument.key, argument.written))
        else:
            value = run.work_out(argument, effect.verb)
            arguments.append(value if slot is Slot.CELL and isinstance(value, str) else whole(value))
    run.host.perform(effect.verb, whom, arguments, run)


@cache
def _slots(verb: Verb, count: int) -> tuple[Slot, ...]:
    return SIGNATURES[verb].slots(count) or ()


def fill_text(text: tree.Text, run: AnyRun, said: str = "") -> str:
    """`said` is what came before, with which a particle at the start must agree."""
    for part in text.parts:
        if isinstance(part, str):
            said += part
        elif isinstance(part, tree.Formula):
            value = name_stood_for(part.root, run.work_out(part.root, "글"), run)
            said += str(value) if type(value) is int else defuse(show(value))
        elif isinstance(part, tree.Particle):
            said = attach(said, part.after_consonant, part.after_vowel)
        else:
            said = fill_text(part.options[run.roll(len(part.options)) - 1], run, said)
        if len(said) > MAX_SAID:
            raise Fault("글이 너무 길어졌습니다.")
    return said
