"""The table of skills. A new one is an entry in one of the three modules here, and its wording."""

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.duel_state import Fighter, LiveDuel
from josagye.features.sauvemoi.rules.skills import battle, intel, medical
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill, Moment, Skill
from josagye.text import bare

SKILLS: dict[str, Skill] = {skill.id: skill for skill in (*intel.SKILLS, *battle.SKILLS, *medical.SKILLS)}
_BY_WORD = {bare(word): skill for skill in SKILLS.values() for word in (skill.id, skill.name, skill.code)}


def find_skill(word: str) -> Skill | None:
    """The skill with this name, code or id."""
    return _BY_WORD.get(bare(word))


def use_in_battle(live: LiveDuel, me: Fighter, skill_id: str) -> None:
    skill = SKILLS[skill_id]
    if me.skill != skill_id or not isinstance(skill, BattleSkill):
        raise Refusal("skill.not_yours")
    if me.skill_spent:
        raise Refusal("skill.used_in_battle")
    if me.id in live.duel.armed:
        raise Refusal("skill.already_armed")
    skill.use(live, me)


def reach(live: LiveDuel, moment: Moment) -> None:
    """Let each fighter's skill act at this moment; whoever sent theirs first goes first."""
    armed = live.duel.armed
    for fighter in sorted(live.duel.fighters, key=lambda f: armed.index(f.id) if f.id in armed else 2):
        skill = SKILLS.get(fighter.skill or "")
        if isinstance(skill, BattleSkill) and moment in skill.hooks:
            skill.hooks[moment](live, fighter)
