"""The short version of each run against a server. They share one, as it is slow to start."""

import shutil

import pytest
from endurance import editions, load, memory, replicas
from endurance.clients import Chat, text_of
from endurance.station import station

from grainsage.knowledge.pack.answers import spell_answer


@pytest.fixture(scope="module")
def running(sampled_home, tmp_path_factory):
    with station(shutil.copytree(sampled_home, tmp_path_factory.mktemp("primary"), dirs_exist_ok=True)) as it:
        yield it


def test_a_publish_between_a_question_and_its_reply_misplaces_no_answer(running):
    version, field = running.publish(), {"county": "220182", "use": "grain", "sowing_date": "05-01"}
    while True:  # up to where the next version would ask something else
        now, then = (editions.expected(each, field).question.question.id for each in (version, version + 1))
        if now != then:
            break
        field[now] = None
    field = {id_: spell_answer(value) for id_, value in field.items()}
    with Chat(running.port, 0) as tapping, Chat(running.port, 1) as typing, Chat(running.port, 2) as doubting:
        for chat in (tapping, typing, doubting):
            chat.open({f"a.{id_}": value for id_, value in field.items()} | {"lang": "en"})
        assert "doubt-rest-unknown" in doubting.say("I am in 朝阳区").ids
        running.publish()
        button = next(key for key in tapping.page.ids if key.startswith(now) and key.endswith("-unknown"))
        assert tapping.tap(button).answers == typing.say("I don't know").answers == field | {now: "unknown"}
        page = doubting.say("yes")
        assert (page.answers, "say it again" in text_of(page.html)) == (field, True)


def test_every_client_gets_its_own_answer_from_one_version(running):
    load.run(running, long=False)


def test_memory_threads_and_open_files_stay_flat(running):
    memory.run(running, long=False)


def test_a_chat_goes_on_when_its_server_behind_nginx_is_killed(running):
    """This comes last, as it ends the server."""
    replicas.run(running, long=False)
