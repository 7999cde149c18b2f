# A droid, which does as it is told. It reads a message again after blocking in the handler.
from gunheat import TeamRobot


class Bot(TeamRobot):
    droid = True

    def run(self):
        print(f"energy {int(self.energy)}")

    def on_message_received(self, e):
        if e.message == "fire ☄":
            shot = self.fire_bullet(3)
            if shot:
                self.send_message(e.sender, f"fired on {e.message}")
        else:
            self.set_ahead(30)
            self.turn_right(int(e.message) / 8)
