from contextlib import ExitStack, closing

import pytest

from josagye.cli.samples import sample_roster, sample_settings
from josagye.rehearsal.recording import Recording
from josagye.rehearsal.setup import Setup
from josagye.wiring import configure


@pytest.fixture(name="new_recording")
def new_recording_fixture():
    """Makes recordings of the bundled sample, or of the settings and roster given, or more of a Setup."""
    with ExitStack() as stack:

        def make(seed=0, settings=None, roster=None, **more):
            setup = Setup(settings or configure(sample_settings()), roster or sample_roster(), seed, **more)
            return stack.enter_context(closing(Recording(setup)))

        yield make
