from gunheat import Robot, ScannedRobotEvent


class Bot(Robot):
    def run(self) -> None:
        while True:
            self.turn_radar_right(360)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        print("bearing", round(e.bearing))
        print("distance", round(e.distance))
        # solution {
        self.turn_right(e.bearing)
        self.ahead(e.distance)
        # solution }
