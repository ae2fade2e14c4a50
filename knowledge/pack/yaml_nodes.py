"""The nodes of a YAML text, from libyaml, which scans twenty times faster than ruamel.yaml.

Scalars are taken as they were typed, so YAML 1.1's reading of `no` and `010` plays no part.
"""

import yaml


def compose(text: str) -> list[yaml.Node]:
    """The root of each document. Ask `is_within` first."""
    return list(yaml.compose_all(text, yaml.CSafeLoader))


def has_anchors(text: str) -> bool:
    return any(getattr(event, "anchor", None) for event in yaml.parse(text, yaml.CSafeLoader))


def is_within(text: str, values: int, depth: int) -> bool:
    """Whether a YAML text keeps to these limits of size and depth.

    Counted with nothing built: the composer recurses in C, where deep nesting would end the process.

    Keys are not values, and aliases are not followed. A fault in the text ends the count.
    """
    #: For each open collection, whether a key comes next; None in a list.
    keys_next = list[bool | None]()
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            if isinstance(event, yaml.CollectionEndEvent):
                keys_next.pop()
            elif isinstance(event, yaml.NodeEvent):
                is_key = keys_next[-1] if keys_next else None
                if is_key is not None:
                    keys_next[-1] = not is_key
                if isinstance(event, yaml.CollectionStartEvent):
                    keys_next.append(isinstance(event, yaml.MappingStartEvent) or None)
                if (values := values - (not is_key)) < 0 or len(keys_next) > depth:
                    return False
    except (yaml.YAMLError, UnicodeError) as error:
        # The scanner runs ahead of the events, and may meet libyaml's own limit first.
        return "nesting depth" not in str(error)
    return True
