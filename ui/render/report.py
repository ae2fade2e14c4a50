"""A project's views by name, and the report that holds them all in one HTML file that needs no server."""

from markupsafe import Markup

from ...inference.depots import describing
from ...knowledge.depots.project import Project
from ...knowledge.wording import Language
from ..actions.store import depot_packs
from .backdrop import all_borders
from .charts import class_means, comparison, merge_process, method_view
from .class_map import class_map
from .maps import LEAFLET_CSS, LEAFLET_JS, asset_text
from .outlines import script_of, used_in
from .templates import render

VIEWS = {
    "map": class_map,
    "means": class_means,
    "comparison": comparison,
    "merges": merge_process,
    "method": method_view,
}


def report_html(project: Project, language: Language) -> str:
    views = {name: view(project, language) for name, view in VIEWS.items()}
    script = asset_text(LEAFLET_JS).partition("//# sourceMappingURL")[0]
    known = {o.digest: o for each in all_borders(depot_packs()) for o in (each.counties, each.regions) if o}
    script = "\n".join([script, *(script_of(known[digest]) for digest in used_in(views["map"]))])
    leaflet = project.has_positions and (Markup(script), Markup(asset_text(LEAFLET_CSS)))
    return str(render("project/report.html", project, language, views=views, leaflet=leaflet, say=describing))
