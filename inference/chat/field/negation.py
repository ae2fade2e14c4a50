"""Whether a clause states, denies or only plays down each thing that it mentions."""

from collections.abc import Iterator
from typing import Literal

from .clauses import Clause
from .context import Context
from .mentions import Mention

Polarity = Literal["stated", "stressed", "denied", "slight", "unknown", "unclear"]

_MODIFIERS = ("dont_know", "slight", "not", "much", "have", "no")
_TURNS = ("and", "past", "plan", "now", "mine", "also")


def polarities_in(clause: Clause, mentions: list[Mention], context: Context) -> list[Polarity]:
    """Each modifier goes to the mention before or after it; one with none shares its list's."""
    scope = _NegationScope(clause, mentions, context)
    # From the right, since what follows a mention decides whether the denial before it is its own.
    for gap in reversed(range(len(mentions) + 1)):
        for at, kind in reversed(list(scope.modifiers(gap))):
            scope.attach(gap, at, kind)
    scope.share()
    return [_polarity(before, after) for before, after in zip(scope.before, scope.after, strict=True)]


def _polarity(before: list[str], after: list[str]) -> Polarity:
    kinds = [*before, *after]
    if "dont_know" in kinds:
        return "unknown"
    denials = kinds.count("not") + kinds.count("slight")
    if "unclear" in kinds or denials > 1 or ("not" in before and {"much", "have"} & {*after}):
        return "unclear"
    if denials:
        return "denied" if "not" in kinds or "slight" in before else "slight"
    return "stressed" if kinds else "stated"


