"""The shape of each entry that a rule file may hold. docs/reference/rules.md describes them for engineers."""

from .mining import DecisionSpec, LikenessSpec, MinedSpec, MiningSpec, ProposalKind, VerdictSpec
from .names import AbsentSpec, ColumnSpec, FactSpec, LookupSpec, QuestionSpec, ScaleSpec, TableSpec, UnitSpec
from .rules import KEYS_OF_VERBS, VERBS, CaseSpec, RuleSpec
from .scalars import SCALAR, Spec
from .settings import DepotWeightSpec, GazetteerSpec, MapSpec, PackSpec, SectionSpec, ShadeSpec
from .words import CellSpec, HeaderSpec, WordsSpec

__all__ = [
    "KEYS_OF_VERBS",
    "SCALAR",
    "SECTIONS",
    "VERBS",
    "AbsentSpec",
    "CaseSpec",
    "CellSpec",
    "ColumnSpec",
    "DecisionSpec",
    "DepotWeightSpec",
    "FactSpec",
    "GazetteerSpec",
    "HeaderSpec",
    "LikenessSpec",
    "LookupSpec",
    "MapSpec",
    "MinedSpec",
    "MiningSpec",
    "PackSpec",
    "ProposalKind",
    "QuestionSpec",
    "RuleSpec",
    "ScaleSpec",
    "SectionSpec",
    "ShadeSpec",
    "Spec",
    "TableSpec",
    "UnitSpec",
    "VerdictSpec",
    "WordsSpec",
]

SECTIONS: dict[str, type[Spec]] = {
    "pack": PackSpec,
    "tables": TableSpec,
    "scales": ScaleSpec,
    "units": UnitSpec,
    "lookups": LookupSpec,
    "columns": ColumnSpec,
    "facts": FactSpec,
    "questions": QuestionSpec,
    "rules": RuleSpec,
    "cases": CaseSpec,
    "absent": AbsentSpec,
    "words": WordsSpec,
    "headers": HeaderSpec,
    "cells": CellSpec,
    "maps": MapSpec,
    "gazetteers": GazetteerSpec,
    "depot_weights": DepotWeightSpec,
    "profile": SectionSpec,
    "mining": MiningSpec,
    "likeness": LikenessSpec,
    "proposals": MinedSpec,
    "decisions": DecisionSpec,
}
