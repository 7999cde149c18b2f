"""Draws a frame with NumPy alone, at one pixel for each field unit."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

_FIELD, _METAL, _BULLET, _ENERGY = (22, 26, 33), (225, 230, 238), (255, 214, 102), (110, 214, 130)
_SIDES = [(77, 163, 255), (255, 112, 92), (186, 134, 255), (64, 208, 196), (255, 168, 62), (236, 120, 190)]


def draw(frame: dict[str, Any], settings: dict[str, Any]) -> NDArray[np.uint8]:
    image = np.empty((settings["height"], settings["width"], 3), np.uint8)
    image[0] = _FIELD
    image[1:] = image[0]
    field = image[::-1]  # Its rows count upwards, as y does.
    side, last_team = -1, 0
    for tank, seat in zip(frame["tanks"], settings["seats"], strict=True):
        side, last_team = side + (seat["team"] == 0 or seat["team"] != last_team), seat["team"]
        if tank["state"] != "dead":
            _draw_tank(field, tank, _SIDES[side % len(_SIDES)])
    for bullet in frame["bullets"]:
        size = 1.5 + bullet["power"]
        _bar(field, bullet["x"], bullet["y"], bullet["heading"], (-size, size), size, _BULLET)
    return image


def _draw_tank(field: NDArray[np.uint8], tank: dict[str, Any], color: tuple[int, ...]) -> None:
    x, y, dim = tank["x"], tank["y"], tuple(part // 2 for part in color)
    _bar(field, x, y, tank["radarHeading"], (0, 90), 0.7, dim)
    _bar(field, x, y, tank["heading"], (-18, 18), 17, dim)
    _bar(field, x, y, tank["heading"], (-16, 19), 11, color)
    _bar(field, x, y, tank["gunHeading"], (-7, 7), 7, _METAL)
    _bar(field, x, y, tank["gunHeading"], (0, 28), 2, _METAL)
    _bar(field, x - 18, y + 30, 90, (0, 0.36 * tank["energy"]), 1.5, _ENERGY)


def _bar(
    field: NDArray[np.uint8],
    x: float,
    y: float,
    heading: float,
    span: tuple[float, float],
    half_width: float,
    color: tuple[int, ...],
) -> None:
    """Fills a rectangle that lies along a heading through (x, y)."""
    reach = math.hypot(max(map(abs, span)), half_width) + 1
    left, bottom = max(int(x - reach), 0), max(int(y - reach), 0)
    patch = field[bottom : max(int(y + reach), 0), left : max(int(x + reach), 0)]
    dy = np.arange(patch.shape[0])[:, None] + (bottom + 0.5 - y)
    dx = np.arange(patch.shape[1])[None, :] + (left + 0.5 - x)
    sin, cos = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    along, across = dx * sin + dy * cos, dx * cos - dy * sin
    patch[(along >= span[0]) & (along <= span[1]) & (np.abs(across) <= half_width)] = color
