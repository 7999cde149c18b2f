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
            to_right = self.battle_field_width - x
            to_top = self.battle_field_height - y
            if min(x, y, to_right, to_top) < 50:
                self.set_turn_right(90)
            # solution }
            self.execute()
