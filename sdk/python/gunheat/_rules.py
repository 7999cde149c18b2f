import math

from ._abi_gen import RuleConstants


class Rules(RuleConstants):
    """The numbers and formulas of the game."""

    @staticmethod
    def get_turn_rate(velocity: float) -> float:
        """The body's turn in a tick at that velocity, in degrees."""
        return 10 - 0.75 * abs(velocity)

    @staticmethod
    def get_turn_rate_radians(velocity: float) -> float:
        """The body's turn in a tick at that velocity, in radians."""
        return (10 - 0.75 * abs(velocity)) * 0.017453292519943295

    @staticmethod
    def get_wall_hit_damage(velocity: float) -> float:
        """What hitting a wall at that velocity costs an AdvancedRobot."""
        return max(abs(velocity) / 2 - 1, 0)

    @staticmethod
    def get_bullet_damage(power: float) -> float:
        """The energy that a bullet of that power takes from its victim."""
        return 4 * power + 2 * (power - 1) if power > 1 else 4 * power

    @staticmethod
    def get_bullet_hit_bonus(power: float) -> float:
        """The energy that a hit returns."""
        return 3 * power

    @staticmethod
    def get_bullet_speed(power: float) -> float:
        """The units that a bullet of that power flies in a tick."""
        return 20 - 3 * min(max(power, 0.1), 3)

    @staticmethod
    def get_gun_heat(power: float) -> float:
        """The heat that a shot adds."""
        return 1 + power / 5


def _absolute(angle: float, full: float) -> float:
    rest = math.fmod(angle, full)
    return rest + full if rest < 0 else rest


def _relative(angle: float, full: float) -> float:
    rest = math.fmod(angle, full)
    if rest >= full / 2:
        return rest - full
    return rest + full if rest < -full / 2 else rest


def _near_absolute(angle: float, full: float) -> float:
    wrapped = _absolute(angle, full)
    for quarter in range(5):
        if Utils.is_near(wrapped, quarter * full / 4):
            return quarter % 4 * full / 4
    return wrapped


class Utils:
    """Helpers for angles. As in Robocode, the short names take radians."""

    @staticmethod
    def normal_absolute_angle(radians: float) -> float:
        """The same direction, from 0 to 2π."""
        return _absolute(radians, math.tau)

    @staticmethod
    def normal_absolute_angle_degrees(degrees: float) -> float:
        """The same direction, from 0° to 360°."""
        return _absolute(degrees, 360.0)

    @staticmethod
    def normal_relative_angle(radians: float) -> float:
        """The shortest turn to the same direction, from -π to below π."""
        return _relative(radians, math.tau)

    @staticmethod
    def normal_relative_angle_degrees(degrees: float) -> float:
        """The shortest turn to the same direction, from -180° to below 180°."""
        return _relative(degrees, 360.0)

    @staticmethod
    def normal_near_absolute_angle(radians: float) -> float:
        """Like normal_absolute_angle, and exactly up, right, down or left if it is near one of them."""
        return _near_absolute(radians, math.tau)

    @staticmethod
    def normal_near_absolute_angle_degrees(degrees: float) -> float:
        """Like normal_absolute_angle_degrees, and exactly 0, 90, 180 or 270 if it is near one of them."""
        return _near_absolute(degrees, 360.0)

    @staticmethod
    def is_near(a: float, b: float) -> bool:
        """Says whether two numbers differ by less than 0.00001."""
        return abs(a - b) < 0.00001
