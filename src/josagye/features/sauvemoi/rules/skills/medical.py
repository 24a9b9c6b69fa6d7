"""Healing between duels."""

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.sheet import MAX_HP, Sheet
from josagye.features.sauvemoi.rules.skills.kinds import Camp, Cast, DaySkill

SHIELD = 40
FIRST_AID = 40
FIRST_AID_BELOW = 20


def _patient(camp: Camp, cast: Cast) -> Sheet:
    """Who is treated: the caster unless an ally is named. Spends the day's use."""
    caster, patient = cast.caster, cast.target or cast.caster
    if caster.skill_used_on == camp.today:
        raise Refusal("skill.used_today")
    # Before anything that depends on the patient's state, so that healing cannot probe an enemy.
    if not (patient.in_play and (camp.help_enemies or patient.faction == caster.faction)):
        raise Refusal("skill.invalid_target", any_faction=camp.help_enemies)
    if caster.id in camp.in_duel or patient.id in camp.in_duel:
        raise Refusal("skill.out_of_battle_only")
    camp.update(caster, skill_used_on=camp.today)
    return patient


def _report(camp: Camp, cast: Cast, patient: Sheet, **facts: object) -> None:
    camp.tell(cast.caster.id, f"{cast.caster.skill}.done", name=patient.name, **facts)
    if patient.id != cast.caster.id:
        hp = camp.changed[patient.id].hp
        camp.tell(patient.id, f"{cast.caster.skill}.received", **facts | {"name": cast.caster.name, "hp": hp})


def _shield(camp: Camp, cast: Cast) -> None:
    patient = _patient(camp, cast)
    if patient.shield:
        raise Refusal("shield.already", name=patient.name)
    camp.update(patient, shield=SHIELD)
    _report(camp, cast, patient, until=camp.day_ends)


def _first_aid(camp: Camp, cast: Cast) -> None:
    patient = _patient(camp, cast)
    if patient.hp > FIRST_AID_BELOW:
        raise Refusal("first_aid.too_healthy", name=patient.name)
    camp.update(patient, hp=patient.hp + FIRST_AID)
    _report(camp, cast, patient)


def _transfuse(camp: Camp, cast: Cast) -> None:
    if not cast.target or cast.target.id == cast.caster.id or not cast.amount:
        raise Refusal("transfusion.usage")
    patient = _patient(camp, cast)
    paid = min(cast.amount, cast.caster.hp - 1)
    if not paid:
        raise Refusal("transfusion.nothing_to_give")
    camp.update(cast.caster, hp=cast.caster.hp - paid)
    camp.update(patient, hp=min(MAX_HP, patient.hp + paid))
    _report(camp, cast, patient, paid=paid, hp=cast.caster.hp - paid)


SKILLS = (
    DaySkill("shield", "보호막", "의료1", _shield),
    DaySkill("first_aid", "응급치료", "의료2", _first_aid),
    DaySkill("transfusion", "수혈", "의료4", _transfuse),
)
