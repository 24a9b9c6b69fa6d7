"""A feature tests its part of the pages with the pages' own fixtures."""

from tests.rehearsal.conftest import new_recording_fixture  # noqa: F401
from tests.web.conftest import console, duel, operator, visitor  # noqa: F401
