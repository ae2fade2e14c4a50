"""Others can write while a project is fitted, and what they write is not missed."""

import pytest
from made_up_depots import another_program, choices, create, depots, mine, store
from signing_in import STAFF

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.wording import say
from grainsage.ui.actions import projects


def meanwhile(action):
    """Progress that acts once, in the middle of the first fit; and a list that counts the fits."""
    fits = []

    def progress(_, step):
        if step == say("step_clustering"):
            fits.append(step)
            if len(fits) == 1:
                action()

    return progress, fits


def writing(statement):
    def write():
        with another_program() as db:
            db.execute("PRAGMA busy_timeout = 0")
            db.execute(statement)

    return write


@pytest.fixture(autouse=True)
def _made(samples):
    store(depots(30))
    create(k=2)


def test_a_write_elsewhere_neither_waits_nor_repeats_the_fit():
    progress, fits = meanwhile(writing("INSERT INTO samples VALUES ('other')"))
    assert (mine(progress=progress, full=True).changed, len(fits)) == (True, 1)


def test_a_row_changed_during_the_fit_is_in_the_result():
    progress, fits = meanwhile(writing("DELETE FROM data_made WHERE id = 'D000003'"))
    members = mine(progress=progress, full=True).project.members
    assert (len(members), len(fits), projects.waiting(STAFF, "made")) == (29, 2, 0)


def test_a_project_hidden_or_deleted_during_the_fit_stays_so():
    projects.set_public(STAFF, "made", public=True)
    progress, _ = meanwhile(lambda: projects.set_public(STAFF, "made", public=False))
    assert not mine(progress=progress, full=True).project.settings.public
    progress, _ = meanwhile(lambda: projects.delete(STAFF, "made"))
    with pytest.raises(projects.NoSuchProject):
        mine(progress=progress, full=True)


def test_a_name_taken_during_the_fit_is_refused():
    progress, _ = meanwhile(lambda: create("new", k=3))
    with pytest.raises(Refusal, match="new"):
        projects.create(STAFF, "new", "made", choices(k=2), progress)
    assert len(projects.project(STAFF, "new").result.tiers) == 3
