// Package pilot runs one seat's bot, and turns its calls into orders for its tank. It owns all that a bot sees:
// the event queue, blocking calls, the ABI, fuel and faults. Every language shares it, so they all behave alike.
package pilot

import (
	"crypto/sha256"
	"fmt"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/pilot/guest"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/toolkit"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/folder"
	"github.com/gunheat/gunheat/sdk/abi"
)

const (
	// These are Robocode's limits. The second is for a robot that has used its data folder.
	maxSkipsInARow    = 30
	maxSkipsWithFiles = 240
	// unwindFuel is added to the bank for ending a round, so that an empty bank cannot prevent it.
	unwindFuel = 20_000_000
)

// Pilot runs one bot for one battle. All its methods belong to the battle's goroutine.
type Pilot struct {
	runtime
	recipe    *recipe.Recipe
	names     []string
	teammates []int
	program   *guest.Program
	class     abi.Kind
	droid     bool
	sentry    bool
	// javaSeats says which seats hold Java robots. Only a Java robot's pilot has it.
	javaSeats []bool
	folder    *folder.Folder
	// dataNames are the paths in the folder, as they were when the bot began to list them.
	dataNames []string
	// said holds the notices that are not to be repeated.
	said []string
	// explained holds each fault that has been given advice, by the fault as it was.
	explained map[frame.Fault]frame.Fault
	// paramsRead has the names that the bot has asked for, if it was given any parameters.
	paramsRead map[string]bool
	// endedBullets holds the bot's bullets that have hit or missed, by their ids.
	endedBullets []engine.Bullet

	// instance is nil from a trap or a discard until the next round.
	instance        *sandbox.Instance
	instances       int
	address         uint32
	attached, ready bool
	request         request
	// toolkit is nil until the instance first uses it.
	toolkit *toolkit.Toolkit
	// loadFault is set once an instance has failed to load. It is not tried again.
	loadFault *frame.Fault

	bank *sandbox.Bank
	fuel fuelAccount
	// stalled says that the bot ran out of fuel, and is part of the way through its work.
	stalled              bool
	skipsInARow, skipped int
	// maySkip is how many ticks in a row the bot may skip in this round.
	maySkip int
	// slowToLoad says that the bot has needed most of the fuel that it has for loading.
	slowToLoad bool
	// These count what the bot has given since it last ended a tick.
	commands, messages, messageBytes int

	// penalty is what the next orders must carry out, if anything.
	penalty frame.FaultKind
	faults  []frame.Fault
	// trace goes to the log with the fault that is being reported.
	trace string

	journal   *journal
	colors    frame.Colors
	recolored bool
	pen       uint32
	toOwner   []Message
}

// New loads a seat's bot, with any files that it kept from earlier battles. With keepPrivate, it keeps what
// the owner sees of each tick. A bot that cannot load is no error: it has a LoadFault, and fails each round.
func New(r *recipe.Recipe, seat int, program *guest.Program, kept folder.Files, keepPrivate bool) (*Pilot, error) {
	p := &Pilot{
		runtime: runtime{seat: seat, queue: newQueue()},
		recipe:  r, names: r.CallSigns(), program: program, bank: sandbox.NewBank(r.FuelPerTick), pen: white,
	}
	p.paramsRead = map[string]bool{}
	p.explained = map[frame.Fault]frame.Fault{}
	p.helm.KeepsNaN = p.isJava()
	for other, s := range r.Seats {
		if other != seat && s.Team != 0 && s.Team == r.Seats[seat].Team {
			p.teammates = append(p.teammates, other)
		}
	}
	if keepPrivate {
		p.journal = newJournal()
	}
	if err := p.openFolder(kept); err != nil {
		return nil, err
	}
	return p, p.load()
}

func (p *Pilot) load() error {
	// The bot's seed is a hash, so that it cannot work out the battle's seed from its own random numbers.
	seed := sha256.Sum256(fmt.Appendf(nil, "gunheat bot %d %d %d", p.recipe.Seed, p.seat, p.instances))
	instance, err := p.program.Start(p, seed, p.journal)
	if err != nil {
		return fmt.Errorf("start bot %q: %w", p.names[p.seat], err)
	}
	instance.PauseWith(p.program.Pause)
	p.instance = instance
	p.attached = false
	p.ready = false
	p.request = request{}
	p.instances++
	p.fuel.tracer = p.program.NewTracer(instance)
	p.fuel.work = work{funds: sandbox.LoadFuel}
	p.watch(nil)
	left, stop := instance.Resume(sandbox.LoadFuel)
	p.fuel.work.spent = sandbox.LoadFuel - left
	p.slowToLoad = p.slowToLoad || left < sandbox.LoadFuel/2
	switch stop {
	case sandbox.Yielded:
		p.watch(p.fuel.sampler)
		return nil
	case sandbox.OutOfFuel:
		p.loadFault = new(p.failedToLoad())
	default:
		p.loadFault = new(p.here(faultOf(instance.Err())))
	}
	p.Close()
	return nil
}

// LoadFault says why the bot could not load, or is nil.
func (p *Pilot) LoadFault() *frame.Fault {
	if p.loadFault == nil {
		return nil
	}
	return new(p.explain(*p.loadFault))
}

