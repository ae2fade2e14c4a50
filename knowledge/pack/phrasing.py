"""Rules and expressions as sentences, in the pack's own labels."""

from ..errors import Mistake
from ..language.expressions import Expression
from ..language.sentences import Sentence
from ..language.types import TEXT, Type, read, show, show_with_units, spell
from ..wording import Text, listed, paragraph, say, verbatim
from .loading.declarations import targets
from .model import Pack
from .schema import VERBS, RuleSpec

COMPARISONS = {"<": "below", "<=": "at_most", ">": "above", ">=": "at_least", "==": "equal", "!=": "unequal"}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
#: A part that binds no tighter than its whole goes in brackets.
_BINDING = {"if": 0, "or": 1, "and": 2, "+": 4, "-": 4, "*": 5, "/": 5} | dict.fromkeys(
    [*COMPARISONS, "in", "not"], 3
)
_TIGHTEST = 6


def comparison_words(symbol: str, type_: Type) -> str:
    """The wording key of a comparison: dates are earlier and later, not less and more."""
    return f"phrase_{'date_' if type_.kind == 'date' and symbol[0] in '<>' else ''}{COMPARISONS[symbol]}"


def stored_unit(type_: Type) -> Text | None:
    """The unit that tables and rules give this number in."""
    return next((measure.name for measure in type_.measures if measure.factor == 1), None)


def phrase(pack: Pack, expression: Expression) -> Text:
    expression = expression.as_written
    operation, parts = expression.operation, expression.parts

    def part(index: int, binding: int = _BINDING.get(operation, 0) + 1) -> Text:
        words = phrase(pack, parts[index])
        loose = _BINDING.get(parts[index].operation, _TIGHTEST) < binding
        return say("phrase_brackets", inner=words) if loose else words

    def each(start: int = 0) -> list[Text]:
        return list(map(part, range(start, len(parts))))

    match operation:
        case "constant":
            return _constant(expression, expression.type)
        case "name":
            label = _label(pack, expression.value)
            return say("phrase_yes", a=label) if expression.type.kind == "yes_no" else label
        case "and" | "or":
            between = say(f"phrase_{operation}")
            return listed((part(index, 3) for index in range(len(parts))), en=between.en, zh=between.zh)
        case "not":
            return _negated(pack, parts[0])
        case "in":
            return _membership(pack, expression, "")
        case "-" if parts[0].operation == "constant" and parts[0].value == 0:
            return listed([verbatim("−"), part(1)], en="", zh="")
        case _ if operation in _SIGNS:
            return listed([part(0, _BINDING[operation]), _SIGNS[operation], part(1)], en=" ", zh=" ")
        case _ if operation in COMPARISONS:
            left, right = [p.parts[1] for p in parts] if all(_is_rank(pack, p) for p in parts) else parts
            if left.operation == "constant":
                left, operation, right = right, MIRRORED[operation], left
            return say(
                comparison_words(operation, left.type),
                a=_beside(pack, left, right),
                b=_beside(pack, right, left),
            )
        case "known":
            return say("phrase_known", a=_subject(pack, parts[0]))
        case "lookup":
            return say("phrase_lookup", table=_table_name(pack, expression), key=part(1))
        case "which":
            tests = (
                say("labelled", label=show(Type("choice", expression.type.scale), name), value=test)
                for name, test in zip(parts[0].value, each(1), strict=True)
            )
            return say(
                "phrase_which", items=listed(tests if expression.type.scale else each(1), en="; ", zh="；")
            )
        case "first" if len(parts) == 2 and parts[1].operation == "constant":
            return say("phrase_or_else", a=_subject(pack, parts[0]), b=_constant(parts[1], parts[0].type))
        case "first" | "min" | "max":
            return say(f"phrase_{operation}", items=listed(each()))
    return say(f"phrase_{operation}", **dict(zip("abc", each(), strict=False)))


def _label(pack: Pack, name: str) -> Text:
    """Words a name. A column is told apart from a question or fact of the same name."""
    owner, _, bare = name.rpartition(".")
    shared = owner == "variety" and bare in pack.field_names
    return say("phrase_of_variety" if shared else "phrase_name", label=pack.label(name))


def _constant(constant: Expression, like: Type) -> Text:
    if constant.type.kind == "number":
        number, unit = verbatim(spell(constant.value)), stored_unit(like)
        return say("quantity", number=number, unit=unit) if unit else number
    words = show_with_units(constant.type, constant.value)
    return words if constant.type.kind in ("yes_no", "date") else say("phrase_quoted", inner=words)


