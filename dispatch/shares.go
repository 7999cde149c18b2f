package dispatch

import "slices"

// demand is how many bytes one of a user's battles has on the bus.
type demand struct {
	ownerID string
	bytes   int64
}

// fairShares says how much each demand may keep of a budget. The budget is divided equally among users, and each
// user's part among their battles. Whoever needs less than an equal part keeps everything, and the others
// divide what that leaves.
func fairShares(demands []demand, budget int64) []int64 {
	byOwner := map[string][]int64{}
	for _, d := range demands {
		byOwner[d.ownerID] = append(byOwner[d.ownerID], d.bytes)
	}
	var totals []int64
	for _, sizes := range byOwner {
		var total int64
		for _, size := range sizes {
			total += size
		}
		totals = append(totals, total)
	}
	perOwner := highestLevel(totals, budget)
	perBattle := map[string]int64{}
	for ownerID, sizes := range byOwner {
		perBattle[ownerID] = highestLevel(sizes, perOwner)
	}
	shares := make([]int64, len(demands))
	for i, d := range demands {
		shares[i] = min(d.bytes, perBattle[d.ownerID])
	}
	return shares
}

// highestLevel returns the largest cap under which some sizes fit a budget.
func highestLevel(sizes []int64, budget int64) int64 {
	left := budget
	for i, size := range slices.Sorted(slices.Values(sizes)) {
		equalPart := left / int64(len(sizes)-i)
		if size > equalPart {
			return equalPart
		}
		left -= size
	}
	return budget
}
