package engine

import "math"

// Helm is a bot's side of its tank: it turns commands, in the order given, into one tick's Orders.
// A bot keeps one Helm for the battle. Call Reset and Observe as each round starts.
type Helm struct {
	// Readings and Adjust are for reading. They show commands at once, an accepted shot included.
	Readings
	Adjust Adjust
	// KeepsNaN lets a turn of NaN for the gun or radar stand until it is replaced, as in Robocode.
	// Meanwhile that part makes no turn of its own, not even for an adjustment.
	KeepsNaN bool

	orders          Orders
	seat, fired     int
	radarForBodySet bool
	stopped         bool
	saved           Remaining
	// spoiled has the adjustments of each part whose turn is NaN.
	spoiled Adjust
}

// Reset begins a round. As in Robocode, the helm starts out stopped, and still holds the
// movement that was saved in an earlier round.
func (h *Helm) Reset() {
	*h = Helm{KeepsNaN: h.KeepsNaN, stopped: true, saved: h.saved}
}

// Observe reads the tank after a tick. Commands that have not been handed in still show.
func (h *Helm) Observe(t *Tank) {
	h.Readings = t.Readings
	h.seat = t.seat
	h.fired = t.Fired
	if h.orders.Given != 0 {
		h.takeAmounts(&h.orders)
	}
	if h.orders.Given&GivenPower != 0 {
		h.countShot()
	}
	h.showNaN()
}

// HandIn moves the tick's orders into o, replacing all of it. It reuses o's old message buffer for the next tick.
func (h *Helm) HandIn(o *Orders) {
	spare := o.Messages[:0]
	*o = h.orders
	h.orders = Orders{Messages: spare}
}

// SetAhead replaces the remaining distance. It needs energy.
func (h *Helm) SetAhead(distance float64) {
	if h.Energy > 0 {
		h.give(GivenDistance, &h.orders.Distance, &h.DistanceRemaining, distance)
	}
}

// SetTurnRight replaces the body's remaining turn. It needs energy.
func (h *Helm) SetTurnRight(angle float64) {
	if h.Energy > 0 {
		h.give(GivenTurn, &h.orders.Turn, &h.TurnRemaining, angle)
	}
}

// SetTurnGunRight replaces the gun's remaining turn.
func (h *Helm) SetTurnGunRight(angle float64) {
	h.give(GivenGunTurn, &h.orders.GunTurn, &h.GunTurnRemaining, angle)
	h.noteNaN(GunForBody, angle)
}

// SetTurnRadarRight replaces the radar's remaining turn.
func (h *Helm) SetTurnRadarRight(angle float64) {
	h.give(GivenRadarTurn, &h.orders.RadarTurn, &h.RadarTurnRemaining, angle)
	h.noteNaN(RadarForBody|RadarForGun, angle)
}

// noteNaN takes a part's adjustments and its new turn. The engine never sees a NaN: it gets a
// turn of 0, and the adjustments are withheld from it.
func (h *Helm) noteNaN(adjustments Adjust, angle float64) {
	spoiled := h.spoiled &^ adjustments
	if h.KeepsNaN && math.IsNaN(angle) {
		spoiled |= adjustments
	}
	if spoiled != h.spoiled {
		h.spoiled = spoiled
		h.giveAdjust()
	}
	h.showNaN()
}

func (h *Helm) showNaN() {
	if h.spoiled&GunForBody != 0 {
		h.GunTurnRemaining = math.NaN()
	}
	if h.spoiled&RadarForGun != 0 {
		h.RadarTurnRemaining = math.NaN()
	}
}

func (h *Helm) give(field Given, order, reading *float64, amount float64) {
	h.orders.Given |= field
	*order = zeroIfNaN(amount)
	*reading = *order
}

// SetMaxVelocity limits the tank's speed. NaN is ignored.
func (h *Helm) SetMaxVelocity(velocity float64) {
	if !math.IsNaN(velocity) {
		h.orders.Given |= GivenMaxVelocity
		h.orders.MaxVelocity = velocity
	}
}

