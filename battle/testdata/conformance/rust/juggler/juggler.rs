use gunheat::*;
use std::sync::LazyLock;

static STRIDE: LazyLock<f64> = LazyLock::new(|| read_text("stride.txt").unwrap().trim().parse().unwrap());

struct Juggler {
    way: f64,
    last_shot: i32,
}

bot!(Juggler { way: 1.0, last_shot: 0 });

impl AdvancedRobot for Juggler {}

impl Robot for Juggler {
    fn run(&mut self) {
        self.set_colors(0x102030, 0x405060, 0x708090);
        self.set_bullet_color(0xffee00);
        self.set_event_priority(EventType::HitWall, self.get_event_priority(EventType::HitWall) + 40);
        self.set_adjust_radar_for_gun_turn(true);
        self.add_custom_event(&Condition::new("timer", |bot: &Self| bot.time() % 37 == 0).with_priority(60));
        self.send_to_owner("ready");
        loop {
            self.set_max_velocity(if self.adjust_radar_for_robot_turn() { rules::MAX_VELOCITY - 1.0 } else { 1.0 });
            self.set_max_turn_rate(rules::turn_rate(self.velocity()) - 1.0);
            self.set_turn_radar_left(f64::INFINITY);
            self.set_back(self.way * 40.0 * *STRIDE);
            self.set_turn_left_radians(0.8);
            self.wait_for(|bot| bot.turn_remaining() == 0.0);
            self.set_stop();
            self.execute();
            self.set_resume();
            self.wait_for(|bot| bot.distance_remaining().abs() < 20.0);
        }
    }

    fn on_status(&mut self, e: &StatusEvent) {
        if e.time % 100 == 0 {
            self.set_debug_property("energy", &(e.status.energy as i32).to_string());
        }
    }

    fn on_custom_event(&mut self, e: &CustomEvent) {
        let (queued, scans) = (self.all_events().len(), self.scanned_robot_events().len());
        println!("{} at {}: {queued} queued, {scans} scans", e.condition.name, e.time);
        if e.time > 300 {
            self.remove_custom_event(&e.condition);
        }
        if e.time % 2 == 0 {
            self.clear_all_events();
        }
        if let Some(flying) = self.find_bullet(self.last_shot) {
            self.set_turn_right(flying.x / 100.0 + flying.velocity);
        }
    }

    fn on_scanned_robot(&mut self, e: &ScannedRobotEvent) {
        self.set_interruptible(true);
        let direction = utils::normal_absolute_angle(self.heading_radians() + e.bearing_radians);
        self.set_turn_radar_right_radians(2.0 * utils::normal_relative_angle(direction - self.radar_heading_radians()));
        let gun_turn = utils::normal_relative_angle_degrees(self.heading() + e.bearing - self.gun_heading());
        self.set_turn_gun_right(gun_turn + e.velocity / 4.0);
        let shot = self.set_fire_bullet(rules::bullet_speed(e.distance / 200.0) / 8.0);
        if let Some(shot) = shot {
            self.last_shot = shot.id;
        }
        if utils::is_near(self.gun_heat(), rules::gun_heat(shot.map_or(0.0, |shot| shot.power))) {
            self.set_turn_left(3.0);
        }
        self.execute();
        self.execute();
        self.set_turn_radar_right(utils::normal_near_absolute_angle_degrees(-89.999999));
    }

    fn on_hit_wall(&mut self, _: &HitWallEvent) {
        self.way = -self.way;
        self.ahead(self.way * (10.0 + rules::wall_hit_damage(-8.0)));
    }

    fn on_bullet_hit(&mut self, e: &BulletHitEvent) {
        let gain = rules::bullet_damage(e.bullet.power) + rules::bullet_hit_bonus(e.bullet.power);
        println!("hit {} ({}) for {}", e.name, e.bullet.victim, gain as i32);
    }

    fn on_bullet_missed(&mut self, e: &BulletMissedEvent) {
        let angles = utils::normal_near_absolute_angle(-e.bullet.heading_radians) + rules::turn_rate_radians(2.0);
        self.set_turn_gun_left(angles + utils::normal_absolute_angle_degrees(-e.bullet.heading) / 100.0);
    }

    fn on_bullet_hit_bullet(&mut self, e: &BulletHitBulletEvent) {
        println!("bullet {} met one of {}", e.bullet.id, e.hit_bullet.name);
    }

    fn on_paint(&mut self, g: Graphics) {
        if self.time() % 50 != 0 {
            return;
        }
        g.set_color(0x00ff00);
        g.draw_line(0.0, 0.0, self.x(), self.y());
        g.fill_circle(self.x(), self.y(), 5.0);
        g.draw_rect(1.0, 2.0, 3.0, 4.0);
        g.draw_arc(self.x(), self.y(), 50.0, self.heading(), 30.0);
        g.draw_string("Zoë 戦車", 10.0, 20.0);
    }
}
