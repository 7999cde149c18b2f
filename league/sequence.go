package league

import "math"

const (
	// falseAlarms is how often, at most, an interval may ever miss the truth.
	falseAlarms = 0.05
	// priorTrials tunes the interval for differences of about 1/√priorTrials standard deviations.
	priorTrials = 2
	// unseenSwing is added to each opponent's spread as if one more trial had swung by so much.
	// Without it, a few trials that happen to agree would claim to be exact.
	unseenSwing = 0.05
	// Small gains may be paid for by rare losses that have not come yet, which fools a t-test. So
	// the spread also allows for one trial that swings by some times the mean, up to a limit.
	reversalSize, maxReversal = 5, 0.4
	// minPasses is how many trials an opponent needs before their spread means anything.
	minPasses = 4
)

// series is the running mean and sum of squared deviations of one opponent's trials.
type series struct {
	count         int
	mean, squares float64
}

func (s *series) add(x float64) {
	s.count++
	step := x - s.mean
	s.mean += step / float64(s.count)
	s.squares += step * (x - s.mean)
}

// Estimate is a difference in score share, NEW minus OLD, from -1 to 1.
type Estimate struct {
	Difference float64    `json:"difference" doc:"NEW's share of the score minus OLD's, from -1 to 1."`
	Interval   [2]float64 `json:"interval" doc:"A 95% interval that holds however often it is looked at."`
}

// estimate returns the mean over opponents that have all had the same number of trials.
//
// The interval is the confidence sequence of the sequential t-test with a normal mixture: the
// means against which the likelihood ratio, mixed over effect sizes and free of scale, has not
// reached 1/falseAlarms. It shrinks with the spread that was seen, which is what pairing lowers.
// Differences between opponents are not noise, so only the spread within each counts, with
// Welch's degrees of freedom.
func estimate(opponents ...series) Estimate {
	passes := opponents[0].count
	count := float64(len(opponents))
	var mean, squares, squaresSquared float64
	for _, s := range opponents {
		spread := s.squares + unseenSwing*unseenSwing
		mean += s.mean / count
		squares += spread
		squaresSquared += spread * spread
	}
	e := Estimate{Difference: mean, Interval: [2]float64{-1, 1}}
	if passes < minPasses {
		return e
	}
	trials := float64(passes) * count
	reversal := min(reversalSize*math.Abs(mean), maxReversal)
	variance := (squares + reversal*reversal) / (trials - count)
	freedom := float64(passes-1) * squares * squares / squaresSquared
	shrink := priorTrials / (trials + priorTrials)
	bound := math.Pow(falseAlarms*falseAlarms*shrink, 1/(freedom+1))
	if bound > shrink {
		radius := math.Sqrt(variance / trials * freedom * (1 - bound) / (bound - shrink))
		e.Interval = [2]float64{max(mean-radius, -1), min(mean+radius, 1)}
	}
	return e
}
