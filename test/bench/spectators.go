//go:build linux

package main

import (
	"context"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/test/bench/serving"
)

const (
	audienceTarget       = 1.3
	spectatorBytesTarget = 12_000
	frameDelayTarget     = 150 * time.Millisecond
)

func (r *rig) audience(ctx context.Context) ([]line, error) {
	cost, err := serving.Audience(ctx, r.program, r.spectators, r.passes, r.watch/5)
	if err != nil {
		return nil, err
	}
	work := fmt.Sprint(r.spectators, " spectators: ")
	ratio := float64(cost.Serve) / float64(cost.Bare)
	return []line{
		{
			work + "a frame to one",
			cost.Serve.String(),
			"bare writes " + cost.Bare.String(),
			fmt.Sprintf("%.2f× the time", ratio),
			verdict(fmt.Sprintf("%g×", audienceTarget), ratio <= audienceTarget),
		},
		{
			work + "memory for one",
			fmt.Sprintf("%.1f kB", float64(cost.Bytes)/1000),
			"",
			"",
			verdict(fmt.Sprint(spectatorBytesTarget/1000, " kB"), cost.Bytes <= spectatorBytesTarget),
		},
		{work + "dropped", fmt.Sprint(cost.Dropped), "", "", verdict("0", cost.Dropped == 0)},
	}, nil
}

func (r *rig) live(ctx context.Context) ([]line, error) {
	delays, err := serving.LiveBattles(ctx, r.program, r.liveBattles, r.watch)
	if err != nil {
		return nil, err
	}
	return []line{
		{
			fmt.Sprint(r.liveBattles, " live battles: p99 frame delay"),
			fmt.Sprintf(
				"%v (median %v), on %.2f cores",
				delays.P99.Round(time.Millisecond),
				delays.Median.Round(time.Millisecond),
				delays.Cores,
			),
			"the clock",
			"",
			verdict(frameDelayTarget.String(), delays.P99 < frameDelayTarget),
		},
	}, nil
}
