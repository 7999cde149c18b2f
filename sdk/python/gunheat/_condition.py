from collections.abc import Callable


class Condition:
    """Something for add_custom_event or wait_for to test. Pass a function, or extend this and define test."""

    name: str = ""
    priority: int = 80
    """From 0 to 99."""
    _holds: Callable[[], bool] | None = None

    def __init__(self, name: str | None = None, test: Callable[[], bool] | None = None, priority: int | None = None):
        self._holds = test
        if name is not None:
            self.name = name
        if priority is not None:
            self.priority = priority

    def test(self) -> bool:
        """Says whether the condition holds. It may not make a blocking call."""
        if self._holds is None:
            raise TypeError(f"the condition {self.name!r} has no test")
        return self._holds()


_conditions: list[Condition] = []
_ids: dict[object, int] = {}


def id_of_condition(condition: Condition | Callable[[], bool]) -> int:
    """Returns the number by which the host knows a condition, for the rest of the round."""
    # A dataclass that extends Condition cannot be hashed.
    key = id(condition) if isinstance(condition, Condition) else condition
    if key not in _ids:
        if not isinstance(condition, Condition):
            if not callable(condition):
                raise TypeError(f"expected a Condition or a function, not {type(condition).__name__}")
            condition = Condition(test=condition)
        _ids[key] = len(_conditions)
        _conditions.append(condition)
    return _ids[key]


def condition_with_id(number: float) -> Condition:
    return _conditions[int(number)]


def forget_conditions() -> None:
    _conditions.clear()
    _ids.clear()