// Kind is the kind of tank that the bot asked for as it loaded.
func (p *Pilot) Kind() engine.Kind {
	advanced := p.class == abi.AdvancedRobot || p.class == abi.TeamRobot
	return engine.Kind{Advanced: advanced, Droid: p.droid, Sentry: p.sentry}
}

// StartRound runs the bot until it has given the round's first orders.
// Those, and each tick's until the next round, are written to orders.
func (p *Pilot) StartRound(world *engine.World, orders *engine.Orders) error {
	p.world, p.orders = world, orders
	p.stalled = false
	p.skipsInARow = 0
	p.handedIn = false
	p.commands = 0
	p.messages = 0
	p.maySkip, p.messageBytes = maxSkipsInARow, 0
	if p.instance == nil && p.loadFault == nil {
		if err := p.load(); err != nil {
			return err
		}
	}
	if p.loadFault != nil {
		p.discard(frame.CrashFault, *p.loadFault)
	} else {
		p.direct(p.startRound())
	}
	p.settleOrders()
	p.journal.order(orders)
	return nil
}

// AfterTick shows the bot the tick that was just played, and runs it until it has given its next orders.
func (p *Pilot) AfterTick() {
	p.bank.Tick()
	p.noteEndedBullets()
	if p.journal != nil {
		p.journal.sense(p.world.Events(p.seat))
	}
	switch {
	case p.instance == nil:
		p.handedIn = false
	case p.stalled:
		p.carryOn()
	default:
		p.skipsInARow = 0
		p.commands = 0
		p.messages = 0
		p.messageBytes = 0
		p.direct(p.afterTick())
	}
	if !p.handedIn || p.penalty != "" {
		p.settleOrders()
	}
	p.journal.order(p.orders)
	p.fuel.endTick(p.inPlay())
}

// inPlay reports whether the bot still has a part in the round: it has not died, crashed or been stopped.
func (p *Pilot) inPlay() bool {
	return p.instance != nil && p.phase != finished && !p.world.Halted(p.seat)
}

func (p *Pilot) direct(directive abi.Directive) {
	if directive != sleep {
		p.block().writeDirective(directive, &p.runtime)
		p.resume()
	}
}

// carryOn resumes a bot that has just missed a tick.
func (p *Pilot) carryOn() {
	p.skipped++
	p.handedIn = false
	p.skipsInARow++
	if p.skipsInARow > p.maySkip {
		p.discard(frame.FuelFault, p.skippedTooMany())
		return
	}
	p.queue.miss(p.world.Events(p.seat), p.world.Tick)
	p.resume()
}

func (p *Pilot) resume() {
	halted := !p.inPlay()
	fuel := p.bank.Balance()
	if halted {
		fuel = max(fuel, 0) + unwindFuel
	}
	late := p.stalled
	if !late {
		p.fuel.work = work{funds: fuel, tick: p.world.Tick}
	}
	p.instance.SetTick(p.world.TotalTicks)
	left, stop := p.instance.Resume(fuel)
	p.fuel.spend(fuel - left)
	if p.journal != nil {
		p.journal.private.Fuel += fuel - left
	}
	if halted {
		left = max(left-unwindFuel, 0)
	}
	p.bank.Settle(left)
	p.stalled = stop == sandbox.OutOfFuel
	switch {
	case stop == sandbox.Yielded:
		p.finishWork(late)
	case stop == sandbox.Ended:
		p.discard(frame.CrashFault, p.here(faultOf(p.instance.Err())))
	case p.stalled && halted:
		p.discard(frame.FuelFault, p.failedToStop())
	}
}

// discard ends the instance for a fault. The next round gets a fresh one.
func (p *Pilot) discard(kind frame.FaultKind, fault frame.Fault) {
	p.noteFault(kind, fault)
	p.Close()
	p.stalled = false
	if !p.world.Halted(p.seat) {
		p.penalty = kind
	}
}

// settleOrders writes the orders of a bot that handed none in, and adds any penalty.
func (p *Pilot) settleOrders() {
	o := p.orders
	switch {
	case p.handedIn:
	case p.stalled && p.world.Tick > 0:
		// As in Robocode, a late bot's last scan and messages are repeated.
		*o = engine.Orders{Scan: o.Scan, Messages: o.Messages}
	default:
		o.Clear()
	}
	o.Disable = p.penalty == frame.CrashFault
	o.Forfeit = p.penalty == frame.FuelFault
	p.penalty = ""
}

// Private returns what the owner sees of the bot since the last call. It needs keepPrivate.
func (p *Pilot) Private() frame.Private {
	record := p.journal.finishTick()
	record.Seat, record.Skipped = p.seat, p.stalled
	return record
}

// SkippedTicks counts the ticks that were played without the bot, for want of fuel.
func (p *Pilot) SkippedTicks() int { return p.skipped }

// MetLimits reports whether the limits on fuel or memory may have affected what the bot has done. Any fault
// counts, since an interpreter reports a full memory or stack as an ordinary error.
func (p *Pilot) MetLimits() bool {
	refusedMemory := p.instance != nil && p.instance.RefusedMemory()
	return refusedMemory || p.slowToLoad || p.fuel.read || p.skipped > 0 || len(p.faults) > 0
}

// Close ends the bot's instance.
func (p *Pilot) Close() {
	if p.instance != nil {
		p.instance.Close()
		p.instance = nil
		p.toolkit = nil
	}
}
