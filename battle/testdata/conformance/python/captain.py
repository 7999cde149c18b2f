# A team's leader, which tells its teammates where to turn.
import math

from gunheat import TeamRobot


class Bot(TeamRobot):
    def run(self):
        for name in self.teammates:
            print(f"with {name}")
        self.set_turn_radar_right(math.inf)
        while True:
            self.ahead(60)
            self.turn_right(50)

    def on_scanned_robot(self, e):
        if self.is_teammate(e.name):
            self.send_message(e.name, "fire ☄")
        else:
            self.broadcast_message(f"{int(e.bearing)}")

    def on_message_received(self, e):
        print(f"{e.sender} says {e.message}")
        self.set_fire(1)

    def on_robot_death(self, e):
        print(f"{e.name} died, {self.others} left")
