package league

// Member is one of the bots of a ladder's entrant.
type Member struct {
	// ActiveVersionID is empty if no version that its owner chose has built.
	ActiveVersionID string
	Retired         bool
}

// Lineup returns the ids of the versions that an entrant fields, leader first. It returns none if the
// entrant cannot play, which is when its owner is banned or any one of its bots cannot fight.
func Lineup(members []Member, ownerBanned bool) []string {
	if ownerBanned {
		return nil
	}
	var versionIDs []string
	for _, member := range members {
		if member.Retired || member.ActiveVersionID == "" {
			return nil
		}
		versionIDs = append(versionIDs, member.ActiveVersionID)
	}
	return versionIDs
}
