"""Projects, their classes and the members of each, as they were last mined."""

from fastapi import APIRouter

from ....inference.advice.report import JsonModel, Notice, Version
from ....inference.depots.guide import Guide
from ....inference.depots.report import (
    ClassCount,
    ClassesReport,
    ClassNumber,
    MadeUp,
    MemberRow,
    classes_report,
    member_report,
    notice_of,
)
from ....knowledge.depots.lookup import find_tier
from ....knowledge.depots.tables.columns import Subject, cells_of
from ....knowledge.wording import Language
from ...actions import projects
from ...actions.rights import User
from .callers import Caller, Lang, Page, Paged
from .refusals import ModelResponse, blaming

router = APIRouter()


class Project(JsonModel):
    name: str
    title: str
    version: Version
    public: bool
    subject: Subject
    rows: int
    k: ClassCount
    made_up: MadeUp
    notice: Notice


class Projects(JsonModel):
    projects: list[Project]


# The keys of the last base come first.
class Classes(ClassesReport, Project):
    """A project's classes, and how they were found."""


class OneClass(Project):
    number: ClassNumber


class Members(Paged, OneClass):
    members: list[MemberRow]


def _guide(user: User, name: str) -> Guide:
    with blaming("name", 404, projects.NoSuchProject):
        return projects.guide(user, name)


def _head(guide: Guide, language: Language) -> Project:
    project = guide.project
    return Project(
        name=project.settings.name,
        title=project.title[language],
        version=guide.adviser.version,
        public=project.settings.public,
        subject=project.result.subject,
        rows=len(project.members),
        k=len(project.result.tiers),
        made_up=project.result.made_up > 0,
        notice=notice_of(project, language),
    )


@router.get("/projects", response_model=Projects)
def list_projects(user: Caller, lang: Lang = "zh") -> ModelResponse:
    """The public projects; with a token of staff or an engineer, all of them."""
    return ModelResponse(
        Projects(projects=[_head(_guide(user, name), lang) for name in projects.projects(user)])
    )


@router.get("/projects/{name}/classes", response_model=Classes)
def list_classes(name: str, user: Caller, lang: Lang = "zh") -> ModelResponse:
    """A project's classes, with their figures and the short rules that tell them apart."""
    guide = _guide(user, name)
    return ModelResponse(Classes(**dict(_head(guide, lang)) | dict(classes_report(guide.project, lang))))


@router.get("/projects/{name}/classes/{number}/members", response_model=Members)
def list_members(name: str, number: int, user: Caller, page: Page, lang: Lang = "zh") -> ModelResponse:
    """The members of one class."""
    guide = _guide(user, name)
    with blaming("number", 404):
        tier = find_tier(guide.project, str(number))
    members = guide.project.members.loc[guide.project.members["tier"] == tier]
    shown = members.iloc[page.span]
    rows = zip(*(cells_of(shown[column]) for column in shown), strict=True)
    found = [member_report(dict(zip(shown.columns, row, strict=True))) for row in rows]
    return ModelResponse(
        Members(**dict(_head(guide, lang)), number=tier, **dict(page.among(len(members))), members=found)
    )
