import math

from gunheat import (
    AdvancedRobot,
    HitWallEvent,
    Rules,
    ScannedRobotEvent,
    Utils,
)

POWER = 2


class Bot(AdvancedRobot):
    last_heading = 0.0
    enemy_energy = 100.0
    way = 1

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
        self.last_heading = e.heading_radians
        # starter: # It will not miss a tank that stands still.
        # solution {
        side = Utils.normal_relative_angle_degrees(e.bearing + 90)
        self.set_turn_right(side)
        drop = self.enemy_energy - e.energy
        self.enemy_energy = e.energy
        if 0 < drop <= 3:
            self.set_ahead(self.way * 40)
        # solution }

    def shoot(self, e: ScannedRobotEvent, direction: float) -> None:
        x = self.x + e.distance * math.sin(direction)
        y = self.y + e.distance * math.cos(direction)
        # starter: # And it will not stay here.
        # solution {
        flown = speed = Rules.get_bullet_speed(POWER)
        heading = e.heading_radians
        while flown < math.hypot(x - self.x, y - self.y):
            flown += speed
            heading += e.heading_radians - self.last_heading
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

    def on_hit_wall(self, e: HitWallEvent) -> None:
        self.way = -self.way
        self.set_ahead(self.way * 60)
