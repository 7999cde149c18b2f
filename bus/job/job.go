// Package job is what gateways and workers say to each other.
//
// A job carries only an id. A worker claims it from any gateway, gets and puts blobs, and
// finishes it. Every job may arrive twice, and every request is idempotent.
package job

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/room"
)

// protocol changes when a worker and a gateway of different releases could misread each other.
const protocol = 4

// Release names all that a worker and a gateway must agree on.
func Release(v frame.Versions) string {
	return fmt.Sprintf("protocol %d, rules %d, ABI %d, fuel %d", protocol, v.Rules, v.ABI, v.Fuel)
}

// Lane is one queue of jobs. Workers pull from each lane separately, so none waits for another.
type Lane string

// The lanes of battles. Someone is waiting for a live one.
const (
	Live  Lane = "live"
	Batch Lane = "batch"
)

// BuildLane is the lane for uploads in a language. Those of no known language have a lane too,
// from which any worker can explain the problem.
func BuildLane(language source.Language) Lane {
	if language == "" {
		return "build-unknown"
	}
	return Lane("build-" + language)
}

// Lanes lists every lane.
func Lanes() []Lane {
	lanes := []Lane{Live, Batch, BuildLane("")}
	for _, language := range source.Languages {
		lanes = append(lanes, BuildLane(language))
	}
	return lanes
}

// Builds tells a lane of builds from a lane of battles.
func (l Lane) Builds() bool { return l != Live && l != Batch }

// Job is a version to build or a battle to play.
type Job struct {
	Lane Lane   `json:"lane"`
	ID   string `json:"id"`
}

// Attr names the job in a log.
func (j Job) Attr() slog.Attr {
	if j.Lane.Builds() {
		return slog.String("build", j.ID)
	}
	return slog.String("battle", j.ID)
}

// Lease is one worker's attempt at a job.
type Lease struct {
	Job
	Worker string `json:"worker"`
	// LeaseID is a fencing token. It is drawn anew for each attempt, and only the holder of the
	// latest may fail the job.
	LeaseID string `json:"ticket"`
}

// ClaimRequest asks for a job's settings, and says what the worker has room for.
type ClaimRequest struct {
	Lease
	Load Load `json:"load"`
}

// Verdict is a gateway's answer to a claim.
type Verdict string

// The verdicts.
const (
	Granted Verdict = "granted"
	// Later: another worker has the job, or this one has no room for it.
	Later Verdict = "later"
	// Gone: the job has ended, and its delivery can be acknowledged.
	Gone Verdict = "gone"
)

// Claim answers a ClaimRequest. A granted one has Build or Battle.
type Claim struct {
	Verdict Verdict `json:"verdict"`
	// Delay is how long the job should stay in its lane, if the verdict is Later.
	Delay time.Duration `json:"delay,omitempty"`
	// Suspect marks a job's last attempt. It runs in a process of its own, so that if it is
	// what kills workers, it takes no other job along.
	Suspect bool `json:"suspect,omitempty"`
	// Needs is the job as the worker's Load will list it.
	Needs  Running `json:"needs,omitzero"`
	Build  *Build  `json:"build,omitempty"`
	Battle *Battle `json:"battle,omitempty"`
}

// Build is an upload to turn into a module.
type Build struct {
	FileName string `json:"fileName"`
	Source   string `json:"source"`
}

// Battle is all that a worker needs to play.
type Battle struct {
	Recipe recipe.Recipe `json:"recipe"`
	// Modules holds a blob's hash for each seat.
	Modules []string `json:"modules"`
	Pace    int      `json:"pace"`
	// Frames are published only if asked for. A replay is recorded if asked for, or if the battle meets its limits.
	Frames bool `json:"frames"`
	Record bool `json:"record"`
	// LiftBudget is for playing a battle again in which no bot ran short of fuel.
	LiftBudget bool `json:"liftBudget,omitempty"`
	// Elapsed is the time since an earlier attempt began the battle.
	Elapsed time.Duration `json:"elapsed,omitempty"`
	// Room is nil unless people drive. Their seats have no module.
	Room *room.Rules `json:"room,omitempty"`
}

