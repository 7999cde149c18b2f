package dispatch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// ShowcaseID is the id of the melee that the server plays by itself, for its front page.
const ShowcaseID = "showcase"

const (
	showcaseSeats = 8
	// settlingTime is how long a new server builds no spare samples, so that its workers start quickly and its
	// first visitor does not wait.
	settlingTime = 15 * time.Second
)

// AddSamples makes the samples bots of the sample user, built by ordinary jobs, and asks for the
// showcase. What is already there is left alone.
func (d *Dispatcher) AddSamples(ctx context.Context, samples []bots.Sample) error {
	showcase := store.Battle{ID: ShowcaseID, OwnerID: store.SampleUser, Recipe: recipe.Default()}
	showcase.Recipe.Seed = 1
	showcase.Recipe.Rounds = 2
	showcase.Recipe.Width = 1000
	showcase.Recipe.Height = 750
	var names []string
	var seats []store.Seat
	for _, sample := range samples {
		v, _, err := d.Upload(ctx, store.SampleUser, sample.Name, sample.Upload)
		if err != nil {
			return fmt.Errorf("add the sample %s: %w", sample.Name, err)
		}
		// Every worker can build JavaScript. The duck never moves, so it is left out.
		if v.Language == source.JavaScript && slices.Contains(sample.Ladders, "melee") && sample.Name != "duck" {
			names = append(names, sample.Name)
			seats = append(seats, store.Seat{VersionID: v.ID, State: v.State})
		}
	}
	if len(seats) == 0 {
		return nil
	}
	for i := range showcaseSeats {
		showcase.Recipe.Seats = append(showcase.Recipe.Seats, recipe.Seat{Name: names[i%len(seats)]})
		showcase.Seats = append(showcase.Seats, seats[i%len(seats)])
	}
	if err := d.store.DeleteFailedBattle(ctx, ShowcaseID); err != nil {
		return err
	}
	return d.Play(ctx, []store.Battle{showcase})
}

// buildSampleIfIdle starts the build of one sample that no battle has needed yet, if nothing else is being built.
func (d *Dispatcher) buildSampleIfIdle(ctx context.Context) error {
	if time.Since(d.fleet.since) < settlingTime {
		return nil
	}
	var lanes []job.Lane
	for _, support := range d.Languages() {
		if support.Ready {
			lanes = append(lanes, job.BuildLane(support.Language))
		}
	}
	return d.store.WakeSampleIfIdle(ctx, lanes)
}

// EnterSamples puts stored samples on their ladders, where each appears once it is built.
func (d *Dispatcher) EnterSamples(ctx context.Context, samples []bots.Sample, teams [][]string) error {
	enter := func(ladder, name string, members ...string) error {
		var ids []string
		for _, member := range members {
			bot, err := d.store.Bot(ctx, store.SampleUser, member)
			if err != nil {
				return fmt.Errorf("enter the sample %s: %w", member, err)
			}
			ids = append(ids, bot.ID)
		}
		return d.store.EnterLadder(ctx, ladder, store.SampleUser, name, ids)
	}
	for _, sample := range samples {
		for _, ladder := range sample.Ladders {
			if err := enter(ladder, sample.Name, sample.Name); err != nil {
				return err
			}
		}
	}
	for _, team := range teams {
		if err := enter("teams", teamName(team), team...); err != nil {
			return err
		}
	}
	return nil
}

// teamName counts a team's members, as in "1 shepherd and 4 hound".
func teamName(team []string) (name string) {
	for i, member := range team {
		if slices.Index(team, member) < i {
			continue
		}
		if i > 0 {
			name += " and "
		}
		others := slices.DeleteFunc(slices.Clone(team), func(other string) bool { return other == member })
		name += fmt.Sprint(len(team)-len(others), " ", member)
	}
	return name
}
