// Finds when its enemy last moved as it is moving now, and fires at where that led.
use gunheat::*;
use std::sync::Mutex;

const POWER: f64 = 2.0;
/// How many ticks must match, and how many after a match may be played forwards.
const PATTERN: usize = 12;
const FLIGHT: usize = 70;
const MEMORY: usize = 6000;

#[derive(Clone, Copy)]
struct Step {
    turn: f64,
    velocity: f64,
}

/// Being static, it lasts from round to round.
static STEPS: Mutex<Vec<Step>> = Mutex::new(Vec::new());

struct Matcher {
    way: f64,
    last_heading: f64,
}

bot!(Matcher { way: 1.0, last_heading: 0.0 });

impl AdvancedRobot for Matcher {}

impl Robot for Matcher {
    fn run(&mut self) {
        self.set_colors(0xb7410e, 0xffd9c2, 0x222222);
        self.set_adjust_gun_for_robot_turn(true);
        self.set_adjust_radar_for_gun_turn(true);
        loop {
            self.turn_radar_right(f64::INFINITY);
        }
    }

    fn on_scanned_robot(&mut self, e: &ScannedRobotEvent) {
        let direction = self.heading_radians() + e.bearing_radians;
        self.set_turn_radar_right_radians(2.0 * utils::normal_relative_angle(direction - self.radar_heading_radians()));

        let mut steps = STEPS.lock().unwrap();
        steps.push(Step { turn: utils::normal_relative_angle(e.heading_radians - self.last_heading), velocity: e.velocity });
        self.last_heading = e.heading_radians;
        let recent = &steps[steps.len().saturating_sub(MEMORY)..];
        let aim = if self.gun_heat() < 0.25 { self.play_forwards(e, direction, after_best_match(recent)) } else { direction };
        self.set_turn_gun_right_radians(utils::normal_relative_angle(aim - self.gun_heading_radians()));
        if self.gun_turn_remaining().abs() < 4.0 {
            self.set_fire(POWER);
        }

        if self.time() % 47 == 0 || self.time() % 71 == 0 {
            self.way = -self.way;
        }
        let lean = self.way * (e.distance - 400.0) / 12.0;
        self.set_turn_right(utils::normal_relative_angle_degrees(e.bearing + 90.0 - lean));
        self.set_ahead(self.way * 100.0);
    }

    fn on_hit_wall(&mut self, _: &HitWallEvent) {
        self.way = -self.way;
    }
}

/// Returns the steps that followed the stretch most like the latest one.
fn after_best_match(steps: &[Step]) -> &[Step] {
    if steps.len() < PATTERN + FLIGHT {
        return &[];
    }
    let latest = &steps[steps.len() - PATTERN..];
    let unlikeness = |start: usize| -> f64 {
        let pairs = steps[start..].iter().zip(latest);
        pairs.map(|(a, b)| (a.velocity - b.velocity).abs() + 40.0 * (a.turn - b.turn).abs()).sum()
    };
    let scored = (0..=steps.len() - PATTERN - FLIGHT).rev().map(|start| (start, unlikeness(start)));
    let (best, _) = scored.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    &steps[best + PATTERN..][..FLIGHT]
}

impl Matcher {
    fn play_forwards(&self, e: &ScannedRobotEvent, direction: f64, future: &[Step]) -> f64 {
        let (mut dx, mut dy) = (e.distance * direction.sin(), e.distance * direction.cos());
        let (mut heading, mut flown) = (e.heading_radians, 0.0);
        for step in future {
            flown += rules::bullet_speed(POWER);
            if flown > dx.hypot(dy) {
                break;
            }
            heading += step.turn;
            dx += step.velocity * heading.sin();
            dy += step.velocity * heading.cos();
        }
        self.graphics().draw_circle(self.x() + dx, self.y() + dy, 18.0);
        dx.atan2(dy)
    }
}
