# Strafes from side to side, and fires at where its target will be if it keeps straight on.
import math

from gunheat import AdvancedRobot, HitWallEvent, Rules, ScannedRobotEvent, Utils

POWER = 2


class Bot(AdvancedRobot):
    way = 1

    def run(self) -> None:
        self.set_colors("#3572a5", "#ffd43b", "#ffffff")
        self.set_adjust_gun_for_robot_turn(True)
        self.set_adjust_radar_for_gun_turn(True)
        while True:
            self.turn_radar_right(math.inf)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        direction = self.heading_radians + e.bearing_radians
        self.set_turn_radar_right_radians(2 * Utils.normal_relative_angle(direction - self.radar_heading_radians))

        # The bullet must match the part of the target's speed that is across the line of sight.
        sideways = e.velocity * math.sin(e.heading_radians - direction)
        lead = math.asin(sideways / Rules.get_bullet_speed(POWER))
        self.set_turn_gun_right_radians(Utils.normal_relative_angle(direction + lead - self.gun_heading_radians))
        self.set_fire(POWER)

        if self.distance_remaining == 0:
            self.way = -self.way
            self.set_ahead(self.way * 180)
        self.set_turn_right(Utils.normal_relative_angle_degrees(e.bearing + 90))

    def on_hit_wall(self, e: HitWallEvent) -> None:
        self.set_ahead(0)
