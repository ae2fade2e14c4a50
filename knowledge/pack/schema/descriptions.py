"""A line of help for each section and key of a rule file (`data/wording/keys.toml`)."""

from pydantic.fields import FieldInfo

from ...wording import Text, say, verbatim
from . import Spec

#: Sections that declare a value, and so share keys such as `label` and `options`.
_DECLARING = ("questions", "facts", "columns")


def keys_of(shape: type[Spec]) -> dict[str, FieldInfo]:
    """The spec's fields, by the keys that a file uses for them."""
    return {field.alias or name: field for name, field in shape.model_fields.items()}


def describe(section: str, key: str = "") -> Text:
    """Help for a key as files spell it (`for`, `try`), or for the section itself; empty if there is none.

    A nested key goes by the key that holds it: `describe("gauge", "have")`.
    """
    for owner in (section, "declared") if section in _DECLARING else (section,):
        try:
            return say(f"key_{owner}_{key}" if key else f"key_{owner}")
        except KeyError:
            continue
    return verbatim("")
