"""The schedule and stories. Without a workbook it has only [공지예약]."""

from dataclasses import replace
from functools import partial

from josagye.community.holding_hooks import OnImport
from josagye.features.schedule import (
    firing,
    listing,
    notices,
    pages,
    queue_commands,
    stories,
    story_commands,
    versions,
)
from josagye.features.schedule.records import DISMISSED, STORY_ORDERS
from josagye.features.schedule.timetable import Timetable
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.settings import Settings
from josagye.workbook.model import Workbook

_ALWAYS = Feature(
    specs=notices.SPECS,
    record_types=(notices.NOTICES, DISMISSED, STORY_ORDERS),
    take_back={notices.NOTICES.kind: notices.take_back, STORY_ORDERS.kind: story_commands.take_back},
    deadlines=(notices.deadlines,),
    on_posted={stories.CUE: stories.on_posted},
    reconcile=versions.reconcile,  # taking a command back can bring a workbook back
)


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    if workbook is None:
        return _ALWAYS
    timetable = Timetable(workbook.schedule, settings.zone)
    return replace(
        _ALWAYS,
        specs=(*notices.SPECS, *queue_commands.specs(timetable), *story_commands.SPECS),
        deadlines=(notices.deadlines, partial(firing.deadlines, timetable), stories.deadlines),
        hooks=(OnImport(versions.follow_workbook),),
        overview=partial(listing.overview, timetable),
        console=pages.console(timetable),
        rehearsal=pages.REHEARSAL,
    )


SCHEDULE = FeatureDefinition("schedule", _build)
