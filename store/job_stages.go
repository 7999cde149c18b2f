package store

// stage is how far a job has come. It is stored in the column "job" of battles and versions, which is NULL
// once there is nothing left to do.
type stage string

// The stages, in the order in which a job passes through them.
const (
	// stageBlocked is a battle that waits for a bot's build, or a sample's build that nothing has needed yet.
	stageBlocked stage = "blocked"
	// stageHeld can run, but waits in the database until its owner's queue has a free place on the bus.
	stageHeld stage = "held"
	// stageOffered is on the bus, where any worker can claim it.
	stageOffered stage = "offered"
	// stageClaimed is with a worker.
	stageClaimed stage = "claimed"
)

// These are SQL, for a WHERE or a SET. They spell out the stages, because a database uses a partial index
// only for values that it can see when it plans the query.
const (
	jobBlocked = `job = '` + string(stageBlocked) + `'`
	jobHeld    = `job = '` + string(stageHeld) + `'`
	jobOffered = `job = '` + string(stageOffered) + `'`
	jobClaimed = `job = '` + string(stageClaimed) + `'`
)

// These are SQL conditions that hold for several stages.
const (
	jobBeforeBus    = `job IN ('` + string(stageBlocked+`', '`+stageHeld) + `')`
	jobAwaitsWorker = `job IN ('` + string(stageHeld+`', '`+stageOffered) + `')`
	jobOnBus        = `job IN ('` + string(stageOffered+`', '`+stageClaimed) + `')`
	jobUnclaimed    = `job IN ('` + string(stageBlocked+`', '`+stageHeld+`', '`+stageOffered) + `')`
	jobUnblocked    = `job IN ('` + string(stageHeld+`', '`+stageOffered+`', '`+stageClaimed) + `')`
)
