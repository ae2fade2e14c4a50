"""A project's results as sentences, for the chat, the commands and the report."""

from collections.abc import Iterator, Mapping

from ...knowledge.depots.methods import CENTRED, LINKAGES
from ...knowledge.depots.project import Project, amount, member_label, percent, with_unit
from ...knowledge.depots.results import ClassRule, Move, Tier
from ...knowledge.wording import Text, listed, say, some_of

#: The least effect that is called strong, and moderate.
_STRONG, _MODERATE = 0.5, 0.15
#: Hennig's guide to the mean Jaccard overlap: stable from 0.75, and not to be trusted below 0.6.
_STABLE, _FAIR = 0.75, 0.6
_AGREEMENT_WANTED = 0.9
_NAMED = 5
_MOVES_NAMED = 20


def _counted(counts: Mapping[Text, int]) -> Text:
    shown = [say("counted", value=value, count=count) for value, count in [*counts.items()][:_NAMED]]
    return listed([*shown, *[say("and_others")] * (len(counts) > _NAMED)])


def confidence_line(project: Project, share: float) -> Text:
    return say("confidence_votes" if project.method == "cavm" else "confidence_fuzzy", share=percent(share))


def _graded(stability: float) -> str:
    return "stable" if stability >= _STABLE else "fair" if stability >= _FAIR else "unstable"


def method_points(project: Project) -> list[Text]:
    """Which method made the classes, on how many rows, and how well they survive resampling."""
    result, account = project.result, project.result.account
    points = [
        project.say(f"chose_{account.choice}")
        if account.choice
        else say("made_by_method", method=say(f"method_{project.method}"))
    ]
    if account.sampled:
        kind = "summaries" if project.method in (*CENTRED, *LINKAGES) else "k" if account.indices else "rows"
        points.append(project.say(f"sampled_{kind}", count=amount(account.sampled)))
    if len(result.tiers) > 1:
        overlaps = [tier.stability for tier in result.tiers]
        mean, least = sum(overlaps) / len(overlaps), min(overlaps)
        points.append(
            say(
                f"overall_{_graded(mean if least >= _FAIR else min(mean, _FAIR))}",
                mean=percent(mean),
                least=percent(least),
            )
        )
    return points


def caveats(project: Project) -> list[Text]:
    """What a reader must know before trusting the classes."""
    result, condition = project.result, project.settings.filter
    steered = project.settings.k or project.settings.method not in ("auto", "kmeans")
    found = [project.say("only_filtered", filter=condition)] if condition else []
    if len(result.tiers) > 1 and not result.clarity.clear:
        found.append(project.say("classes_blurred" if steered else "classes_unclear"))
    if len(result.tiers) > 1 and max(tier.size for tier in result.tiers) >= 0.9 * len(project.members):
        found.append(project.say("classes_lopsided"))
    return [*found, *(say(f"note_{note}") for note in result.account.notes)]


def basis(project: Project) -> list[Text]:
    """Says what made and decides the classes, and how well the short rules follow them."""
    result, points = project.result, method_points(project)
    used = [result.columns[id_].label for id_ in result.indicators if id_ in result.scaling.weights]
    describing = [result.columns[id_].label for id_ in project.settings.describe]
    if used:
        points.append(say("decided_by", labels=some_of(used[:12], len(used))))
    if describing:
        points.append(say("described_by", labels=some_of(describing[:12], len(describing))))
    if blank := int(project.guessed.sum()):
        points.append(project.say("all_blank", count=blank))
    if count := sum(tier.outliers for tier in result.tiers):
        flagged = project.members.loc[project.members["outlier"], ["id", "name"]].to_numpy()[:_NAMED]
        points.append(
            say("outliers_are", count=count, names=some_of((member_label(*row) for row in flagged), count))
        )
    if result.clarity.clear:
        points.append(say("classes_clear"))
    if len(result.rules) < 2:
        return points
    key = "rules_agree" if result.agreement >= _AGREEMENT_WANTED else "rules_rough"
    return [*points, project.say(key, count=len(result.rules), share=percent(result.agreement))]


def count_line(project: Project) -> Text:
    return project.say("classes_count", rows=amount(len(project.members)), count=len(project.result.tiers))


def overview(project: Project) -> list[Text]:
    return [count_line(project), *caveats(project), *basis(project)]


def size_line(project: Project, tier: Tier) -> Text:
    parts = {"count": amount(tier.size), "share": percent(tier.size / len(project.members))}
    if tier.tonnage_share is None or not project.result.tonnage:
        return project.say("class_size", **parts)
    label = project.result.columns[project.result.tonnage].label
    return project.say("class_size_tonnage", **parts, tonnage=percent(tier.tonnage_share), label=label)


def profile_line(project: Project, tier: Tier, id_: str) -> Text:
    """Says what one column holds in a class: its median and quartiles, or its commonest values."""
    column = project.result.columns[id_]
    if spread := tier.figures.get(id_):
        # Counts stay whole, though a quartile may fall between two.
        whole = not spread.least % 1 and not spread.most % 1 and not round(spread.mean * spread.known, 6) % 1
        low, median, high = (
            amount(round(at) if whole else at) for at in (spread.low, spread.median, spread.high)
        )
        key = (
            "profile_figure"
            if low != high
            else "profile_even"
            if spread.least < spread.most
            else "profile_same"
        )
        return say(
            key, label=column.label, low=low, median=with_unit(column, median), high=with_unit(column, high)
        )
    counts = {column.option(value): count for value, count in tier.categories.get(id_, {}).items()}
    return say("labelled", label=column.label, value=_counted(counts) if counts else say("not_recorded"))


