from gunheat import HitWallEvent, Robot, ScannedRobotEvent


class Bot(Robot):
    # Starts afresh in each round. Each call returns when its move is done.
    def run(self) -> None:
        while True:
            self.ahead(150)
            self.turn_gun_right(360)  # the radar rides on the gun
            self.turn_right(70)

    def on_scanned_robot(self, e: ScannedRobotEvent) -> None:
        # A stronger shot does more damage, but costs more energy and flies slower.
        self.fire(3 if e.distance < 200 else 1)

    def on_hit_wall(self, e: HitWallEvent) -> None:
        self.turn_right(-90 if e.bearing > 0 else 90)
