"""The part of JSON Patch (RFC 6902) that the server sends: add, remove and replace."""

from typing import Any


def apply_patch(document: dict[str, Any], patch: list[dict[str, Any]]) -> None:
    for operation in patch:
        *way, last = (step.replace("~1", "/").replace("~0", "~") for step in operation["path"].split("/")[1:])
        parent: Any = document
        for step in way:
            parent = parent[int(step) if isinstance(parent, list) else step]
        in_list = isinstance(parent, list)
        key = last if not in_list else len(parent) if last == "-" else int(last)
        match operation["op"]:
            case "add" if in_list:
                parent.insert(key, operation["value"])
            case "add" | "replace":
                parent[key] = operation["value"]
            case "remove":
                del parent[key]
            case other:
                raise ValueError(f"the server sent the patch operation {other!r}, which this client does not know")
