"""Made-up versions of the maize pack whose advice differs, and what each of them should answer.

The expected advice comes from the plain evaluator, and from the files rather than the store.
"""

import re
from functools import cache, lru_cache

from grainsage.inference.advice.adviser import Adviser, BulkAdviser
from grainsage.inference.advice.consultation import Consultation
from grainsage.knowledge.pack.folders import read_folder, shipped_folders
from grainsage.knowledge.pack.loading import load_pack

# Each version ranks otherwise, makes another question matter, and signs the field's advice and every card.
_RULES = """
rules:
  made-up-height:
    when: use == "grain"
    prefer: variety.plant_height_cm {sign} {height}
    weight: 3
    because: {{en: "Edition {number} likes its height.", zh: "Edition {number} 看重株高。"}}
    basis: made up
  made-up-ears:
    when: use == "grain" and known(sowing_date) and {condition}
    prefer: variety.ear_height_cm {sign} 112
    weight: 30
    because: {{en: "Edition {number} likes its ears.", zh: "Edition {number} 看重穗位。"}}
    basis: made up
  made-up-card:
    caution: known(variety.name_zh)
    because: {{en: "Edition {number} card.", zh: "Edition {number} 品种。"}}
    basis: made up
  made-up-field:
    when: known(county)
    topic: warning
    advise: {{en: "Edition {number} field.", zh: "Edition {number} 地块。"}}
    basis: made up
"""
_CONDITIONS = ("previous_crop == 'maize'", "lodging", "fertility == 'high'")


@cache
def shipped():
    return read_folder(shipped_folders()["maize"])


def files(number):
    rules = _RULES.format(
        number=number, sign="<>"[number % 2], height=270 + number % 30, condition=_CONDITIONS[number % 3]
    )
    return {**shipped(), "rules/made_up.yaml": rules} if number > 1 else shipped()


@lru_cache(maxsize=2)
def adviser(number):
    return BulkAdviser(Adviser(load_pack(files(number)), number))


def expected(number, answers):
    return Consultation(adviser(number), answers)


def check_signed(text, number):
    """Advice for a known place bears its version's number, and no other."""
    found = set(map(int, re.findall(r"Edition (\d+)", text)))
    assert found == {number} - {1}, f"version {number} holds advice of {found}"
