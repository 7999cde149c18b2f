//! The game's numbers and formulas.

pub use crate::abi::rules::*;

/// The body's turn in a tick at that velocity, in degrees.
pub fn turn_rate(velocity: f64) -> f64 {
    MAX_TURN_RATE - 0.75 * velocity.abs()
}

/// The body's turn in a tick at that velocity, in radians.
pub fn turn_rate_radians(velocity: f64) -> f64 {
    turn_rate(velocity).to_radians()
}

/// What hitting a wall at that velocity costs an `AdvancedRobot`.
pub fn wall_hit_damage(velocity: f64) -> f64 {
    (velocity.abs() / 2.0 - 1.0).max(0.0)
}

/// The energy that a bullet of that power takes from its victim.
pub fn bullet_damage(power: f64) -> f64 {
    4.0 * power + 2.0 * (power - 1.0).max(0.0)
}

/// The energy that a hit returns.
pub fn bullet_hit_bonus(power: f64) -> f64 {
    3.0 * power
}

/// The units that a bullet of that power flies in a tick.
pub fn bullet_speed(power: f64) -> f64 {
    20.0 - 3.0 * power.clamp(MIN_BULLET_POWER, MAX_BULLET_POWER)
}

/// The heat that a shot adds.
pub fn gun_heat(power: f64) -> f64 {
    1.0 + power / 5.0
}
