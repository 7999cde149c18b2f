//go:build linux

package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gunheat/gunheat/battle/toolkit"
	"github.com/gunheat/gunheat/sdk/abi"
)

const searchTarget = 1.3

type searchSize struct{ points, dimensions, k int }

// searchSizes are that of the heavy part, and that of a gun at the end of a battle.
var searchSizes = []searchSize{{4096, 6, 16}, {25_000, 9, 50}}

// search times the toolkit's search beside the same in native C, on the same points.
func (r *rig) search(ctx context.Context) (lines []line, err error) {
	dir := filepath.Join(r.scratch, "heavy")
	err = execute(ctx, dir, "clang-19", "-O2", "-o", "tree", "tree.c", "-lm")
	if err != nil {
		return nil, err
	}
	for _, size := range searchSizes {
		ours, err := toolkitSearch(size)
		if err != nil {
			return nil, err
		}
		args := []string{strconv.Itoa(size.points), strconv.Itoa(size.dimensions), strconv.Itoa(size.k)}
		p, err := startPeer(ctx, dir, "./tree", args...)
		if err != nil {
			return nil, err
		}
		defer p.close()
		times, err := r.interleave(agreeing([]gunner{inProcess(ours), p.aim}, max(r.shots/4, 1))...)
		if err != nil {
			return nil, err
		}
		work := fmt.Sprintf("The toolkit's %d nearest of %d, in %d dimensions", size.k, size.points, size.dimensions)
		lines = append(lines, noSlowerThan(work, times[0], "native", times[1], searchTarget))
	}
	return lines, nil
}

// freeAccount lets the toolkit work without a bot.
type freeAccount struct{}

func (freeAccount) Charge(int64) {}

func (freeAccount) Hold(int) bool { return true }

// toolkitSearch makes the requests that an SDK would, with the numbers that tree.c draws.
func toolkitSearch(size searchSize) (func() (float64, error), error) {
	state := uint32(1)
	draw := func() float64 {
		state = state*1664525 + 1013904223
		return float64(state) / (1 << 32)
	}
	var numbers [abi.NumberCapacity]float64
	putPoint := func() {
		numbers[1] = float64(size.dimensions)
		for d := range size.dimensions {
			numbers[2+d] = draw()
		}
	}
	kit := toolkit.New(freeAccount{}, 800, 600)
	numbers[0] = float64(size.dimensions)
	copy(numbers[1:], slices.Repeat([]float64{1}, size.dimensions))
	id, err := kit.Do(abi.NewNeighbors, float64(size.points), &numbers)
	for i := 0; i < size.points && err == nil; i++ {
		putPoint()
		numbers[0] = draw()
		_, err = kit.Do(abi.AddPoint, float64(id), &numbers)
	}
	return func() (sum float64, err error) {
		numbers[0] = float64(size.k)
		putPoint()
		count, err := kit.Do(abi.FindNearest, float64(id), &numbers)
		for i := range count {
			sum += numbers[i] * numbers[count+i] / float64(i+1)
		}
		return sum, err
	}, err
}

// aim makes a peer a gunner.
func (p *peer) aim(shots int) (sum float64, took time.Duration, err error) {
	err = p.ask(strconv.Itoa(shots), "aimed ", &sum, &took)
	return sum, took, err
}