def _subject(pack: Pack, expression: Expression) -> Text:
    if expression.operation == "name":
        return _label(pack, expression.value)
    words = phrase(pack, expression)
    return (
        say("phrase_brackets", inner=words) if _BINDING.get(expression.operation, _TIGHTEST) <= 3 else words
    )


def _beside(pack: Pack, side: Expression, other: Expression) -> Text:
    """One side of a comparison; a number takes the other's unit."""
    return _constant(side, other.type) if side.operation == "constant" else _subject(pack, side)


def _table_name(pack: Pack, lookup: Expression) -> Text:
    table = lookup.parts[0].value
    return next(
        (pack.label(name) for name, it in pack.scope.lookups.items() if it.values is table),
        say("phrase_rank"),
    )


def _is_rank(pack: Pack, expression: Expression) -> bool:
    return expression.operation == "lookup" and _table_name(pack, expression) == say("phrase_rank")


def _membership(pack: Pack, test: Expression, negation: str) -> Text:
    item, items = test.parts
    key = "among" if items.operation == "constant" and items.type != TEXT else "holds"
    return say(f"phrase_{negation}{key}", item=_subject(pack, item), items=_subject(pack, items))


def _negated(pack: Pack, test: Expression) -> Text:
    if test.operation == "in":
        return _membership(pack, test, "not_")
    if test.operation == "known":
        return say("phrase_unknown", a=_subject(pack, test.parts[0]))
    return say("phrase_no" if test.operation == "name" else "phrase_not", a=_subject(pack, test))


def phrase_source(pack: Pack, source: str, expected: Type | None = None) -> Text:
    """Words an expression from its text. An expression that this pack cannot read stays as it is written."""
    try:
        return phrase(pack, pack.scope.parse(source, expected))
    except Mistake:
        return verbatim(" ".join(source.split()))


def verb_of(spec: RuleSpec) -> str | None:
    return next((verb for verb in VERBS if getattr(spec, verb) is not None), None)


def phrase_rule(pack: Pack, spec: RuleSpec) -> Text:
    """Words a rule as a sentence.

    It works from what is written, so that a draft with faults can still be read.
    """
    verb = verb_of(spec)
    if verb in ("conclude", "compute", "derive"):
        settings = (
            say("phrase_sets", a=_label(pack, name), b=_set_to(pack, name, verb, source))
            for name, _, source in targets(spec)
        )
        effect = say(f"phrase_{verb}", what=listed(settings, en="; ", zh="；"))
    elif spec.advise:
        effect = say("phrase_advise", what=phrase_text(pack, spec.advise))
    else:
        test = phrase_source(pack, getattr(spec, verb)) if verb else "…"
        graded = verb == "prefer" and _is_number(pack, spec.prefer or "")
        effect = say(
            f"phrase_{'share' if graded else verb or 'exclude'}", what=test, weight=spell(spec.weight)
        )
    if spec.only_for:
        effect = say("phrase_for", test=phrase_source(pack, spec.only_for), effect=effect)
    start = say("phrase_when", test=phrase_source(pack, spec.when)) if spec.when else say("phrase_always")
    return paragraph([start, effect])


def phrase_purpose(pack: Pack, spec: RuleSpec) -> Text:
    """What stands for a rule's name: the farmer's reason, or the whole rule if that is shorter."""
    told = [phrase_text(pack, text) for text in (spec.because, spec.advise) if text]
    return min([*told, phrase_rule(pack, spec)], key=lambda text: len(text.en))


def _is_number(pack: Pack, source: str) -> bool:
    try:
        return pack.scope.parse(source).type.kind == "number"
    except Mistake:
        return False


def _set_to(pack: Pack, name: str, verb: str, source: str) -> Text:
    type_ = pack.scope.types.get(name)
    if verb != "conclude":
        return phrase_source(pack, source, type_)
    try:
        return _constant(
            Expression("constant", type_ or TEXT, value=read(type_ or TEXT, source)), type_ or TEXT
        )
    except Mistake:
        return verbatim(source)


def phrase_text(pack: Pack, text: Text) -> Text:
    """A pack's sentence, with each blank named in brackets."""
    try:
        sentence = Sentence.parse(text, pack.scope)
    except Mistake:
        return text

    def named(blank: Expression) -> Text:
        inner = pack.label(blank.value) if blank.operation == "name" else _subject(pack, blank.as_written)
        return say("phrase_blank", inner=inner)

    return sentence.worded(named)
