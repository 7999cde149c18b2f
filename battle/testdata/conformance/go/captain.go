package main

import (
	"math"
	"strconv"

	gunheat "github.com/gunheat/gunheat/sdk/go"
)

type Captain struct{ gunheat.TeamRobot }

func main() { gunheat.Play(func() *Captain { return &Captain{} }) }

func (c *Captain) Run() {
	for _, name := range c.Teammates() {
		println("with", name)
	}
	c.SetTurnRadarRight(math.Inf(1))
	for {
		c.Ahead(60)
		c.TurnRight(50)
	}
}

func (c *Captain) OnScannedRobot(e gunheat.ScannedRobotEvent) {
	if c.IsTeammate(e.Name) {
		c.SendMessage(e.Name, "fire ☄")
	} else {
		c.BroadcastMessage(strconv.Itoa(int(e.Bearing)))
	}
}

func (c *Captain) OnMessageReceived(e gunheat.MessageEvent) {
	println(e.Sender, "says", e.Message)
	c.SetFire(1)
}

func (c *Captain) OnRobotDeath(e gunheat.RobotDeathEvent) {
	println(e.Name, "died,", c.Others(), "left")
}
