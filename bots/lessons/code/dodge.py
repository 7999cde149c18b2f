import math

from gunheat import (
    AdvancedRobot,
    HitWallEvent,
    ScannedRobotEvent,
    Utils,
)


class Bot(AdvancedRobot):
    enemy_energy = 100.0
    way = 1

    def run(self) -> None:
        self.set_adjust_radar_for_robot_turn(True)
        while True:
            self.turn_radar_right(math.inf)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        direction = self.heading + e.bearing
        sweep = direction - self.radar_heading
        sweep = Utils.normal_relative_angle_degrees(sweep)
        self.set_turn_radar_right(2 * sweep)
        # starter: # Turn side-on, and watch e.energy.
        # solution {
        side = Utils.normal_relative_angle_degrees(e.bearing + 90)
        self.set_turn_right(side)
        drop = self.enemy_energy - e.energy
        self.enemy_energy = e.energy
        if 0 < drop <= 3:
            self.set_ahead(self.way * 40)
        # solution }

    def on_hit_wall(self, e: HitWallEvent) -> None:
        self.way = -self.way
        self.set_ahead(self.way * 60)
