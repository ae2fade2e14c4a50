"""Made-up accounts, and signing in to them in the browser."""

import pytest

from grainsage.ui.actions import accounts
from grainsage.ui.actions.rights import User

PASSWORD = "made-up words for tests"
STAFF, ENGINEER = User("li", "staff"), User("wang", "engineer")


def add_account(home, name, role="engineer", password=PASSWORD):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRAINSAGE_HOME", str(home))
        accounts.add(ENGINEER, name, role, password)
    return User(name, role)


def sign_in(visitor, name, password=PASSWORD):
    """From any page of the app, and back to it."""
    page = visitor.page
    page.locator("a[href*='sign-in']").first.click()
    page.locator("#name").fill(name)
    page.locator("#password").fill(password)
    page.locator("form button").click()
    page.locator(".st-key-staff").wait_for()
    return visitor.settle()
