use gunheat::*;

struct Bot {}

impl Robot for Bot {
    // Starts afresh in each round. Each call returns when its move is done.
    fn run(&mut self) {
        loop {
            self.ahead(150.0);
            self.turn_gun_right(360.0); // the radar rides on the gun
            self.turn_right(70.0);
        }
    }

    fn on_scanned_robot(&mut self, e: &ScannedRobotEvent) {
        // A stronger shot does more damage, but costs more energy and flies slower.
        self.fire(if e.distance < 200.0 { 3.0 } else { 1.0 });
    }

    fn on_hit_wall(&mut self, e: &HitWallEvent) {
        self.turn_right(if e.bearing > 0.0 { -90.0 } else { 90.0 });
    }
}

bot!(Bot {});
