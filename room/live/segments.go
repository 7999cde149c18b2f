package live

import (
	"errors"
	"slices"
)

const (
	// segmentBytes is the size at which a segment is closed. Larger ones mean larger commits, and smaller
	// ones more writes to the database.
	segmentBytes = 1 << 10
	// maxBacklog is how many closed segments may wait for the database before the battle waits too.
	// That many still fit one commit.
	maxBacklog = 200
)

var errSegmentsLost = errors.New("the database has lost some of the drivers' inputs")

// Segment is a part of the input log.
type Segment struct {
	// Number counts the battle's segments from 0, and First is the seq of the tick at which this one begins.
	Number int
	First  int
	// Changes is a run of encoded drive.Change, or a piece of a game's steps.Log.
	Changes []byte
}

// segmentLog is a record that is cut into segments.
//
// Each commit holds every segment that the database may lack. The last of them is open, and still grows.
// A segment goes to the database only after a commit has shown it closed. So the database and the
// last commit together hold the whole record, and rival workers never keep different segments.
type segmentLog struct {
	// unkept is the segments that the database may lack.
	unkept []Segment
	// keeping counts the first of those, which are on their way to the database. kept says how that went.
	keeping int
	kept    chan error
}

// newSegmentLog carries on from the segments that the database has, and those of the last commit.
// It also returns all that they hold.
func newSegmentLog(kept, lastCommit []Segment) (l *segmentLog, earlier []byte, err error) {
	l = &segmentLog{unkept: []Segment{{}}, kept: make(chan error, 1)}
	segments := kept
	if len(lastCommit) > 0 {
		first := lastCommit[0].Number
		if first > len(kept) {
			return nil, nil, errSegmentsLost
		}
		segments = slices.Concat(kept[:first], lastCommit)
		l.unkept = lastCommit
	}
	for _, segment := range segments {
		earlier = append(earlier, segment.Changes...)
	}
	return l, earlier, nil
}

func (l *segmentLog) open() *Segment {
	return &l.unkept[len(l.unkept)-1]
}

// writeAcross adds content of any size in a tick, and closes each segment that it fills.
func (l *segmentLog) writeAcross(seq int, content []byte) {
	for len(content) > 0 {
		if len(l.open().Changes) >= segmentBytes {
			l.unkept = append(l.unkept, Segment{Number: l.open().Number + 1, First: seq})
		}
		open := l.open()
		size := min(len(content), segmentBytes-len(open.Changes))
		open.Changes = append(open.Changes, content[:size]...)
		content = content[size:]
	}
}

// toCommit returns the segments for a commit that ends before the tick next.
// It closes the battle's very first segment at once. A successor that finds that one in the
// database, but finds no commit, then knows that the commits were lost.
func (l *segmentLog) toCommit(next int, roundOver bool) []Segment {
	open := l.open()
	if open.Number == 0 || roundOver || len(open.Changes) >= segmentBytes {
		l.unkept = append(l.unkept, Segment{Number: open.Number + 1, First: next})
	}
	return l.unkept
}

// allowedBacklog is how many closed segments may be unkept when the latest ticks are told. The first
// segment may not: once anybody has seen a tick, no successor may start the battle over.
func (l *segmentLog) allowedBacklog() int {
	if l.unkept[0].Number == 0 {
		return 0
	}
	return maxBacklog
}

// keep sends the closed segments to the database in the background. It waits only for as long as
// more than backlog of them are unkept. Call it only after a commit.
func (l *segmentLog) keep(output Recorder, backlog int) error {
	for {
		closed := len(l.unkept) - 1
		if l.keeping == 0 {
			if closed == 0 {
				return nil
			}
			l.keeping = closed
			batch := slices.Clone(l.unkept[:closed])
			go func() { l.kept <- output.Keep(batch) }()
		}
		answered := len(l.kept) > 0
		if !answered && closed <= backlog {
			return nil
		}
		if err := <-l.kept; err != nil {
			return err
		}
		l.unkept = l.unkept[l.keeping:]
		l.keeping = 0
	}
}
