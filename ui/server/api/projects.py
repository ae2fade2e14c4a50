"""Projects, their classes and the members of each, as they were last mined."""

from fastapi import APIRouter

from ....inference.chat.depot.report import classes_report, member_report
from ....inference.depots.guide import Guide
from ....knowledge.depots.lookup import find_tier
from ....knowledge.depots.project import Project
from ....knowledge.depots.tables.columns import cells_of
from ....knowledge.wording import Language
from ...actions import projects
from ...actions.rights import User
from .callers import Caller, Lang, Page
from .models import Classes, Members, Projects
from .refusals import Answer, blaming

router = APIRouter()


def _guide(user: User, name: str) -> Guide:
    with blaming("name", 404, projects.NoSuchProject):
        return projects.guide(user, name)


def _notice(project: Project, language: Language) -> str | None:
    notice = project.notice or project.result.credit
    return notice and notice[language]


def _head(guide: Guide, language: Language) -> dict[str, object]:
    project = guide.project
    return {
        "name": project.settings.name,
        "title": project.title[language],
        "version": guide.adviser.version,
        "public": project.settings.public,
        "subject": project.result.subject,
        "rows": len(project.members),
        "k": len(project.result.tiers),
        "made_up": project.result.made_up > 0,
        "notice": _notice(project, language),
    }


@router.get("/projects", response_model=Projects)
def list_projects(user: Caller, lang: Lang = "zh") -> Answer:
    """The public projects; with a token of staff or an engineer, all of them."""
    return Answer({"projects": [_head(_guide(user, name), lang) for name in projects.projects(user)]})


@router.get("/projects/{name}/classes", response_model=Classes)
def list_classes(name: str, user: Caller, lang: Lang = "zh") -> Answer:
    """A project's classes, with their figures and the short rules that tell them apart."""
    guide = _guide(user, name)
    return Answer(_head(guide, lang) | classes_report(guide.project, lang))


@router.get("/projects/{name}/classes/{number}/members", response_model=Members)
def list_members(name: str, number: int, user: Caller, page: Page, lang: Lang = "zh") -> Answer:
    """The members of one class."""
    guide = _guide(user, name)
    with blaming("number", 404):
        tier = find_tier(guide.project, str(number))
    members = guide.project.members.loc[guide.project.members["tier"] == tier]
    shown = members.iloc[page.span]
    rows = zip(*(cells_of(shown[column]) for column in shown), strict=True)
    found = [member_report(dict(zip(shown.columns, row, strict=True))) for row in rows]
    return Answer(_head(guide, lang) | {"class": tier} | page.report(len(members)) | {"members": found})
