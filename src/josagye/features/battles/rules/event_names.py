"""The names of a battle's events and refusals, with their facts.

An event about one fighter also has `who`, their name, and `who_id`. Other fighters go by name.
"""

from enum import StrEnum


class Happened(StrEnum):
    """For everyone, unless it says otherwise. "As allowed" is everyone, the owner or the operators."""

    ROUND = "battle.round"  # round, is_last
    ORDER = "battle.order"  # order
    LAST_ROUND = "battle.last_round"  # round
    SKIPPED = "battle.skipped"  # who cannot act
    # These four have action, item, targets, numbers and cell.
    DECLARED = "battle.declared"  # and waits for others; replaced. For its player alone if 비밀.
    ENEMY_PICKED = "battle.enemy_picked"  # in 동시 and 진영
    ACTED = "battle.acted"  # what follows is its doing
    RESPONDED = "battle.responded"
    TIMED_OUT = "battle.timed_out"
    PASSED = "battle.passed"  # is_response
    LOST = "battle.lost"  # action, item, reason: cannot_act, cannot_pay, no_target or refused; text
    TARGETED = "battle.targeted"  # the 효과 for `who` follows; actor, action
    TAUNTED = "battle.taunted"  # giver
    COVERED = "battle.covered"  # giver
    TRIGGERED = "battle.triggered"  # status, trigger; only if something follows from it
    SAID = "battle.said"  # text: staff's words; with a pattern's 대사 also picture
    WHISPERED = "battle.whispered"  # text; for its player
    NOTICE = "battle.notice"  # text; for the operators
    SUM = "battle.sum"  # label, sum, value, shown, is_test, rolled; as allowed
    # name, kind (a formulas.Kind), change, value, cause: damage, heal, cost, effect or operator; as allowed
    CHANGED = "battle.changed"
    BLOCKED = "battle.blocked"  # statuses brought the damage to `who` down to nothing; as 체력 allows
    STATUS_GIVEN = "battle.status_given"  # status, stacks, unit (a Lasts), left
    STACKS_CHANGED = "battle.stacks_changed"  # status, stacks
    STATUS_ENDED = "battle.status_ended"  # status, expired
    COOLDOWN_RESET = "battle.cooldown_reset"  # action
    MOVED = "battle.moved"  # cell
    FELL = "battle.fell"
    STOOD_UP = "battle.stood_up"
    LEFT = "battle.left"  # reason: effect, defeat or forfeit
    UNDONE = "battle.undone"  # what: an action or status that met a fault. For its player alone if unsettled.
    FAULT = "battle.fault"  # cell, message, waits; for the operators
    STALLED = "battle.stalled"  # it waits for the operators
    ENDED = "battle.ended"  # reason (a state.Reason), winners; the rewards' events follow it


class Refused(StrEnum):
    # On opening.
    UNKNOWN_KIND = "battle.unknown_kind"  # name
    UNKNOWN_ENEMY = "battle.unknown_enemy"  # name
    TOO_FEW_SIDES = "battle.too_few_sides"
    TOO_MANY_SIDES = "battle.too_many_sides"  # most
    NAMED_TWICE = "battle.named_twice"  # who
    NO_HEALTH_STAT = "battle.no_health_stat"  # name
    NO_HEALTH = "battle.no_health"  # who
    CANNOT_OPEN = "battle.cannot_open"  # cell, message
    # Of any move.
    OVER = "battle.over"
    NOT_BEGUN = "battle.not_begun"
    ALREADY_BEGUN = "battle.already_begun"
    STALLED = "battle.waits_for_operators"
    NOT_IN_BATTLE = "battle.not_in_battle"
    NOT_AWAITED = "battle.not_awaited"  # who, awaited
    CANNOT_ACT = "battle.cannot_act"  # who
    NOT_STANDING = "battle.not_standing"  # who
    # Of a declaration. Each has action, which is the item's name for an item.
    UNKNOWN_ACTION = "battle.unknown_action"  # or not this fighter's, or not of this kind; who
    UNUSABLE_ITEM = "battle.unusable_item"
    MUST_RESPOND = "battle.must_respond"  # responses
    ONLY_A_RESPONSE = "battle.only_a_response"
    BAD_NUMBERS = "battle.bad_numbers"  # arguments
    COOLING_DOWN = "battle.cooling_down"  # ready_in: the round
    USED_UP = "battle.used_up"  # limit
    USED_UP_TODAY = "battle.used_up_today"  # limit
    CONDITION = "battle.condition_fails"
    CANNOT_PAY = "battle.cannot_pay"  # name
    NO_TARGET = "battle.no_target"  # too_far
    NEEDS_TARGET = "battle.needs_target"  # targets, is_item, numbers
    TOO_MANY_TARGETS = "battle.too_many_targets"  # most
    BAD_TARGET = "battle.bad_target"  # target, targets
    OUT_OF_REACH = "battle.out_of_reach"  # target: a fighter or a cell
    NEEDS_CELL = "battle.needs_cell"
    BY_STAFF = "battle.refused"  # text, from 거절
    # Of a correction; BAD_CELL of a declaration too.
    BAD_CELL = "battle.bad_cell"  # cell, first, last
    CELL_FULL = "battle.cell_full"  # cell
    CANNOT_SET = "battle.cannot_set"  # name
    OUT_OF_BOUNDS = "battle.out_of_bounds"  # name; without the bounds, which may be hidden
    UNKNOWN_STATUS = "battle.unknown_status"  # name
    STATUS_NOT_HELD = "battle.status_not_held"  # who, name