// Outcome is how a job ended: with a Failure, or with one of Built and Played.
type Outcome struct {
	Failure string  `json:"failure,omitempty"`
	Built   *Built  `json:"built,omitempty"`
	Played  *Played `json:"played,omitempty"`
	// HeaviestSeat is the seat that used the most fuel, in a battle that failed for want of CPU time.
	HeaviestSeat *int `json:"culprit,omitempty"`
}

// Built is a finished build. Module is empty if the upload did not build.
type Built struct {
	Language    source.Language     `json:"language"`
	Module      string              `json:"module,omitempty"`
	Memory      int64               `json:"memory,omitempty"`
	Diagnostics []source.Diagnostic `json:"diagnostics"`
	// CodeSize is Robocode's measure of a Java robot, and 0 for any other bot.
	CodeSize int `json:"codeSize,omitempty"`
	// Unavailable says that it failed for want of a compiler or of elapsed time, and not through its source.
	Unavailable bool `json:"unavailable,omitempty"`
}

// Played is a finished battle, with the hashes of its replay and private parts if it was recorded.
type Played struct {
	Result  frame.Result `json:"result"`
	Replay  string       `json:"replay,omitempty"`
	Private string       `json:"private,omitempty"`
	// MetLimits says that fuel or memory may have had a say, so that another release could play it differently.
	MetLimits bool `json:"metLimits,omitempty"`
}

// ReleaseRequest gives a job up.
type ReleaseRequest struct {
	Lease
	// Untouched says that the worker never began on it, and so published nothing.
	Untouched bool `json:"untouched,omitempty"`
}

// FinishRequest ends a job. An outcome too large for one message travels as a blob of JSON.
type FinishRequest struct {
	Lease
	Outcome     Outcome `json:"outcome"`
	OutcomeBlob string  `json:"outcomeBlob,omitempty"`
}

// MaxBlobBytes bounds a blob. The largest are the replays of very long melees.
const MaxBlobBytes = 256 << 20

// PieceBytes is the size of every piece of a blob but its last. As base64, a piece still fits
// the 1 MiB that NATS takes. Stored blobs depend on it.
const PieceBytes = 512 << 10

// Piece is a part of a blob. A request for one leaves out Content and Last.
type Piece struct {
	Hash    string `json:"hash"`
	Index   int    `json:"index"`
	Content []byte `json:"content,omitempty"`
	Last    bool   `json:"last,omitempty"`
}

// Hash is a blob's name.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Pieces cuts a blob up. An empty blob has one empty piece.
func Pieces(content []byte) []Piece {
	hash := Hash(content)
	var pieces []Piece
	for {
		size := min(len(content), PieceBytes)
		pieces = append(
			pieces,
			Piece{Hash: hash, Index: len(pieces), Content: content[:size], Last: size == len(content)},
		)
		content = content[size:]
		if len(content) == 0 {
			return pieces
		}
	}
}

// Report is what a worker tells every gateway about itself, each ReportInterval.
type Report struct {
	ID           string  `json:"id"`
	Release      string  `json:"release"`
	Slots        int     `json:"slots"`
	MemoryBudget int64   `json:"memoryBudget"`
	MemoryUsed   int64   `json:"memoryUsed"`
	Battles      int     `json:"battles"`
	Builds       int     `json:"builds"`
	Ticks        int64   `json:"ticks"`
	TickRate     float64 `json:"tickRate"`
	Goroutines   int     `json:"goroutines"`
	// HeapBytes is what the last garbage collection found alive.
	HeapBytes int64 `json:"heapBytes"`
	// Languages is nil until the worker has tested its toolchains.
	Languages []source.Support `json:"languages"`
	Leaving   bool             `json:"leaving,omitempty"`
	Jobs      []Running        `json:"jobs,omitempty"`
	// CPUByUser is what the heaviest users' builds and battles have taken in the last hour, by the users' ids.
	CPUByUser map[string]time.Duration `json:"cpuByUser,omitempty"`
}

// ReportInterval is the time between a worker's reports.
const ReportInterval = time.Second
