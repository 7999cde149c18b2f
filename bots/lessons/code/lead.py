import math

from gunheat import AdvancedRobot, Rules, ScannedRobotEvent, Utils

POWER = 2


class Bot(AdvancedRobot):
    def run(self) -> None:
        self.set_adjust_gun_for_robot_turn(True)
        self.set_adjust_radar_for_gun_turn(True)
        while True:
            self.turn_radar_right(math.inf)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        direction = self.heading_radians + e.bearing_radians
        sweep = direction - self.radar_heading_radians
        sweep = Utils.normal_relative_angle(sweep)
        self.set_turn_radar_right_radians(2 * sweep)
        if self.gun_heat < 0.5:
            self.shoot(e, direction)

    def shoot(self, e: ScannedRobotEvent, direction: float) -> None:
        x = self.x + e.distance * math.sin(direction)
        y = self.y + e.distance * math.cos(direction)
        # starter: # Move x and y to where the enemy will be.
        # solution {
        flown = speed = Rules.get_bullet_speed(POWER)
        heading = e.heading_radians
        while flown < math.hypot(x - self.x, y - self.y):
            flown += speed
            x += e.velocity * math.sin(heading)
            y += e.velocity * math.cos(heading)
            x = max(18, min(self.battle_field_width - 18, x))
            y = max(18, min(self.battle_field_height - 18, y))
        # solution }
        self.graphics.draw_circle(x, y, 18)
        aim = math.atan2(x - self.x, y - self.y)
        swing = aim - self.gun_heading_radians
        swing = Utils.normal_relative_angle(swing)
        self.set_turn_gun_right_radians(swing)
        if abs(self.gun_turn_remaining) < 3:
            self.set_fire(POWER)
