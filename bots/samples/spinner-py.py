# The twin of spinner, in Python.
import math

from gunheat import AdvancedRobot, HitRobotEvent, ScannedRobotEvent


class Bot(AdvancedRobot):
    def run(self) -> None:
        self.set_colors(0x8E5BD9, 0xE3D4FF, 0x5EE6C7)
        self.set_max_velocity(5)
        while True:
            self.set_turn_right(math.inf)
            self.ahead(math.inf)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        self.fire(3)

    def on_hit_robot(self, e: HitRobotEvent) -> None:
        # A tank that keeps ramming cannot turn, so back off first.
        if e.my_fault:
            self.back(20)
