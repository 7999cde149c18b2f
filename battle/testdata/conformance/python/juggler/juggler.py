# Set-calls, interrupts, priorities, conditions, the event queue, helpers, painting and a data file.
import math

from gunheat import AdvancedRobot, Condition, HitWallEvent, Rules, Utils, read_text

STRIDE = float(read_text("stride.txt"))


class Bot(AdvancedRobot):
    def __init__(self):
        self.way = 1
        self.last_shot = 0
        self.timer = Condition("timer", lambda: self.time % 37 == 0, 60)

    def run(self):
        self.set_colors(0x102030, 0x405060, 0x708090)
        self.set_bullet_color(0xFFEE00)
        self.set_event_priority(HitWallEvent, self.get_event_priority("HitWallEvent") + 40)
        self.set_adjust_radar_for_gun_turn(True)
        self.add_custom_event(self.timer)
        self.send_to_owner("ready")
        while True:
            self.set_max_velocity(Rules.MAX_VELOCITY - 1 if self.adjust_radar_for_robot_turn else 1)
            self.set_max_turn_rate(Rules.get_turn_rate(self.velocity) - 1)
            self.set_turn_radar_left(math.inf)
            self.set_back(self.way * 40 * STRIDE)
            self.set_turn_left_radians(0.8)
            self.wait_for(lambda: self.turn_remaining == 0)
            self.set_stop()
            self.execute()
            self.set_resume()
            self.wait_for(lambda: abs(self.distance_remaining) < 20)

    def on_status(self, e):
        if e.time % 100 == 0:
            self.set_debug_property("energy", f"{int(e.status.energy)}")

    def on_custom_event(self, e):
        print(f"{e.condition.name} at {e.time}: {len(self.all_events)} queued, {len(self.scanned_robot_events)} scans")
        if e.time > 300:
            self.remove_custom_event(e.condition)
        if e.time % 2 == 0:
            self.clear_all_events()
        if flying := self.find_bullet(self.last_shot):
            self.set_turn_right(flying.x / 100 + flying.velocity)

    def on_scanned_robot(self, e):
        self.set_interruptible(True)
        direction = Utils.normal_absolute_angle(self.heading_radians + e.bearing_radians)
        self.set_turn_radar_right_radians(2 * Utils.normal_relative_angle(direction - self.radar_heading_radians))
        aim = Utils.normal_relative_angle_degrees(self.heading + e.bearing - self.gun_heading)
        self.set_turn_gun_right(aim + e.velocity / 4)
        shot = self.set_fire_bullet(Rules.get_bullet_speed(e.distance / 200) / 8)
        if shot:
            self.last_shot = shot.id
        if Utils.is_near(self.gun_heat, Rules.get_gun_heat(shot.power if shot else 0)):
            self.set_turn_left(3)
        self.execute()
        self.execute()
        self.set_turn_radar_right(Utils.normal_near_absolute_angle_degrees(-89.999999))

    def on_hit_wall(self, e):
        self.way = -self.way
        self.ahead(self.way * (10 + Rules.get_wall_hit_damage(-8)))

    def on_bullet_hit(self, e):
        gain = Rules.get_bullet_damage(e.bullet.power) + Rules.get_bullet_hit_bonus(e.bullet.power)
        print(f"hit {e.name} ({e.bullet.victim}) for {int(gain)}")

    def on_bullet_missed(self, e):
        angles = Utils.normal_near_absolute_angle(-e.bullet.heading_radians) + Rules.get_turn_rate_radians(2)
        self.set_turn_gun_left(angles + Utils.normal_absolute_angle_degrees(-e.bullet.heading) / 100)

    def on_bullet_hit_bullet(self, e):
        print(f"bullet {e.bullet.id} met one of {e.hit_bullet.name}")

    def on_paint(self, g):
        if self.time % 50 != 0:
            return
        g.set_color(0x00FF00)
        g.draw_line(0, 0, self.x, self.y)
        g.fill_circle(self.x, self.y, 5)
        g.draw_rect(1, 2, 3, 4)
        g.draw_arc(self.x, self.y, 50, self.heading, 30)
        g.draw_string("Zoë 戦車", 10, 20)
