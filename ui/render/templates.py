"""Fills the views' templates, in which all text is escaped."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...knowledge.depots.project import Project, amount, percent
from ...knowledge.language.types import figure
from ...knowledge.wording import Language, Text
from .maps import LEAFLET_CSS, LEAFLET_JS
from .marks import mark_of
from .outlines import address_of, used_in


@cache
def _source(name: str) -> Markup:
    """A script or style sheet of ours, as it is."""
    return Markup(files("grainsage.ui").joinpath("templates", name).read_text(encoding="utf-8"))


_TEMPLATES = Environment(
    loader=PackageLoader("grainsage.ui"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_TEMPLATES.filters["css_share"] = lambda share: f"{share:.2%}"
_FUNCTIONS = {"source": _source, "mark_of": mark_of, "amount": amount, "percent": percent, "figure": figure}


def render(template: str, project: Project, language: Language, /, **parts: object) -> Markup:
    """In the template, `t` gives a Text, or the sentence of a key, in the language."""

    def t(text: Text | str, /, **blanks: object) -> str:
        return (text if isinstance(text, Text) else project.say(text, **blanks))[language]

    page = _TEMPLATES.get_template(template, globals=_FUNCTIONS)
    return Markup(page.render(project=project, language=language, t=t, **parts))


def framed(view: Markup, project: Project, language: Language, name: str = "map") -> str:
    """The view of this name as the document of a frame in the app."""
    leaflet = [LEAFLET_JS, *map(address_of, used_in(view))], LEAFLET_CSS
    return str(render("view_frame.html", project, language, view=view, title=f"view_{name}", leaflet=leaflet))