def leading_columns(project: Project) -> list[str]:
    """The columns by their influence: the indicators, and then those that only describe."""
    ranked = sorted(project.result.influences, key=lambda influence: not influence.decides)
    return [influence.column for influence in ranked]


def brief_points(project: Project, number: int) -> list[Text]:
    """A class in brief: its size and its two leading figures."""
    tier = project.result.tiers[number - 1]
    leading = [id_ for id_ in leading_columns(project) if id_ in project.result.indicators]
    leading.sort(key=lambda id_: id_ != project.result.tonnage)
    return [size_line(project, tier), *(profile_line(project, tier, id_) for id_ in leading[:2])]


def tier_points(project: Project, tier: int) -> list[Text]:
    """A class in full: its size, figures, typical members, regions and stability."""
    held, members = project.result.tiers[tier - 1], project.members
    names = dict(members.loc[members["id"].isin(held.typical), ["id", "name"]].to_numpy())
    points = [
        size_line(project, held),
        *(profile_line(project, held, id_) for id_ in leading_columns(project)[:12]),
        say("typical_members", names=listed(member_label(id_, names[id_]) for id_ in held.typical)),
    ]
    if held.regions:
        points.append(
            say("by_region", regions=_counted({project.place(r): n for r, n in held.regions.items()}))
        )
    if held.confidence is not None:
        points.append(say("class_confidence", share=percent(held.confidence)))
    if held.outliers:
        points.append(project.say("class_outliers", count=held.outliers))
    return [*points, say(f"stability_{_graded(held.stability)}", share=percent(held.stability))]


def evidence_of(project: Project, rule: ClassRule) -> Text:
    return project.say("rule_evidence", coverage=percent(rule.coverage), agreement=percent(rule.agreement))


def rule_points(project: Project, tier: int) -> list[Text]:
    rules = [rule for rule in project.result.rules if rule.tier == tier]
    lines = [
        say("rule_line", conditions=project.rule_text(r), evidence=evidence_of(project, r)) for r in rules
    ]
    return lines or [say("no_rule")]


def influence_points(project: Project) -> list[Text]:
    points = []
    for influence in project.result.influences:
        column = project.result.columns[influence.column]
        strength = (
            "strong" if influence.effect >= _STRONG else "some" if influence.effect >= _MODERATE else "weak"
        )
        statistic = "—" if influence.statistic is None else amount(influence.statistic)
        kind = "category" if column.role == "category" else "figure"
        figures = say(f"influence_{kind}", effect=f"{influence.effect:.2f}", statistic=statistic)
        label = (
            column.label
            if influence.decides
            else say("aside", main=column.label, aside=say("only_describes"))
        )
        points.append(say(f"influence_{strength}", label=label, figures=figures))
    return [*points, say("influence_note")] if points else []


def change_points(project: Project) -> list[Text]:
    """Says what the last update changed, and who moved."""
    changes = project.result.changes
    points = [say(f"refit_{changes.refit}" if changes.refit else "updated_in_place")]
    if changes.counts:
        points.append(say("change_counts", **changes.counts))
    if changes.regrouped:
        points.append(say("classes_regrouped"))

    def told(kind: str, move: Move) -> Text:
        key = "move_edited" if kind == "moved" and move.edited else f"move_{kind}"
        return say(key, name=member_label(move.id, move.name), before=move.before, after=move.after)

    for kind in ("moved", "added", "removed"):
        if moves := getattr(changes, kind)[:_MOVES_NAMED]:
            shown = some_of((told(kind, move) for move in moves), changes.counts[kind], en="; ", zh="；")
            points.append(say(f"who_{kind}", moves=shown))
    return points


def setting_points(project: Project) -> list[Text]:
    return [say("labelled", label=say(f"setting_{key}"), value=value) for key, value in _settings(project)]


def _settings(project: Project) -> Iterator[tuple[str, object]]:
    settings, result, weights = project.settings, project.result, project.result.scaling.weights
    logged = [result.columns[axis.id].label for axis in result.scaling.axes if axis.knee]
    yield "table", settings.table
    if settings.filter:
        yield "filter", settings.filter
    shown = {id_: amount(weights[id_]) if id_ in weights else say("constant") for id_ in result.indicators}
    yield "indicators", listed(say("aside", main=result.columns[i].label, aside=shown[i]) for i in shown)
    yield "scaling", say(f"scaling_{settings.scaling}")
    if logged:
        yield "logged", listed(logged)
    yield "distance", say(f"distance_{settings.distance}")
    yield "method", say(f"method_{settings.method}")
    for key, value in settings.tuning.model_dump(exclude_none=True).items():
        yield key, say(f"{key}_{value}") if isinstance(value, str) else value
    tried = listed(f"{k}: {score:.2f}" for k, score in result.scores.items())
    yield (
        "k",
        settings.k or say("k_chosen" if result.scores else "k_found", count=len(result.tiers), scores=tried),
    )
    yield "outliers", say(f"outliers_{settings.outliers}")
    for key, groups in (("together", settings.together), ("apart", settings.apart)):
        if groups:
            yield key, listed(map(listed, groups), en="; ", zh="；")
    if settings.least_size > 1:
        yield "least_size", settings.least_size
    yield "seed", settings.seed
