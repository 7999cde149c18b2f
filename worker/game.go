package worker

import (
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room/live"
	"github.com/gunheat/gunheat/room/steps"
)

// playGame makes the steps of a game that the server knows nothing about, from wherever earlier attempts left
// it. That takes next to no CPU, and so no slot. Its replay is its log, which nothing could make again.
func (a *attempt) playGame(order *job.Battle) (*job.Played, error) {
	deadline := time.Now().Add(a.worker.BattleLife - order.Elapsed)
	m := a.newMatch(a.ctx, order)
	host := &roomHost{match: m}
	history, err := host.open()
	if err != nil {
		return nil, err
	}
	game, err := live.NewGame(order.Room, host, history)
	if err != nil {
		return nil, failure(err.Error())
	}
	feed, stop, err := m.listenToRoom(order.Room.ID)
	if err != nil {
		return nil, err
	}
	defer stop()
	ending, log, err := game.Play(m.ctx, feed, deadline)
	if err != nil {
		return nil, err
	}
	replayHash, err := putBlob(m.ctx, m.bus, log)
	if err != nil {
		return nil, err
	}
	return &job.Played{Result: steps.Result(order.Recipe, ending, log), Replay: replayHash, MetLimits: true}, nil
}
