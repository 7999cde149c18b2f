# The twin of walls, in Python.
import math

from gunheat import HitRobotEvent, Robot, ScannedRobotEvent, Utils


class Bot(Robot):
    def run(self) -> None:
        self.set_colors(0x4F6D8F, 0xC8D6E5, 0xFF9F43)
        # Further than any wall, so that each leg ends at a corner.
        far = self.battle_field_width + self.battle_field_height
        self.turn_right(Utils.normal_relative_angle_degrees(90 * math.floor(self.heading / 90 + 0.5) - self.heading))
        self.ahead(far)
        self.turn_gun_right(90)
        while True:
            self.turn_right(90)
            self.ahead(far)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        self.fire(2)

    def on_hit_robot(self, e: HitRobotEvent) -> None:
        self.ahead(-120 if abs(e.bearing) < 90 else 120)
