package api

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// maxConsumers is the length of each of the lists of heavy users.
const maxConsumers = 20

// ServerUsage is who uses the server.
type ServerUsage struct {
	Storage   dispatch.Capacity `json:"storage" doc:"The whole database, in bytes."`
	ByCPU     []Consumer        `json:"byCpu" doc:"The users who took the most CPU time, and those with the most battles waiting."`
	ByStorage []Consumer        `json:"byStorage" doc:"The users who store the most."`
}

// Consumer is a user, with what they take of the server.
type Consumer struct {
	Key        string  `json:"key"`
	Name       string  `json:"name"`
	Standing   string  `json:"standing" enum:"account,guest,banned,left,server" doc:"The server's own two users have the ladders' battles, the samples and the house bots."`
	CPUSeconds float64 `json:"cpuSeconds" doc:"Builds and battles in the last hour, on the workers that run now."`
	Running    int     `json:"running"`
	Queued     int     `json:"queued"`
	Bots       int64   `json:"bots" doc:"Bytes of sources and modules."`
	store.Storage
	StrangersMail int64 `json:"strangersMail" doc:"Bytes of mail from other people's battles and tournaments."`
}

type userKey struct {
	Key string `path:"key" doc:"The user's key."`
}

func (a *API) usageRoutes() {
	route(a, huma.Operation{
		OperationID: "getUsage",
		Method:      http.MethodGet,
		Path:        "/usage",
		Security:    admins,
		Summary:     "Say how full the server is, and who uses its CPU and its disk",
	}, a.getUsage)
	route(a, huma.Operation{
		OperationID: "cancelBattlesOf",
		Method:      http.MethodPost,
		Path:        "/usage/{key}/cancel",
		Security:    admins,
		Metadata:    slow,
		Summary:     "Cancel all of a user's battles, but for their tournaments' matches",
		Description: "Their comparisons stop too, and can be resumed.",
	}, a.cancelBattlesOf)
	route(a, huma.Operation{
		OperationID: "deleteHistoryOf",
		Method:      http.MethodDelete,
		Path:        "/usage/{key}/history",
		Security:    admins,
		Metadata:    slow,
		Summary:     "Delete a user's finished battles, comparisons and mail",
		Description: "Battles in which other people took part go too. Tournaments and the ladders' standings stay.",
	}, a.deleteHistoryOf)
	route(a, huma.Operation{
		OperationID: "deleteUser",
		Method:      http.MethodDelete,
		Path:        "/users/{name}",
		Security:    admins,
		Metadata:    slow,
		Summary:     "Delete a banned user, as they could have deleted themselves",
	}, a.deleteUser)
}

func (a *API) getUsage(ctx context.Context, _ *struct{}) (*answer[ServerUsage], error) {
	cpu := a.Dispatcher.CPUByUser()
	heaviestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(cpu[b], cpu[a]), cmp.Compare(a, b)) }
	heaviest := slices.SortedFunc(maps.Keys(cpu), heaviestFirst)
	busiest, err := a.Store.BusiestUsers(ctx, maxConsumers)
	if err != nil {
		return nil, err
	}
	heaviest = append(heaviest[:min(len(heaviest), maxConsumers)], busiest...)
	slices.SortFunc(heaviest, heaviestFirst)
	largest, err := a.Store.LargestUsers(ctx, maxConsumers)
	if err != nil {
		return nil, err
	}
	usage := ServerUsage{Storage: a.Dispatcher.Capacity()}
	usage.ByCPU, err = a.describeConsumers(ctx, slices.Compact(heaviest), cpu)
	if err != nil {
		return nil, err
	}
	usage.ByStorage, err = a.describeConsumers(ctx, largest, cpu)
	return respond(usage, err)
}

// describeConsumers leaves out any user who is gone.
func (a *API) describeConsumers(ctx context.Context, ids []string, cpu map[string]time.Duration) ([]Consumer, error) {
	consumers := []Consumer{}
	for _, id := range ids {
		c, err := a.Store.Consumer(ctx, id)
		if store.MissingAs(err, nil) != nil {
			return nil, err
		}
		if err != nil {
			continue
		}
		consumers = append(consumers, Consumer{
			Key:           c.ID,
			Name:          c.Name,
			Standing:      standingOf(c),
			CPUSeconds:    cpu[id].Round(time.Millisecond).Seconds(),
			Running:       c.Running,
			Queued:        c.Queued,
			Bots:          c.BotBytes,
			Storage:       c.Storage,
			StrangersMail: c.StrangersMail,
		})
	}
	return consumers, nil
}

func standingOf(c store.Consumer) string {
	switch {
	case store.IsServer(c.ID):
		return "server"
	case c.Deleted:
		return "left"
	case c.Banned:
		return "banned"
	case c.Guest:
		return "guest"
	}
	return "account"
}

var errNoKey = huma.Error404NotFound("no user has that key")

func (a *API) cancelBattlesOf(ctx context.Context, in *userKey) (*struct{}, error) {
	user, err := a.Store.Consumer(ctx, in.Key)
	if err != nil {
		return nil, store.MissingAs(err, errNoKey)
	}
	a.Log.Info("cancelled a user's battles", "admin", caller(ctx).Name, "user", user.Name, "owner", user.ID)
	if err := a.Dispatcher.CancelBattlesOf(ctx, user.ID); err != nil {
		return nil, err
	}
	return nil, a.Store.TellCancelled(ctx, user.ID, "")
}

func (a *API) deleteHistoryOf(ctx context.Context, in *userKey) (*struct{}, error) {
	user, err := a.Store.Consumer(ctx, in.Key)
	if err != nil {
		return nil, store.MissingAs(err, errNoKey)
	}
	a.Log.Info("deleted a user's history", "admin", caller(ctx).Name, "user", user.Name, "owner", user.ID)
	return nil, a.Dispatcher.DeleteHistory(ctx, user.ID, true)
}

func (a *API) deleteUser(ctx context.Context, in *userName) (*struct{}, error) {
	user, err := a.Store.UserByName(ctx, in.Name)
	if err != nil {
		return nil, store.MissingAs(err, errNoUser)
	}
	if !user.Banned {
		return nil, huma.Error409Conflict("only a banned user can be deleted: ban them first")
	}
	a.Log.Info("deleted a user", "admin", caller(ctx).Name, "user", user.Name)
	return nil, a.Dispatcher.DeleteUser(ctx, user.ID)
}
