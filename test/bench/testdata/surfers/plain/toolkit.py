"""What the surfer uses of the toolkit, in plain Python, so that the interpreter does all the work."""

import heapq
import math
from collections import namedtuple

from gunheat import Rules, Utils

BUCKET = 24
FIELD_WIDTH = 800
FIELD_HEIGHT = 600

Tank = namedtuple("Tank", "x y heading_radians velocity time")
End = namedtuple("End", "x y heading_radians velocity time angle_radians")
Wave = namedtuple("Wave", "x y fired speed")
Orbit = namedtuple("Orbit", "x y direction retreat max_velocity stick", defaults=(0, 8, 160))
Steering = namedtuple("Steering", "course_radians turn_radians ahead")
Nearest = namedtuple("Nearest", "values distances")


class Node:
    """A part of a k-d tree: rows of a point and its value, or else two halves."""

    def __init__(self, rows):
        self.rows = rows
        self.halves = None

    def split(self):
        columns = list(zip(*(point for point, _ in self.rows), strict=True))
        widths = [max(column) - min(column) for column in columns]
        if max(widths) > 1e-9:
            self.axis = widths.index(max(widths))
            self.middle = min(columns[self.axis]) + max(widths) / 2
            low = [row for row in self.rows if row[0][self.axis] <= self.middle]
            high = [row for row in self.rows if row[0][self.axis] > self.middle]
            self.halves = (Node(low), Node(high))
            self.rows = []

    def search(self, point, k, heap):
        for other, value in self.rows:
            squared = 0
            for i in range(len(point)):
                difference = point[i] - other[i]
                squared += difference * difference
            if len(heap) < k:
                heapq.heappush(heap, (-squared, value))
            elif squared < -heap[0][0]:
                heapq.heapreplace(heap, (-squared, value))
        if self.halves:
            gap = point[self.axis] - self.middle
            self.halves[gap > 0].search(point, k, heap)
            if len(heap) < k or gap * gap < -heap[0][0]:
                self.halves[gap <= 0].search(point, k, heap)


class Neighbors:
    def __init__(self, weights):
        self.root = Node([])
        self.size = 0

    def add(self, point, value):
        node = self.root
        while node.halves:
            node = node.halves[point[node.axis] > node.middle]
        node.rows.append((point, value))
        self.size += 1
        if len(node.rows) > BUCKET:
            node.split()

    def nearest(self, point, k):
        heap = []
        self.root.search(point, k, heap)
        return Nearest([value for _, value in heap], [math.sqrt(-negated) for negated, _ in heap])


def density(places, values, bandwidth, weights, kernel="gaussian"):
    densities = []
    for place in places:
        total = 0
        for value, weight in zip(values, weights, strict=True):
            u = (place - value) / bandwidth
            total += weight * (math.exp(-u * u / 2) if kernel == "gaussian" else 1 / (1 + u * u))
        densities.append(total)
    return densities


def inside(x, y):
    return 18 <= x <= FIELD_WIDTH - 18 and 18 <= y <= FIELD_HEIGHT - 18


def steer(tank, orbit):
    outward = math.atan2(tank.x - orbit.x, tank.y - orbit.y)
    course = outward + orbit.direction * (math.pi / 2 - orbit.retreat)
    for _ in range(60 if orbit.stick else 0):
        if inside(tank.x + math.sin(course) * orbit.stick, tank.y + math.cos(course) * orbit.stick):
            break
        course += orbit.direction * 0.1
    turn = Utils.normal_relative_angle(course - tank.heading_radians)
    if abs(turn) > math.pi / 2:
        return Steering(course, Utils.normal_relative_angle(turn + math.pi), -100)
    return Steering(course, turn, 100)


def step(tank, orbit):
    steering = steer(tank, orbit)
    rate = Rules.get_turn_rate_radians(tank.velocity)
    heading = tank.heading_radians + max(-rate, min(steering.turn_radians, rate))
    direction = math.copysign(1, steering.ahead)
    along = tank.velocity * direction
    velocity = direction * max(along - 2, min(along + (2 if along < 0 else 1), orbit.max_velocity))
    x = tank.x + math.sin(heading) * velocity
    y = tank.y + math.cos(heading) * velocity
    if not inside(x, y):
        return Tank(tank.x, tank.y, heading, 0, tank.time + 1)
    return Tank(x, y, heading, velocity, tank.time + 1)


def predict(start, wave, orbits):
    ends = []
    for orbit in orbits:
        tank = Tank(start.x, start.y, start.heading_radians, start.velocity, start.time)
        while (tank.time + 1 - wave.fired) * wave.speed < math.hypot(tank.x - wave.x, tank.y - wave.y) - 18:
            tank = step(tank, orbit)
        ends.append(End(*tank, math.atan2(tank.x - wave.x, tank.y - wave.y)))
    return ends
