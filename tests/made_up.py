"""A made-up pack of four bean varieties, for tests of the language and the engine."""

from textwrap import dedent

from grainsage.inference.advice.adviser import Adviser
from grainsage.inference.advice.consultation import Consultation
from grainsage.knowledge.pack.loading import load_pack

PACK = """\
pack: {name: beans, title: Made-up beans}
tables:
  beans: {of: variety, key: name}
scales:
  grades: {ordered: true, options: [poor, fair, good]}
  pests: {options: [mite, moth, rust]}
lookups:
  worth: {keys: grades, values: {poor: 0, good: 1}}
columns:
  variety.name: {type: text}
  variety.height: {type: number, label: {en: Height, zh: 株高}}
  variety.grade: {type: choice, scale: grades}
  variety.weak: {type: choices, scale: pests}
  variety.withdrawn: {type: number, binding: true}
questions:
  windy: {type: yes_no, ask: Windy?}
  wet: {type: yes_no, ask: Wet?}
  rain: {type: number, ask: Rain?, min: 0, max: 9}
  soil: {type: choice, scale: grades, ask: Soil?}
  seen: {type: choices, scale: pests, ask: Pests?}
"""
BEANS = """\
name,height,grade,weak,withdrawn
alpha,1,good,mite,
beta,2,poor,mite;rust,
delta,,,,
gamma,3,fair,moth,
"""


def bean_files(rules="", **more):
    return {"pack.yaml": PACK, "beans.csv": BEANS, "rules.yaml": dedent(rules), **more}


def beans(rules=""):
    return Adviser(load_pack(bean_files(rules)))


def consult_beans(rules, **answers):
    return Consultation(beans(rules), answers)


def names(consultation):
    return [offer.name for offer in consultation.offers(0)]


def said(notes, language="en"):
    return [note.text[language] for note in notes]
