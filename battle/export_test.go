package battle

// FuelSpent is all that the bots have used since they loaded.
func (b *Battle) FuelSpent() (fuel int64) {
	for _, p := range b.botSeats {
		fuel += p.FuelSpent()
	}
	return fuel
}
