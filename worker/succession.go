package worker

const errDiverged = failure("the worker that took the battle over plays it differently from the one that began it")

// diverged fails a battle whose stored ticks this worker has played in another way than their checksum says.
// Workers of one release should never differ, so this guards against a change that kept its version number.
func (m *match) diverged(storedTicks int) error {
	m.log.Error("the stored ticks are not the ones that this worker plays", "ticks", storedTicks)
	return errDiverged
}
