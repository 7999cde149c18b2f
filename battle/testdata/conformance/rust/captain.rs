use gunheat::*;

struct Captain;

bot!(Captain);

impl AdvancedRobot for Captain {}
impl TeamRobot for Captain {}

impl Robot for Captain {
    fn run(&mut self) {
        for name in self.teammates() {
            println!("with {name}");
        }
        self.set_turn_radar_right(f64::INFINITY);
        loop {
            self.ahead(60.0);
            self.turn_right(50.0);
        }
    }

    fn on_scanned_robot(&mut self, e: &ScannedRobotEvent) {
        if self.is_teammate(e.name) {
            self.send_message(e.name, "fire ☄");
        } else {
            self.broadcast_message(&(e.bearing as i32).to_string());
        }
    }

    fn on_message_received(&mut self, e: &MessageEvent) {
        println!("{} says {}", e.sender, e.message);
        self.set_fire(1.0);
    }

    fn on_robot_death(&mut self, e: &RobotDeathEvent) {
        println!("{} died, {} left", e.name, self.others());
    }
}
