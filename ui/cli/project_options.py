"""The options that set up a clustering, shared by `project create`, `project edit` and `cluster`."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, get_args

import click

from ...knowledge.depots.methods import Consensus, Members, MethodName, Similarity, Tuning
from ...knowledge.depots.settings import Distance, Outliers, Scaler
from ...knowledge.errors import Refusal
from ...knowledge.wording import say, verbatim
from .options import stacked

if TYPE_CHECKING:
    from ...miner.tiers.settings import Choices


def _choice(name: str, *values: str, help: str) -> Any:
    return click.option(name, type=click.Choice(values, case_sensitive=False), help=help)


def _several(name: str, key: str, metavar: str, help: str) -> Any:
    return click.option(name, key, multiple=True, metavar=metavar, help=help)


clustering_options = stacked(
    _several(
        "--indicator", "indicators", "COLUMN[/COLUMN][=WEIGHT]", "Cluster by these, not by the default ones."
    ),
    _several("--add", "added", "COLUMN[/COLUMN][=WEIGHT]", "Add an indicator, or change its weight."),
    _several("--ignore", "ignored", "COLUMN", "Leave this column out."),
    _several("--describe", "describe", "COLUMN", "Profile these without clustering by them."),
    click.option("--filter", metavar="CONDITION", help="Only these rows, such as 'province == \"SK\"'."),
    _choice("--scaling", *get_args(Scaler), help="Default: log for depots, auto otherwise."),
    _choice("--distance", *get_args(Distance), help="Default: euclidean."),
    _choice("--method", *get_args(MethodName), "hierarchical", help="Default: auto."),
    click.option(
        "--fuzziness", type=float, metavar="M", help="fcm, dsom-fcm: above 1. Default: by the width."
    ),
    click.option(
        "--spread", type=float, metavar="0..1", help="dsom-fcm: more gives more classes. Default: 0.5."
    ),
    click.option(
        "--persistence", type=float, metavar="T", help="morse: more gives fewer classes. Default: 0.5."
    ),
    _choice("--similarity", *get_args(Similarity), help="link-ensemble. Default: csm."),
    _choice("--consensus", *get_args(Consensus), help="link-ensemble. Default: spec."),
    _choice(
        "--members",
        *get_args(Members),
        help="link-ensemble; with columns, each indicator holds labels of your own. Default: kmeans.",
    ),
    click.option("--n-members", type=int, metavar="N", help="link-ensemble. Default: 20."),
    click.option(
        "--member-k", type=int, metavar="N", help="link-ensemble: classes in each member. Default: random."
    ),
    click.option("--k", metavar="N|auto", help="The number of classes. Default: auto."),
    _choice("--outliers", *get_args(Outliers), help="Default: cap for depots, flag otherwise."),
    _several("--together", "together", "ID,ID...", "Keep these in one class."),
    _several("--apart", "apart", "ID,ID...", "Keep each of these in a different class."),
    click.option("--least-size", type=int, metavar="N", help="No class may be smaller."),
    click.option("--seed", type=int, metavar="N", help="Default: 0."),
)


def scheduler_option(command: Callable[..., None]) -> Callable[..., None]:
    @click.option("--scheduler", metavar="ADDRESS", help="Run the independent fits on this Dask cluster.")
    @wraps(command)
    def scheduled(scheduler: str | None, **options: Any) -> None:
        if scheduler is None:
            return command(**options)
        from ...miner.scheduler import on_cluster

        with on_cluster(scheduler):
            return command(**options)

    return scheduled


def choices_from(options: dict[str, Any]) -> "Choices":
    from ...miner.tiers.settings import Choices, groups_from

    plain = {
        key: value for key, value in options.items() if value is not None and not isinstance(value, tuple)
    }
    tuning = {key: plain.pop(key) for key in Tuning.model_fields if key in plain}
    if plain.get("k", "").lower() == "auto":
        plain["k"] = None
    if "title" in plain:
        plain["title"] = verbatim(plain["title"]) if plain["title"].strip() else None
    names = {}
    for typed in options.get("class_names", ()):
        number, equals, name = typed.replace("＝", "=").partition("=")
        if not (equals and number.strip().isdecimal()):
            raise Refusal(say("class_name_unusable", typed=typed))
        names[int(number)] = name
    together, apart = (groups_from(options[key]) if options[key] else None for key in ("together", "apart"))
    columns = {key: options[key] for key in ("indicators", "added", "ignored", "describe")}
    return Choices(**columns, together=together, apart=apart, class_names=names, tuning=tuning, plain=plain)
