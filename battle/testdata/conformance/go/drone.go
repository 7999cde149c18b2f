package main

import (
	"strconv"

	gunheat "github.com/gunheat/gunheat/sdk/go"
)

type Drone struct {
	gunheat.TeamRobot
	gunheat.Droid
}

func main() { gunheat.Play(func() *Drone { return &Drone{} }) }

func (d *Drone) Run() { println("energy", int(d.Energy())) }

func (d *Drone) OnMessageReceived(e gunheat.MessageEvent) {
	if e.Message == "fire ☄" {
		if _, fired := d.FireBullet(3); fired {
			d.SendMessage(e.Sender, "fired on "+e.Message)
		}
	} else {
		bearing, _ := strconv.Atoi(e.Message)
		d.SetAhead(30)
		d.TurnRight(float64(bearing) / 8)
	}
}
