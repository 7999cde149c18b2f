# Blocking calls inside handlers, a scan that restarts its own handler, and state that outlives a round.
from gunheat import Robot

wounds = 0


class Bot(Robot):
    sightings = 0

    def run(self):
        print(f"round {self.round_num} of {self.num_rounds} as {self.name}, wounds {wounds}")
        self.set_adjust_gun_for_robot_turn(self.round_num == 1)
        self.turn_left(wounds % 50)
        while True:
            self.ahead(90 + self.others)
            self.turn_gun_left_radians(2)
            self.back(self.width)
            self.turn_radar_right(10)
            self.turn_radar_left(10)
            self.turn_right(self.x / 20 + self.y / self.battle_field_height)

    def on_scanned_robot(self, e):
        self.sightings += 1
        self.stop()
        self.fire(2.5 if e.energy > 50 else 1)
        if self.sightings % 4 != 0:
            self.scan()
        self.resume()

    def on_hit_by_bullet(self, e):
        global wounds
        wounds += 1 + e.bullet.id
        self.stop(overwrite=True)
        self.turn_right(e.bearing / 4 + e.power)
        self.resume()

    def on_hit_wall(self, e):
        self.turn_right_radians(e.bearing_radians + 2.5)

    def on_hit_robot(self, e):
        if e.my_fault:
            self.back(30)
        else:
            self.do_nothing()

    def on_win(self, e):
        while True:
            self.turn_gun_right(30)

    def on_death(self, e):
        global wounds
        wounds += 7
        self.ahead(1)
        wounds += 1000

    def on_round_ended(self, e):
        print(f"round {e.round} took {e.turns} of {e.total_turns}, sightings {self.sightings}")

    def on_battle_ended(self, e):
        print(f"rank {e.rank}, score {e.score}")
