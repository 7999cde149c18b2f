import math

from gunheat import AdvancedRobot


class Bot(AdvancedRobot):
    def run(self) -> None:
        while True:
            self.set_ahead(100)
            # starter: self.set_turn_right(0.5)
            # solution {
            x = self.x + 150 * math.sin(self.heading_radians)
            y = self.y + 150 * math.cos(self.heading_radians)
            room = min(x, y, self.battle_field_width - x, self.battle_field_height - y)
            if room < 50:
                self.set_turn_right(10)
            # solution }
            self.execute()
