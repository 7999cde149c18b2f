use gunheat::*;

struct Drone;

bot!(Drone);

impl AdvancedRobot for Drone {}
impl TeamRobot for Drone {}

impl Robot for Drone {
    const DROID: bool = true;

    fn run(&mut self) {
        println!("energy {}", self.energy() as i32);
    }

    fn on_message_received(&mut self, e: &MessageEvent) {
        if let Ok(bearing) = e.message.parse::<f64>() {
            self.set_ahead(30.0);
            self.turn_right(bearing / 8.0);
        } else if self.fire_bullet(3.0).is_some() {
            self.send_message(e.sender, &format!("fired on {}", e.message));
        }
    }
}
