use gunheat::*;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

static WOUNDS: AtomicI32 = AtomicI32::new(0);

struct Blocker {
    sightings: u32,
}

bot!(Blocker { sightings: 0 });

impl Robot for Blocker {
    fn run(&mut self) {
        let wounds = WOUNDS.load(Relaxed);
        println!("round {} of {} as {}, wounds {wounds}", self.round_num(), self.num_rounds(), self.name());
        self.set_adjust_gun_for_robot_turn(self.round_num() == 1);
        self.turn_left((wounds % 50).into());
        loop {
            self.ahead((90 + self.others()).into());
            self.turn_gun_left_radians(2.0);
            self.back(self.width());
            self.turn_radar_right(10.0);
            self.turn_radar_left(10.0);
            self.turn_right(self.x() / 20.0 + self.y() / self.battle_field_height());
        }
    }

    fn on_scanned_robot(&mut self, e: &ScannedRobotEvent) {
        self.sightings += 1;
        self.stop();
        self.fire(if e.energy > 50.0 { 2.5 } else { 1.0 });
        if self.sightings % 4 != 0 {
            self.scan();
        }
        self.resume();
    }

    fn on_hit_by_bullet(&mut self, e: &HitByBulletEvent) {
        WOUNDS.fetch_add(1 + e.bullet.id, Relaxed);
        self.stop_with(true);
        self.turn_right(e.bearing / 4.0 + e.power);
        self.resume();
    }

    fn on_hit_wall(&mut self, e: &HitWallEvent) {
        self.turn_right_radians(e.bearing_radians + 2.5);
    }

    fn on_hit_robot(&mut self, e: &HitRobotEvent) {
        if e.my_fault { self.back(30.0) } else { self.do_nothing() }
    }

    fn on_win(&mut self, _: &WinEvent) {
        loop {
            self.turn_gun_right(30.0);
        }
    }

    fn on_death(&mut self, _: &DeathEvent) {
        WOUNDS.fetch_add(7, Relaxed);
        self.ahead(1.0);
        WOUNDS.fetch_add(1000, Relaxed);
    }

    fn on_round_ended(&mut self, e: &RoundEndedEvent) {
        println!("round {} took {} of {}, sightings {}", e.round, e.turns, e.total_turns, self.sightings);
    }

    fn on_battle_ended(&mut self, e: &BattleEndedEvent) {
        println!("rank {}, score {}", e.rank, e.score);
    }
}
