package engine

// Impact is something that a spectator would see happen. Unlike an event, it is recorded even when
// no bot is left to receive it.
type Impact struct {
	Type ImpactType
	// Seat fired, drove or died. Other is the seat whose tank or bullet was hit, or NoSeat.
	Seat, Other int
	X, Y        float64
	// Power is the bullet's, if there was one.
	Power float64
}

// ImpactType is the kind of an Impact.
type ImpactType uint8

// The impact types.
const (
	Shot ImpactType = iota
	BulletOnTank
	BulletOnBullet
	BulletOnWall
	TankOnWall
	TankOnTank
	Explosion
)

func (w *World) showBullet(kind ImpactType, b *Bullet, other int) {
	w.Impacts = append(w.Impacts, Impact{kind, b.Seat, other, b.X, b.Y, b.Power})
}

func (w *World) showTank(kind ImpactType, t *Tank, other int) {
	w.Impacts = append(w.Impacts, Impact{kind, t.seat, other, t.X, t.Y, 0})
}
