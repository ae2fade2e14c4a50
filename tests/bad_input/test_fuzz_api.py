"""The API, called in this process with what schemathesis makes of its own OpenAPI description."""

import pytest
import schemathesis
from bad_input.fuzzing import tries
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance
from starlette.applications import Starlette

from grainsage.ui.server.api import API_ROUTES
from grainsage.ui.server.cookies import SignInCookies
from grainsage.ui.server.rate_limits import RateLimits

APP = RateLimits(Starlette(routes=API_ROUTES), SignInCookies("http://127.0.0.1"))
SCHEMA = schemathesis.openapi.from_asgi("/api/openapi.json", APP)
OPERATIONS = [result.ok() for result in SCHEMA.get_all_operations()]


@pytest.fixture(autouse=True)
def home(app_home, monkeypatch):
    monkeypatch.setenv("GRAINSAGE_HOME", str(app_home))


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_every_answer_is_as_described(operation, maize):
    """Made-up names would nearly all be unknown, so real ones are put in much of the time."""
    names = {
        "packs": ["maize", "canada"],
        "projects": ["canada", "jilin-made-up"],
        "varieties": ["958", "先玉335"],
    }

    @tries(40 if operation.method.upper() == "POST" else 8)
    @given(st.data())
    def check(data):
        mode = data.draw(st.sampled_from([GenerationMode.POSITIVE, GenerationMode.NEGATIVE]))
        case = data.draw(operation.as_strategy(generation_mode=mode) | operation.as_strategy())
        if data.draw(st.integers(0, 9)) < 9:
            case.headers.pop("Authorization", None)
        if case.meta.generation.mode.is_positive and data.draw(st.integers(0, 3)) < 3:
            case.query.pop("pack", None)
            for key in case.path_parameters:
                real = [1, 2] if key == "number" else names[operation.path.split("/")[2]]
                case.path_parameters[key] = data.draw(st.sampled_from(real))
            if isinstance(case.body, dict):
                ids = st.sampled_from(list(maize.pack.questions))
                answers = {data.draw(ids): value for value in case.body.get("answers", {}).values()}
                case.body = case.body | {"pack": "maize", "unknown": [], "why_not": None, "answers": answers}
        # A well-formed request may still name no county or variety.
        case.call_and_validate(excluded_checks=[positive_data_acceptance])

    check()


def test_a_line_break_in_the_path_is_answered_as_json():
    answer = SCHEMA["/api/projects/{name}/classes"]["GET"].Case(path_parameters={"name": "a%0Ab"}).call()
    assert (answer.status_code, answer.json()["field"]) == (404, "name")
