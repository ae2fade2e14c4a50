"""How a crop's notices are worded: `notices.toml`, beside its shipped pack. The file explains each entry."""

import re
import tomllib
from functools import cache
from string import Template
from typing import Annotated, Any, Literal

from pydantic import PlainValidator, ValidationInfo

from ..errors import Refusal
from ..pack.folders import shipped_folders
from ..pack.schema import Spec
from ..wording import Text, say


def _compiled(pattern: str, info: ValidationInfo) -> re.Pattern[str]:
    return re.compile(Template(pattern).safe_substitute(info.context or {}), re.VERBOSE)


Pattern = Annotated[re.Pattern[str], PlainValidator(_compiled)]
#: The words for each option of a column.
Options = dict[str, Pattern]


def options_in(options: Options, text: str) -> list[str]:
    return [option for option, words in options.items() if words.search(text)]


class Layout(Spec):
    headings: Options
    unmistakable: Pattern
    label: Pattern
    fresh_line: Pattern
    title: Pattern
    opening: Pattern
    descriptions: list[Pattern]
    other_crop: Pattern
    withdrawal: Pattern
    least_values: int


class Identity(Spec):
    columns: dict[Literal["name", "number", "year", "registration"], str]
    name: Pattern
    rest_of_name: Pattern
    number: Pattern
    registration: Pattern
    year: Pattern
    national: Pattern
    standard: Pattern
    issuer: Pattern
    issuers: Options


class Subject(Spec):
    home: Pattern
    away: Pattern
    shared: Pattern
    parents: list[Pattern]
    isolation: Pattern
    check: list[Pattern]


class Figure(Spec):
    column: str
    pattern: Pattern
    cue: Pattern | None = None
    units: dict[str, float]
    range: Literal["middle", "highest"] = "middle"
    widest: float | None = None
    least: float = 0
    note: Text | None = None
    not_for: tuple[str, ...] = ()


class Choice(Spec):
    column: str
    options: Options
    otherwise: Options = {}  # noqa: RUF012  (pydantic copies it)


class Maturity(Spec):
    column: str
    basis_column: str
    classes: Options
    bases: Options


class Sowing(Spec):
    column: str
    clause: Pattern
    window: Pattern
    thirds: dict[str, str]


class Rates(Spec):
    areas: dict[str, float]
    units: dict[str, float]


class Stand(Spec):
    columns: tuple[str, str]
    cue: Pattern
    pattern: Pattern


class Weighed(Spec):
    needs: Pattern | None = None
    never: Pattern


class Trials(Spec):
    columns: dict[Literal["yield", "gain", "check"], str]
    cue: Pattern
    kinds: dict[Literal["regional", "production", "other"], Pattern]
    mean: Pattern
    several_years: Pattern
    year: Pattern
    harvest: Pattern
    gain: Pattern
    check: Pattern
    weighed: dict[str, Weighed]


class Ratings(Spec):
    troubles: Options
    trouble: Pattern
    grade: Pattern
    grades: Options
    grading: Pattern
    score: Pattern
    remark: Pattern
    filler: Pattern
    joiner: Pattern
    qualified: Pattern
    advice: Pattern


class Group(Spec):
    words: Pattern
    options: list[str]


class Cautions(Spec):
    column: str
    pattern: Pattern
    avoid: Pattern
    cue: Pattern
    groups: list[Group]


class Area(Spec):
    columns: dict[Literal["provinces", "zones", "fit", "heat", "excluded"], str]
    home: str
    fits: dict[Literal["named", "implied", "outside"], str]
    statement: Pattern
    registered: Pattern
    asides: list[Pattern]
    exclusions: list[Pattern]
    whole_province: Pattern
    bare: Pattern
    heat: Pattern
    heat_elsewhere: Pattern
    classes: Pattern
    range: Pattern
    closing: Pattern
    class_zones: dict[str, str]
    narrowing: Pattern
    joining: Pattern
    excluding: Pattern
    denial: Pattern
    provinces: Options
    national_zones: Options
    zones: Options
    home_zones: Options
    prefectures: Options
    parts: list[Group]
    warm_ends: dict[float, Pattern]


class Phrasebook(Spec):
    respellings: list[tuple[Pattern, str]]
    layout: Layout
    identity: Identity
    subject: Subject
    figures: list[Figure]
    use: Choice
    choices: list[Choice]
    source: Choice
    maturity: Maturity
    sowing: Sowing
    rates: Rates
    stand: Stand
    trials: Trials
    ratings: Ratings
    cautions: Cautions
    area: Area


@cache
def phrasebook(pack: str) -> Phrasebook:
    folder = shipped_folders().get(pack)
    if folder is None or not (path := folder / "notices.toml").is_file():
        raise Refusal(say("notice_no_phrasebook", pack=pack))
    written: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))
    terms: dict[str, str] = {}
    for name, term in written.pop("terms").items():
        terms[name] = f"(?:{Template(term).safe_substitute(terms)})"
    after_label = written.pop("figure")["pattern"]
    for figure in written["figures"]:
        units = "|".join(map(re.escape, figure["units"]))
        figure["pattern"] = f"(?:{figure.pop('label')})" + after_label.replace("UNITS", f"(?i:{units})")
    return Phrasebook.model_validate(written, context=terms)
