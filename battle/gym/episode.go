package gym

import (
	"context"
	"errors"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/replay"
)

// history is enough to play an episode again, so episodes need not be recorded while they are played.
type history struct {
	seed int64
	// actions are every agent's, step after step.
	actions []float32
}

// episode is a battle of one round, until no agent has anything left to do.
type episode struct {
	history
	settings *Settings
	battle   *battle.Battle
	world    *engine.World
	agents   []agent
	// faults counts the bots' faults that have been checked already.
	faults int
}

func (g *gym) startEpisode(ctx context.Context, seed int64, options battle.Options) (*episode, error) {
	r, modules := g.recipe(seed), make([][]byte, len(g.Seats))
	for i, seat := range g.Seats {
		bot := agentBot
		if len(seat.Bots) > 0 {
			bot = g.bots[g.draw(seed, i)]
		}
		r.Seats[i].Name, modules[i] = bot.Name, bot.Module
	}
	b, err := g.runner.Start(ctx, r, modules, options)
	if err != nil {
		return nil, err
	}
	if !b.Ready() {
		b.Close()
		return nil, b.Err()
	}
	e := &episode{history: history{seed: seed}, settings: &g.Settings, battle: b, world: b.Referee().World()}
	for _, seat := range g.agentSeats() {
		e.agents = append(e.agents, newAgent(e.settings, e.world, seat))
	}
	return e, nil
}

func (e *episode) outOfTime() bool {
	return e.settings.MaxTicks > 0 && e.world.Tick >= e.settings.MaxTicks
}

func (e *episode) over() bool {
	for i := range e.agents {
		if e.agents[i].playing(e.world) {
			return e.outOfTime()
		}
	}
	return true
}

// step plays an action for each agent.
func (e *episode) step(actions []float32) {
	e.actions = append(e.actions, actions...)
	size := len(actions) / len(e.agents)
	for tick := 0; tick < e.settings.Interface.TicksPerStep && !e.over(); tick++ {
		for i := range e.agents {
			if a := &e.agents[i]; a.playing(e.world) {
				a.command(actions[i*size:][:size], e.battle.Orders(a.seat))
			}
		}
		// Only the start of a round can fail.
		e.battle.Step()
		for i := range e.agents {
			a := &e.agents[i]
			*e.battle.Orders(a.seat) = engine.Orders{}
			a.sense(e.world)
		}
	}
}

// report writes each agent's observation and outcome.
func (e *episode) report(observations, outcomes []float32) {
	size := len(observations) / len(e.agents)
	for i := range e.agents {
		a, observation := &e.agents[i], observations[i*size:][:size]
		a.senses.Observe(observation)
		if e.settings.FullState {
			e.settings.writeState(observation[e.settings.Interface.ObservationSize():], e.world, a.seat)
		}
		a.writeOutcome(outcomes[i*outcomeSize:], e.world, e.outOfTime())
	}
}

// replay plays a history again, and records it. A replay holds a whole round, so the rest of the
// round is played with no more orders from the agents.
func (g *gym) replay(ctx context.Context, h *history) ([]byte, error) {
	e, err := g.startEpisode(ctx, h.seed, battle.Options{Record: true})
	if err != nil {
		return nil, err
	}
	defer e.battle.Close()
	for rest := h.actions; len(rest) > 0; rest = rest[g.actionsPerBattle:] {
		e.step(rest[:g.actionsPerBattle])
	}
	for ctx.Err() == nil && e.battle.Step() {
	}
	if err := errors.Join(ctx.Err(), e.battle.Err()); err != nil {
		return nil, err
	}
	public, private := e.battle.Replay()
	return replay.Attach(public, private, func(int) bool { return true })
}