// SetMaxTurnRate limits how far the body turns in a tick. NaN is ignored.
func (h *Helm) SetMaxTurnRate(angle float64) {
	if !math.IsNaN(angle) {
		h.orders.Given |= GivenMaxTurnRate
		h.orders.MaxTurnRate = angle
	}
}

// SetAdjustGunForRobotTurn makes the gun turn back by as much as the body turns.
func (h *Helm) SetAdjustGunForRobotTurn(on bool) { h.setAdjust(GunForBody, on) }

// SetAdjustRadarForRobotTurn makes the radar turn back by as much as the body turns.
func (h *Helm) SetAdjustRadarForRobotTurn(on bool) {
	h.radarForBodySet = true
	h.setAdjust(RadarForBody, on)
}

// SetAdjustRadarForGunTurn makes the radar turn back by as much as the gun turns. It sets the
// radar's adjustment for the body too, until that has been set by itself.
func (h *Helm) SetAdjustRadarForGunTurn(on bool) {
	h.setAdjust(RadarForGun, on)
	if !h.radarForBodySet {
		h.setAdjust(RadarForBody, on)
	}
}

func (h *Helm) setAdjust(flag Adjust, on bool) {
	h.Adjust &^= flag
	if on {
		h.Adjust |= flag
	}
	h.giveAdjust()
}

func (h *Helm) giveAdjust() {
	h.orders.Given |= GivenAdjust
	h.orders.Adjust = h.Adjust &^ h.spoiled
}

// SetFire asks for a shot, and reports whether it was accepted. An accepted shot heats the gun,
// so the first of a tick wins.
func (h *Helm) SetFire(power float64) bool {
	power, accepted := h.acceptShot(power)
	if accepted {
		h.orders.Given |= GivenPower
		h.orders.Power = power
		h.countShot()
	}
	return accepted
}

func (h *Helm) countShot() {
	h.Energy = max(h.Energy-h.orders.Power, 0)
	h.GunHeat += heatOf(h.orders.Power)
}

// Assist gives the accepted shot a heading of its own, to be used if the radar is locked to the gun.
func (h *Helm) Assist(heading float64) {
	h.orders.Given |= GivenAssist
	h.orders.Assist = heading
}

// Shot is the bullet that the accepted shot will be, if any assist takes hold.
func (h *Helm) Shot() Bullet {
	b := Bullet{
		Seat:    h.seat,
		ID:      h.fired + 1,
		X:       h.X,
		Y:       h.Y,
		Heading: h.GunHeading,
		Power:   h.orders.Power,
		Victim:  NoSeat,
	}
	if h.orders.Given&GivenAssist != 0 {
		b.Heading = h.orders.Assist
	}
	return b
}

// Stop halts all movement, and saves it for Resume unless the helm is already stopped and overwrite is false.
func (h *Helm) Stop(overwrite bool) {
	if !h.stopped || overwrite {
		h.saved = h.Remaining
	}
	h.stopped = true
	h.giveAll(Remaining{})
}

// Resume takes up the movement that Stop saved, even with no energy.
func (h *Helm) Resume() {
	if h.stopped {
		h.stopped, h.orders.Resumed = false, true
		h.giveAll(h.saved)
	}
}

func (h *Helm) giveAll(r Remaining) {
	h.give(GivenDistance, &h.orders.Distance, &h.DistanceRemaining, r.DistanceRemaining)
	h.give(GivenTurn, &h.orders.Turn, &h.TurnRemaining, r.TurnRemaining)
	h.SetTurnGunRight(r.GunTurnRemaining)
	h.SetTurnRadarRight(r.RadarTurnRemaining)
}

// Scan asks for a scan even if nothing moves.
func (h *Helm) Scan() { h.orders.Scan = true }

// Send queues a message for a teammate's seat, or for Broadcast. The caller limits their size and number.
func (h *Helm) Send(to int, text string) {
	h.orders.Messages = append(h.orders.Messages, Message{to, text})
}
