package gunheat

import "math"

// TurnRate is the body's turn in a tick at that velocity, in degrees.
func TurnRate(velocity float64) float64 { return MaxTurnRate - 0.75*math.Abs(velocity) }

// TurnRateRadians is the body's turn in a tick at that velocity, in radians.
func TurnRateRadians(velocity float64) float64 { return TurnRate(velocity) * (math.Pi / 180) }

// WallHitDamage is what hitting a wall at that velocity costs an AdvancedRobot.
func WallHitDamage(velocity float64) float64 { return max(math.Abs(velocity)/2-1, 0) }

// BulletDamage is the energy that a bullet of that power takes from its victim.
func BulletDamage(power float64) float64 { return 4*power + 2*max(power-1, 0) }

// BulletHitBonus is the energy that a hit returns.
func BulletHitBonus(power float64) float64 { return 3 * power }

// BulletSpeed is the units that a bullet of that power flies in a tick.
func BulletSpeed(power float64) float64 {
	return 20 - 3*min(max(power, MinBulletPower), MaxBulletPower)
}

// GunHeat is the heat that a shot adds.
func GunHeat(power float64) float64 { return 1 + power/5 }

// NormalAbsoluteAngle is the same direction, from 0 to 2π.
func NormalAbsoluteAngle(radians float64) float64 { return absolute(radians, 2*math.Pi) }

// NormalAbsoluteAngleDegrees is the same direction, from 0° to 360°.
func NormalAbsoluteAngleDegrees(degrees float64) float64 { return absolute(degrees, 360) }

// NormalRelativeAngle is the shortest turn to the same direction, from -π to below π.
func NormalRelativeAngle(radians float64) float64 { return relative(radians, 2*math.Pi) }

// NormalRelativeAngleDegrees is the shortest turn to the same direction, from -180° to below 180°.
func NormalRelativeAngleDegrees(degrees float64) float64 { return relative(degrees, 360) }

// NormalNearAbsoluteAngle is like NormalAbsoluteAngle, and exactly up, right, down or left if it is near one of them.
func NormalNearAbsoluteAngle(radians float64) float64 { return nearAbsolute(radians, 2*math.Pi) }

// NormalNearAbsoluteAngleDegrees is like NormalNearAbsoluteAngle, in degrees.
func NormalNearAbsoluteAngleDegrees(degrees float64) float64 { return nearAbsolute(degrees, 360) }

// IsNear says whether two numbers differ by less than 0.00001.
func IsNear(a, b float64) bool { return math.Abs(a-b) < 0.00001 }

func absolute(angle, full float64) float64 {
	rest := math.Mod(angle, full)
	if rest < 0 {
		return rest + full
	}
	return rest
}

func relative(angle, full float64) float64 {
	switch rest := math.Mod(angle, full); {
	case rest >= full/2:
		return rest - full
	case rest < -full/2:
		return rest + full
	default:
		return rest
	}
}

func nearAbsolute(angle, full float64) float64 {
	wrapped := absolute(angle, full)
	for quarter := range 5 {
		if IsNear(wrapped, float64(quarter)*full/4) {
			return float64(quarter%4) * full / 4
		}
	}
	return wrapped
}
