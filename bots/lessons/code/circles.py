import math

from gunheat import AdvancedRobot, Rules, ScannedRobotEvent, Utils

POWER = 2


class Bot(AdvancedRobot):
    # solution {
    last_heading = 0.0

    # solution }
    def run(self) -> None:
        self.set_adjust_gun_for_robot_turn(True)
        self.set_adjust_radar_for_gun_turn(True)
        while True:
            self.turn_radar_right(math.inf)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        direction = self.heading_radians + e.bearing_radians
        self.set_turn_radar_right_radians(2 * Utils.normal_relative_angle(direction - self.radar_heading_radians))
        if self.gun_heat < 0.5:
            self.shoot(e, direction)
        # solution {
        self.last_heading = e.heading_radians
        # solution }

    def shoot(self, e: ScannedRobotEvent, direction: float) -> None:
        x = self.x + e.distance * math.sin(direction)
        y = self.y + e.distance * math.cos(direction)
        flown = speed = Rules.get_bullet_speed(POWER)
        heading = e.heading_radians
        while flown < math.hypot(x - self.x, y - self.y):
            flown += speed
            # solution {
            heading += Utils.normal_relative_angle(e.heading_radians - self.last_heading)
            # solution }
            x = max(18, min(self.battle_field_width - 18, x + e.velocity * math.sin(heading)))
            y = max(18, min(self.battle_field_height - 18, y + e.velocity * math.cos(heading)))
        self.graphics.draw_circle(x, y, 18)
        aim = math.atan2(x - self.x, y - self.y)
        self.set_turn_gun_right_radians(Utils.normal_relative_angle(aim - self.gun_heading_radians))
        if abs(self.gun_turn_remaining) < 3:
            self.set_fire(POWER)