class _NegationScope:
    def __init__(self, clause: Clause, mentions: list[Mention], context: Context) -> None:
        self.clause, self.mentions, self.context = clause, mentions, context
        self.before: list[list[str]] = [[] for _ in mentions]
        self.after: list[list[str]] = [[] for _ in mentions]

    def span(self, gap: int) -> range:
        """The tokens between the mention before this number and the one that has it."""
        edges = [-1, *(mention.at for mention in self.mentions), len(self.clause.tokens)]
        return range(edges[gap] + 1, edges[gap + 1])

    def modifiers(self, gap: int) -> Iterator[tuple[int, str]]:
        clause, span, skip = self.clause, self.span(gap), -1
        for at in span:
            sense = next(filter(None, map(clause.tokens[at].sense, _MODIFIERS)), None)
            if sense is None or at <= skip or clause.plays(at, "correct"):
                continue
            if clause.beside(at, -1, "else") and sense.role in ("not", "no"):  # 别的没有就大斑病
                continue
            if (
                clause.plays(at, "asking") and clause.has("can") and at == len(clause.tokens) - 1
            ):  # 适合岗地不
                continue
            if sense.role not in ("not", "no"):
                yield at, sense.role
            elif (much := clause.seek(at, 1, lambda token: token.plays("much"), "have")) in span:
                skip = much or 0
                yield skip, "slight"
            elif not (clause.plays(at, "no") and clause.plays(at + 1, "be") and gap == 0):  # 不是是德惠
                yield at, "not" if sense.role == "not" else "no"

    def is_history(self, index: int) -> bool:
        return index >= 0 and self.context.year(self.mentions[index].sense.question) == "history"

    def attach(self, gap: int, at: int, kind: str) -> None:
        clause, span = self.clause, self.span(gap)
        ahead, behind = range(at + 1, span.stop), range(span.start, at)
        has_next, has_last = gap < len(self.mentions), gap > 0
        turns_behind = any(clause.plays(i, "and") for i in behind)
        turns_ahead = any(clause.plays(i, *_TURNS) for i in ahead)
        last_is_bare = has_last and not any(
            clause.plays(i, *_MODIFIERS) for i in (*self.span(gap - 1), *behind)
        )
        own = has_next and bool(self.after[gap]) and "dont_know" not in self.after[gap]
        if kind == "dont_know":
            back = has_last and self.mentions[gap - 1].sense.role in ("topic", "answer") and not turns_behind
            back = back and not clause.has("recommend") and not clause.beside(at, 1, "can")
            back = back and (not has_next or self.mentions[gap - 1].sense.role == "topic")
            if not back and (not has_next or clause.beside(at, 1, "recommend")):
                return
        elif kind == "have":
            back = self.is_history(gap - 1) and last_is_bare and (not has_next or own or turns_ahead)
        elif kind in ("much", "slight"):
            claimed = has_next and not last_is_bare and kind == "slight" and not (own or turns_ahead)
            back = self.is_history(gap - 1) and not (has_next and turns_behind) and not claimed
            if not back and not (has_next and self.is_history(gap)):
                back = kind == "slight" and has_last and self.mentions[gap - 1].sense.role == "topic"
                kind = (
                    kind
                    if back or (kind == "slight" and has_next and self.mentions[gap].sense.role == "answer")
                    else ""
                )
        else:
            back, kind = self.place_denial(gap, at, kind, last_is_bare and not turns_behind, own, turns_ahead)
        if kind and back:
            self.after[gap - 1].append(kind)
        elif kind and has_next:
            self.before[gap].append(kind)

    def place_denial(
        self, gap: int, at: int, kind: str, last_is_bare: bool, own: bool, turns_ahead: bool
    ) -> tuple[bool, str]:
        """Whether it goes to the mention before it, and as what. An empty kind goes to none."""
        clause, span, has_next = self.clause, self.span(gap), gap < len(self.mentions)
        ahead = range(at + 1, span.stop)
        muddled = any(clause.unknown(i) for i in ahead)
        last = self.mentions[gap - 1].sense if gap else None
        deniable = last is not None and last.role in ("answer", "topic", "unrated")
        can_end = clause.plays(at, "no")
        if not has_next:
            ends = all(clause.plays(i, "have", "be", "closing", "past", "end") for i in ahead)
            if not last or last.role in ("place", "province", "variety") or clause.beside(at, -1, "other"):
                return True, ""
            if ends and deniable and last_is_bare:
                return True, "not"
            if any(clause.plays(i, "unit") for i in ahead):  # 30 mu not hectares
                return True, ""
            # 倒了没收上来 denies something else, and 五一种不完 more than the date.
            close = clause.seek(at, -1, lambda token: token is clause.tokens[span.start - 1], "grow", "have")
            return True, "unclear" if (close is not None or ends) and last.role != "topic" else ""
        spaced = clause.tokens[at + 1].after_space and not clause.tokens[at].text.isascii()
        if deniable and can_end and self.is_history(gap - 1) and {"much", "have"} & {*self.after[gap]}:
            return True, "not"
        if deniable and last_is_bare and can_end and (own or turns_ahead or spaced or kind == "no"):
            if self.is_history(gap - 1) or not own or self.context.kind(last and last.question) == "yes_no":
                return True, "not"
        elif (
            last
            and last_is_bare
            and can_end
            and isinstance(last.value, tuple)
            and len(clause.tokens[at].text) == 2
        ):
            self.after[gap - 1].append("unclear")  # 大斑病没有乌米
            return False, "unclear"
        if muddled:
            return False, "unclear" if self.mentions[gap].sense.role in ("answer", "topic", "place") else ""
        return False, "not" if kind == "not" else ""

    def share(self) -> None:
        """没有大斑病和乌米, 大斑病乌米都没有."""
        for index in range(1, len(self.mentions)):
            if (link := self.link(index)) and not (self.before[index] or self.after[index]):
                denied = {"not", "slight", "unclear"} & {*self.before[index - 1]}
                self.before[index] = ["unclear"] if denied and link == "loose" else self.before[index - 1]
        for index in reversed(range(1, len(self.mentions))):
            if (link := self.link(index)) and not (self.before[index - 1] or self.after[index - 1]):
                denied = {"not", "slight", "unclear"} & {*self.after[index]}
                all_of_them = self.clause.beside(self.mentions[index].at, 1, "both")
                sure = all_of_them or (link == "tight" and bool(self.span(index)))
                self.after[index - 1] = ["unclear"] if denied and not sure else self.after[index]

    def link(self, index: int) -> str | None:
        """How a mention is listed with the one before it: `tight`, `loose`, or not at all."""
        clause, span = self.clause, self.span(index)
        first, second = (mention.sense for mention in self.mentions[index - 1 : index + 1])
        if not all(clause.plays(at, "and") for at in span):
            return None
        if first.question == second.question:
            return "tight" if span or isinstance(first.value, tuple) else None
        if not (span and self.is_history(index - 1) and self.is_history(index)):
            return None
        return "loose" if any(clause.tokens[at].text == "and" for at in span) else "tight"
