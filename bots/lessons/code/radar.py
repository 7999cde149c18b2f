import math

from gunheat import AdvancedRobot, ScannedRobotEvent, Utils


class Bot(AdvancedRobot):
    def run(self) -> None:
        # This starts over whenever the lock is lost.
        while True:
            self.turn_radar_right(math.inf)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        direction = self.heading + e.bearing
        self.set_debug_property("direction", f"{direction:.0f}")
        # solution {
        sweep = direction - self.radar_heading
        sweep = Utils.normal_relative_angle_degrees(sweep)
        self.set_turn_radar_right(2 * sweep)
        # solution }
