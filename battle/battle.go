package battle

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/pilot"
	"github.com/gunheat/gunheat/battle/pilot/guest"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/sandbox/folder"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sdk/abi"
)

// A lifted budget is liftFactor times the recipe's, and no less than the largest that a recipe can have.
// It is still finite, since only fuel can stop an endless loop.
const liftFactor = 10

// seatsPerYield is how many bots run between two offers of the core to other jobs. A bot that computes for long
// also makes such offers itself, so a duel needs none between its bots.
const seatsPerYield = 8

// Options are the settings of a battle that are not part of its recipe.
type Options struct {
	// Record keeps a replay, and each seat's private part of each frame.
	Record bool
	// LiftBudget gives the bots far more fuel than the recipe does. A battle that never met its limits
	// then plays out as it first did, even if its bots' work now costs more fuel.
	LiftBudget bool
	// ProfiledSeat, if set, has its bot's fuel sampled for Profile. The battle goes just as it would without.
	ProfiledSeat *int
	// KeptFiles has, by seat, what bots wrote in earlier battles. Without it, each starts from its upload.
	KeptFiles map[int]folder.Files
}

// Battle is one battle in play. It belongs to one goroutine, which must Close it.
type Battle struct {
	recipe   recipe.Recipe
	referee  *referee.Referee
	programs []*guest.Program
	// pilots has nil for a seat that the caller steers.
	pilots []*pilot.Pilot
	orders []engine.Orders
	payer  costs.Payer
	err    error

	// These are for a battle that is recorded.
	recorder        *replay.Recorder
	privateRecorder *replay.PrivateRecorder
	private         []frame.Private
}

// Start loads a module for each seat. A bot's own failure to load is its fault in every round, not an error.
// A nil module leaves its seat to the caller, who steers an advanced tank through Orders.
// For as long as it lasts, the battle yields to the context's costs.Payer, which can also stop it.
func (runner *Runner) Start(ctx context.Context, r recipe.Recipe, modules [][]byte, options Options) (*Battle, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}
	if len(modules) != len(r.Seats) {
		return nil, fmt.Errorf("there are %d modules for %d seats", len(modules), len(r.Seats))
	}
	b := &Battle{recipe: r, orders: make([]engine.Orders, len(modules)), payer: costs.PayerOf(ctx)}
	kinds := make([]engine.Kind, len(modules))
	for seat := range modules {
		if modules[seat] == nil {
			b.programs = append(b.programs, nil)
			b.pilots = append(b.pilots, nil)
			kinds[seat] = engine.Kind{Advanced: true}
			continue
		}
		err := b.seat(ctx, runner, modules[:seat+1], options)
		err = cmp.Or(err, b.yield())
		if err != nil {
			b.Close()
			return nil, fmt.Errorf("load bot %q: %w", r.Seats[seat].Name, err)
		}
		kinds[seat] = b.pilots[seat].Kind()
	}
	pilot.IntroduceToJava(r, b.pilots)
	b.referee = referee.New(r, kinds)
	if options.Record {
		b.recorder = replay.NewRecorder(r, kinds)
		b.privateRecorder = replay.NewPrivateRecorder(r.Seats)
	}
	return b, nil
}

// seat adds a pilot for the last of the modules. Seats with the same module share its program.
func (b *Battle) seat(ctx context.Context, runner *Runner, modules [][]byte, options Options) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	seat := len(modules) - 1
	first := slices.IndexFunc(modules, func(m []byte) bool { return m != nil && bytes.Equal(m, modules[seat]) })
	b.programs = append(b.programs, nil)
	load := runner.loader.Load
	profiled := options.ProfiledSeat != nil && *options.ProfiledSeat == seat
	if profiled {
		first, load = seat, runner.loadSampled
	}
	if first == seat {
		m, err := module.Decode(modules[seat])
		if err != nil {
			return err
		}
		b.programs[seat], err = load(ctx, m)
		if err != nil {
			return err
		}
		b.programs[seat].Pause = b.yield
	}
	settings := b.recipe
	if options.LiftBudget {
		settings.FuelPerTick = max(settings.FuelPerTick*liftFactor, recipe.MaxFuelPerTick)
	}
	p, err := pilot.New(&settings, seat, b.programs[first], options.KeptFiles[seat], options.Record)
	if err != nil {
		return err
	}
	if profiled {
		p.StartProfile()
	}
	b.pilots = append(b.pilots, p)
	return nil
}

// yield lets other jobs have the core, if it is their turn. An error stops the battle, and the bot that is running.
func (b *Battle) yield() error {
	if b.err == nil {
		b.err = b.payer.Yield()
	}
	return b.err
}

// botSeats yields each seat that has a bot, with its pilot.
func (b *Battle) botSeats(yield func(int, *pilot.Pilot) bool) {
	for seat, p := range b.pilots {
		if p != nil && !yield(seat, p) {
			return
		}
	}
}

