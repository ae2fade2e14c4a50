"""How the classes were found: what the method chose, and its own charts."""

from markupsafe import Markup

from ...inference.depots.describing import caveats, method_points
from ...knowledge.depots.method_report import Account
from ...knowledge.depots.project import Project
from ...knowledge.wording import Language
from .templates import render


def _index_table(account: Account) -> tuple[dict[str, dict[int, float]], dict[str, int]]:
    """Each validity index by k, and the k that it would choose."""
    rooms = {k: disk.room for k, disk in enumerate(account.disks, 1) if k > 1 and disk.room is not None}
    columns = {"room": rooms} | {
        name: {k: value for k, row in account.indices.items() if (value := getattr(row, name)) is not None}
        for name in ("entropy", "relative_entropy", "xie_beni")
    }
    columns = {name: values for name, values in columns.items() if values}
    best = {
        name: (max if name == "room" else min)(by_k, key=by_k.__getitem__) for name, by_k in columns.items()
    }
    return columns, best


def method_view(project: Project, language: Language) -> Markup:
    columns, best = _index_table(project.result.account)
    points = [*method_points(project), *caveats(project)]
    end = max([1, *(disk.centre + disk.radius for disk in project.result.account.disks)])
    return render(
        "view_method.html", project, language, points=points, columns=columns, best=best, disks_end=end
    )
