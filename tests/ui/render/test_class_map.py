import json
import re
from dataclasses import replace

import pandas as pd

from grainsage.ui.render import class_map as module
from grainsage.ui.render.class_map import class_map


def data_of(html):
    return json.JSONDecoder().raw_decode(re.split(r"showMembers\(map_\w+, ", html)[1])[0]


def test_it_fits_all_but_a_far_depot_and_counts_those_left_off(mined):
    html = class_map(mined["three"], "en")
    (south, west), (north, east) = data_of(html)["bounds"]
    assert 50 < south < north < 52 and -108 < west < east < -104
    assert len(data_of(html)["id"]) == 55
    assert "for want of a position: 5." in html and "(zoom out to see): 1." in html


def test_a_region_shows_only_its_members(mined):
    shown = data_of(class_map(mined["three"], "en", region="North"))["id"]
    assert shown == [f"D{number:02}" for number in range(6, 60, 2)]


def test_without_positions_there_is_a_plain_line(mined):
    project = replace(mined["three"], members=mined["three"].members.head(5))
    html = class_map(project, "en")
    assert "There is no map" in html and "<script" not in html


def test_a_sample_keeps_small_classes_and_the_chosen_member_and_says_so(mined, monkeypatch):
    monkeypatch.setattr(module, "MOST_DRAWN", 200)
    members = mined["three"].members
    crowd = pd.concat([members[members["tier"] == 3]] * 100, ignore_index=True)
    crowd["id"] = "C" + crowd.index.astype(str)
    project = replace(mined["three"], members=pd.concat([members, crowd], ignore_index=True))
    html = class_map(project, "en", chosen="C1234")
    data = data_of(html)
    assert [data["tier"].count(tier) for tier in (1, 2, 3)] == [15, 20, 165]
    assert data["chosen"] == "C1234" and "C1234" in data["id"]
    assert "a sample of 200 of the 2055" in html


def test_only_jilins_depots_get_its_counties(mined):
    assert "榆树市" in [name for name, *_ in data_of(class_map(mined["jilin-made-up"], "zh"))["places"]]
    assert {name for name, *_ in data_of(class_map(mined["three"], "zh"))["places"]} == {"North", "South"}