// Orders are what the next Step gives the tank of a seat that the caller steers. They stand until they are replaced.
func (b *Battle) Orders(seat int) *engine.Orders { return &b.orders[seat] }

// Referee is for reading the battle's state.
func (b *Battle) Referee() *referee.Referee { return b.referee }

// Ready starts the next round if none is under way, and reports whether there is a tick to play.
// Step does so itself; this is for a caller who must see a round's start before giving orders.
func (b *Battle) Ready() bool {
	return b.err == nil && (!b.referee.RoundOver() || b.startRound())
}

// Step plays one tick. It returns false if no tick was left, or if the battle failed, which Err then reports.
func (b *Battle) Step() bool {
	if !b.Ready() {
		return false
	}
	b.referee.Step(b.orders)
	if b.recorder != nil {
		b.recorder.Record(b.referee, b.orders)
	}
	for seat, p := range b.botSeats {
		p.AfterTick()
		if (seat+1)%seatsPerYield == 0 {
			b.err = b.yield()
		}
		if b.err != nil {
			return false
		}
		if colors := p.NewColors(); colors != nil {
			b.referee.SetColors(seat, *colors)
		}
	}
	if b.recorder != nil {
		b.recordPrivate()
	}
	return true
}

func (b *Battle) startRound() bool {
	if !b.referee.NextRound() {
		return false
	}
	for seat, p := range b.botSeats {
		err := p.StartRound(b.referee.World(), &b.orders[seat])
		b.err = cmp.Or(err, b.yield())
		if b.err != nil {
			return false
		}
		if colors := p.NewColors(); colors != nil {
			b.referee.SetColors(seat, *colors)
		}
	}
	return true
}

func (b *Battle) recordPrivate() {
	b.private = b.private[:0]
	for _, p := range b.botSeats {
		part := p.Private()
		// A tick in which the bot never ran has nothing to show.
		hasOutput := len(part.Events)+len(part.Faults)+len(part.Log)+len(part.Debug) > 0
		if part.Fuel != 0 || part.Skipped || hasOutput {
			b.private = append(b.private, part)
			b.privateRecorder.Add(b.referee.World().TotalTicks-1, part)
		}
	}
}

// Err is what stopped the battle: its payer, or a failure of our own, such as having no memory for a bot's instance.
func (b *Battle) Err() error { return b.err }

// Round is the round of the latest tick, from 0.
func (b *Battle) Round() int { return b.referee.World().Round }

// Hungriest is the seat that has used the most fuel so far.
func (b *Battle) Hungriest() (seat int) {
	most := int64(-1)
	for i, p := range b.botSeats {
		if p.FuelSpent() > most {
			seat, most = i, p.FuelSpent()
		}
	}
	return seat
}

// MetLimits reports whether the limits on fuel or memory may have affected the battle so far.
func (b *Battle) MetLimits() bool {
	for _, p := range b.botSeats {
		if p.MetLimits() {
			return true
		}
	}
	return false
}

// FaultCount is how many faults Result would list, at far less cost.
func (b *Battle) FaultCount() (count int) {
	for _, p := range b.botSeats {
		count += len(p.Faults())
	}
	return count
}

// Frame fills in the latest tick, with every seat's private part if the battle is recorded.
// The next Step reuses its slices.
func (b *Battle) Frame(f *frame.Frame) {
	b.referee.Frame(f)
	f.Private = b.private
}

// Result is complete once Step has returned false. It holds every seat's fault texts.
func (b *Battle) Result() frame.Result {
	result := b.referee.Result()
	result.Versions.ABI = abi.Version
	result.Versions.Fuel = meter.PricesVersion
	for seat, p := range b.botSeats {
		result.Bots[seat].SkippedTicks = p.SkippedTicks()
		result.Bots[seat].ParamsRead = p.ParamsRead()
		result.Bots[seat].Fuel = p.FuelUse()
		result.Bots[seat].Faults = append([]frame.Fault{}, p.Faults()...)
	}
	return result
}

// Replay ends the recording of a finished battle, and returns the replay and the seats' private parts.
func (b *Battle) Replay() (public, private []byte) {
	result := b.Result()
	return b.recorder.Finish(result), b.privateRecorder.Bytes(result)
}

// WrittenFiles returns the files that a seat's bot has written or was given back, for a later battle's KeptFiles.
func (b *Battle) WrittenFiles(seat int) folder.Files { return b.pilots[seat].Folder().Written() }

// Close ends the bots' instances.
func (b *Battle) Close() {
	for _, p := range b.botSeats {
		p.Close()
	}
	for _, program := range b.programs {
		if program != nil {
			program.Release()
		}
	}
	b.programs = nil
}
