"""The server's memory over many consultations and publishes, and that of the process which publishes.

One consultation in ten is a chat that opens a link and types a message; the rest are calls to the API.
Half the chats vanish without a goodbye, some before their page is drawn.

    PYTHONPATH=tests python tests/endurance/memory.py [--short]
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median

from endurance import editions
from endurance.clients import Chat, call
from endurance.station import run_alone, wants_long
from farmers import random_farmer

from grainsage.inference.advice.report import plain
from grainsage.knowledge.pack.answers import spell_answer


@dataclass(frozen=True)
class Size:
    publishes: int
    #: For each publish.
    consultations: int
    #: Publishes that come first and are not counted, while bounded caches fill.
    warm_up: int
    #: The most that the last quarter's median may lie above the first quarter's, in MB.
    growth: int


LONG, SHORT = Size(200, 50, 30, 20), Size(2, 21, 1, 40)


def consult(port, number):
    """Each comes from a device of its own, with answers of its own."""
    rng = random.Random(number)
    farmer = random_farmer(editions.adviser(1).pack, rng)
    language = rng.choice(["zh", "en"])
    if number % 10:
        body = {"answers": {id_: plain(value) for id_, value in farmer.items()}, "lang": language}
        response = call(port, number, "/api/consult", body | {"say": f"{number % 997 + 1}亩"})
        return editions.check_signed(str(response), response["version"])
    query = {f"a.{id_}": spell_answer(value) for id_, value in farmer.items()} | {"lang": language}
    with Chat(port, number) as chat:
        if number % 50 == 0:  # the first page, with the map to tap
            chat.open({"lang": language})
        if number % 40 == 0:
            chat.ask_for(query)
            return chat.vanish()
        chat.open(query)
        page = chat.say(f"不对，是{number % 997 + 1}亩，qwerty{number}")
        editions.check_signed(page.html, page.version)
        if number % 20 == 0:
            chat.vanish()
    return None


def sample(station):
    server = station.server
    return {
        "server MB": server.memory_info().rss / 2**20,
        "publisher MB": station.publisher().memory_info().rss / 2**20,
        "threads": server.num_threads(),
        "open files": server.num_fds(),
        "store MB": (station.home / "grainsage.db").stat().st_size / 2**20,
        "WAL MB": sum(path.stat().st_size for path in station.home.glob("*-wal")) / 2**20,
        "log kB": (station.home / "server.log").stat().st_size / 1000,
    }


def run(station, long):
    size, start, samples = LONG if long else SHORT, time.monotonic(), []
    with ThreadPoolExecutor(3) as pool:
        for turn in range(size.warm_up + size.publishes):
            publishing = pool.submit(station.publish)
            numbers = range(turn * size.consultations, (turn + 1) * size.consultations)
            list(pool.map(consult, [station.port] * len(numbers), numbers))
            publishing.result()
            now = sample(station)
            samples += [now] * (turn >= size.warm_up)
            if turn % 10 == 9:
                print(
                    f"  {turn + 1}:",
                    ", ".join(f"{name} {value:.0f}" for name, value in now.items()),
                    flush=True,
                )
    print(
        f"memory: {size.publishes * size.consultations} consultations and {size.publishes} publishes, "
        f"after {size.warm_up} to warm up; {time.monotonic() - start:.0f} s. Medians by quarter (peak):"
    )
    step, growth = max(1, len(samples) // 4), {}
    for name in samples[0]:
        values = [each[name] for each in samples]
        quarters = [median(values[at : at + step]) for at in range(0, len(values), step)]
        growth[name] = quarters[-1] - quarters[0]
        print(f"  {name:<13}{''.join(f'{each:8.1f}' for each in quarters)}  ({max(values):.1f})")
    assert max(growth["server MB"], growth["publisher MB"]) < size.growth, growth
    assert growth["threads"] < 10 and growth["WAL MB"] < 5 and growth["log kB"] == 0, growth
    # Streamlit keeps the last 128 closed pages for two minutes, with three files each.
    assert growth["open files"] < 3 * 128, growth


def main(long):
    run_alone(run, long)


if __name__ == "__main__":
    main(wants_long())
