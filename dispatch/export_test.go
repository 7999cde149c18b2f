package dispatch

// These tasks run every ten minutes. A test advances the store's clock, and then runs them itself.
var (
	ApplyRetention = (*Dispatcher).applyRetention
	ExpireAccounts = (*Dispatcher).expireAccounts
	ExpireRooms    = (*Dispatcher).expireRooms
)
