package worker

import "github.com/gunheat/gunheat/bus"

const errDiverged = failure("the worker that took the battle over plays it differently from the one that began it")

// checkSuccession refuses to carry on from stored ticks that this worker has played in another way.
// Workers of one release never should differ, so this guards against a change that kept its version.
func (m *match) checkSuccession(publisher *bus.Publisher) error {
	stored := publisher.InheritedChecksum
	if stored != 0 && stored != m.battle.Referee().Hash() {
		m.log.Error("the stored ticks are not the ones that this worker plays", "ticks", publisher.Next())
		return errDiverged
	}
	return nil
}
