use gunheat::*;

struct Bot {}

impl Robot for Bot {
    // Starts afresh each round. A call returns when its move ends.
    fn run(&mut self) {
        loop {
            self.ahead(150.0);
            self.turn_gun_right(360.0); // the radar turns with it
            self.turn_right(70.0);
        }
    }

    fn on_scanned_robot(&mut self, e: &ScannedRobotEvent) {
        // More power hurts more, but costs more and flies slower.
        self.fire(if e.distance < 200.0 { 3.0 } else { 1.0 });
    }

    fn on_hit_wall(&mut self, e: &HitWallEvent) {
        self.turn_right(if e.bearing > 0.0 { -90.0 } else { 90.0 });
    }
}

bot!(Bot {});
