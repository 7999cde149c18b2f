from gunheat import Robot, ScannedRobotEvent


class Bot(Robot):
    def run(self) -> None:
        while True:
            self.turn_gun_right(360)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        print("a tank at distance", round(e.distance))
        # solution {
        self.fire(3)
        # solution }
