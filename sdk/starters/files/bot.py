from gunheat import HitWallEvent, Robot, ScannedRobotEvent


class Bot(Robot):
    # Starts afresh each round. A call returns when its move ends.
    def run(self) -> None:
        while True:
            self.ahead(150)
            self.turn_gun_right(360)  # the radar turns with it
            self.turn_right(70)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        # More power hurts more, but costs more and flies slower.
        self.fire(3 if e.distance < 200 else 1)

    def on_hit_wall(self, e: HitWallEvent) -> None:
        self.turn_right(-90 if e.bearing > 0 else 90)
