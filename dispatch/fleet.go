package dispatch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
)

const (
	// liveFor is how long a worker counts as live after a report.
	liveFor = 3 * job.ReportInterval
	// rememberFor is how long jobs wait for a worker that has gone, in case it is only restarting.
	rememberFor = time.Minute
	// rollCallTime is how long a new gateway takes to hear from every worker.
	rollCallTime = job.ReportInterval / 2
)

// fleet is the workers that this gateway has heard from lately.
type fleet struct {
	since time.Time

	mu      sync.Mutex
	workers map[string]heard
}

type heard struct {
	report job.Report
	at     time.Time
}

func newFleet() *fleet { return &fleet{since: time.Now(), workers: map[string]heard{}} }

func (f *fleet) hear(report job.Report) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.workers[report.ID] = heard{report, time.Now()}
}

// complete reports whether this gateway has been up for long enough to have heard from every worker.
func (f *fleet) complete() bool { return time.Since(f.since) > rollCallTime }

// within returns the latest reports that are newer than an age, in a stable order.
func (f *fleet) within(age time.Duration) []job.Report {
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.DeleteFunc(f.workers, func(_ string, w heard) bool { return time.Since(w.at) > rememberFor })
	reports := []job.Report{}
	for _, w := range f.workers {
		if time.Since(w.at) <= age {
			reports = append(reports, w.report)
		}
	}
	slices.SortFunc(reports, func(a, b job.Report) int { return cmp.Compare(a.ID, b.ID) })
	return reports
}

func (f *fleet) largestBudget() (largest int64) {
	for _, report := range f.within(rememberFor) {
		largest = max(largest, report.MemoryBudget)
	}
	return largest
}

// Workers returns the latest report of each live worker.
func (d *Dispatcher) Workers() []job.Report {
	return slices.DeleteFunc(d.fleet.within(liveFor), func(r job.Report) bool { return r.Leaving })
}

// Languages says of each language whether a live worker can build it. A language is missing
// until some worker has tested its toolchains.
func (d *Dispatcher) Languages() []source.Support { return bestSupport(d.Workers()) }

func bestSupport(reports []job.Report) []source.Support {
	best := []source.Support{}
	for _, report := range reports {
		for _, support := range report.Languages {
			i := slices.IndexFunc(best, func(s source.Support) bool { return s.Language == support.Language })
			if i < 0 {
				best = append(best, support)
			} else if support.Ready && !best[i].Ready {
				best[i] = support
			}
		}
	}
	return best
}

// CannotBuild says why no worker will build a language, and what to install. It returns "" if
// one will, and also while it is too soon to tell.
func (d *Dispatcher) CannotBuild(language source.Language) string {
	reports := d.fleet.within(rememberFor)
	testing := slices.ContainsFunc(d.Workers(), func(r job.Report) bool { return r.Languages == nil })
	if testing || !d.fleet.complete() {
		return ""
	}
	for _, support := range bestSupport(reports) {
		if support.Language != language || support.Ready {
			continue
		}
		problem := fmt.Sprintf("no worker of this server can build %s (%s)", support.Title, support.Problem)
		if support.Install != "" {
			problem += "; its operator can add it with: " + support.Install
		}
		return problem
	}
	return ""
}
