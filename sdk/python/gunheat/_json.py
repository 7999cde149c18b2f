import json
from typing import Any


def to_json(value: Any) -> bytes:
    """Takes NumPy's numbers and arrays too, which are common as settings."""
    return json.dumps(value, default=_plain, allow_nan=False).encode()


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")
    return value.tolist()
