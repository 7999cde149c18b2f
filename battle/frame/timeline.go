package frame

// Timeline is a whole battle in brief, for a viewer to chart without fetching every frame.
type Timeline struct {
	Step  int            `json:"step" doc:"The frames between two samples. Of a seat's marks of one kind, only the first in each step is listed."`
	Seats []SeatTimeline `json:"seats"`
}

// SeatTimeline is one seat's part of a Timeline. Marks are seqs.
type SeatTimeline struct {
	Energy []int `json:"energy" doc:"At seq 0, step, 2 × step and so on, rounded up."`
	Hits   []int `json:"hits" doc:"Where a bullet hit this tank."`
	Skips  []int `json:"skips" doc:"Where its bot ran out of fuel. Only for the seats that the receiver may see inside."`
	Faults []int `json:"faults"`
}

// Outline is all that a viewer needs of a replay file besides its frames.
type Outline struct {
	Battle   Battle   `json:"battle" doc:"A seat is open if the file holds its private parts."`
	Result   Result   `json:"result"`
	Timeline Timeline `json:"timeline"`
}
