//! Angles. As in Robocode, the short names take radians.

use std::f64::consts::TAU;

/// The same direction, from 0 to 2π.
pub fn normal_absolute_angle(radians: f64) -> f64 {
    radians.rem_euclid(TAU)
}

/// The same direction, from 0° to 360°.
pub fn normal_absolute_angle_degrees(degrees: f64) -> f64 {
    degrees.rem_euclid(360.0)
}

/// The shortest turn to the same direction, from -π to below π.
pub fn normal_relative_angle(radians: f64) -> f64 {
    relative(radians, TAU)
}

/// The shortest turn to the same direction, from -180° to below 180°.
pub fn normal_relative_angle_degrees(degrees: f64) -> f64 {
    relative(degrees, 360.0)
}

/// Like `normal_absolute_angle`, and exactly up, right, down or left if it is near one of them.
pub fn normal_near_absolute_angle(radians: f64) -> f64 {
    near_absolute(radians, TAU)
}

/// Like `normal_near_absolute_angle`, in degrees.
pub fn normal_near_absolute_angle_degrees(degrees: f64) -> f64 {
    near_absolute(degrees, 360.0)
}

/// Says whether two numbers differ by less than 0.00001.
pub fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 0.00001
}

fn relative(angle: f64, full: f64) -> f64 {
    match angle % full {
        rest if rest >= full / 2.0 => rest - full,
        rest if rest < -full / 2.0 => rest + full,
        rest => rest,
    }
}

fn near_absolute(angle: f64, full: f64) -> f64 {
    let wrapped = angle.rem_euclid(full);
    let quarter = |n: u8| f64::from(n) * full / 4.0;
    (0..=4).find(|&n| is_near(wrapped, quarter(n))).map_or(wrapped, |n| quarter(n % 4))
}
