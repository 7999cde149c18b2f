package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// Job is a battle or a build as an admin sees it: with its owner and its cost, and nothing of its bots.
type Job struct {
	ID       string    `json:"id" doc:"The start of its id in the logs. No route but this one's cancel takes it."`
	Kind     string    `json:"kind" enum:"live,batch,room,ladder,contest,replay,build" doc:"A contest is a battle of a tournament, a comparison or a quiet batch. A replay is a finished battle that is played again."`
	Owner    string    `json:"owner"`
	OwnerKey string    `json:"ownerKey" doc:"The logs name the owner by this."`
	Since    time.Time `json:"since" doc:"When it began on its worker, or joined the queue."`

	Worker     string  `json:"worker,omitempty"`
	CPUSeconds float64 `json:"cpuSeconds,omitempty" doc:"What it has used on this worker."`
	Memory     int64   `json:"memory,omitempty" doc:"Bytes set aside for it."`

	Seats    int             `json:"seats,omitempty"`
	Rounds   int             `json:"rounds,omitempty"`
	Pace     int             `json:"pace,omitempty"`
	Language source.Language `json:"language,omitempty" doc:"A build's."`
}

// JobList is a page of jobs.
type JobList struct {
	Jobs []Job `json:"jobs" doc:"Oldest first."`
	More
}

// OpenRoom is a room as an admin sees it. It has no id, since that would let them in.
type OpenRoom struct {
	Host    string `json:"host"`
	Members int    `json:"members"`
	Seats   int    `json:"seats"`
	Playing bool   `json:"playing"`
}

// OpenRoomList is some rooms.
type OpenRoomList struct {
	Rooms []OpenRoom `json:"rooms" doc:"Newest first."`
}

type jobsRequest struct {
	Paging
	State string `query:"state" enum:"running,queued" default:"running"`
	Owner string `query:"owner" maxLength:"100" doc:"Only the jobs of the user who has this key."`
}

var jobKinds = map[store.Kind]string{
	store.KindLive:    "live",
	store.KindBatch:   "batch",
	store.KindRoom:    "room",
	store.KindLadder:  "ladder",
	store.KindContest: "contest",
}

func (a *API) jobRoutes() {
	route(a, huma.Operation{
		OperationID: "listJobs",
		Method:      http.MethodGet,
		Path:        "/jobs",
		Security:    admins,
		Summary:     "List the battles and builds that are running, or queued, with their owners",
	}, a.listJobs)
	route(a, huma.Operation{
		OperationID: "cancelJob",
		Method:      http.MethodPost,
		Path:        "/jobs/{id}/cancel",
		Security:    admins,
		Summary:     "Cancel anyone's battle",
		Description: "Its owner gets a message. A ladder, a comparison or a tournament plays the battle again.",
	}, a.cancelJob)
	route(a, huma.Operation{
		OperationID: "listOpenRooms",
		Method:      http.MethodGet,
		Path:        "/open-rooms",
		Security:    admins,
		Summary:     "List the newest 100 rooms, listed or not, with their hosts",
	}, a.listOpenRooms)
}

func (a *API) listJobs(ctx context.Context, in *jobsRequest) (*answer[JobList], error) {
	open, err := a.Store.OpenJobs(ctx, in.State == store.Running, in.Owner, in.page())
	costs := a.Dispatcher.RunningJobs()
	jobs, more := cutPage(in.Paging, open, func(j store.OpenJob) (string, Job) {
		return j.ShortID, Job{
			ID:         j.ShortID,
			Kind:       kindOfJob(j),
			Owner:      j.Owner,
			OwnerKey:   j.OwnerID,
			Since:      j.Since,
			Worker:     j.Worker,
			CPUSeconds: costs[j.ID].CPU.Round(time.Millisecond).Seconds(),
			Memory:     costs[j.ID].Memory,
			Seats:      j.Seats,
			Rounds:     j.Rounds,
			Pace:       j.Pace,
			Language:   j.Language,
		}
	})
	return respond(JobList{jobs, more}, err)
}

func kindOfJob(j store.OpenJob) string {
	switch {
	case j.Lane.Builds():
		return "build"
	case j.Rerun:
		return "replay"
	}
	return jobKinds[j.Kind]
}

var errNoUnfinishedBattle = huma.Error404NotFound("no such battle is queued or running: it may have just ended")

func (a *API) cancelJob(ctx context.Context, in *pathID) (*struct{}, error) {
	b, err := a.Store.UnfinishedBattle(ctx, in.ID)
	if err == nil {
		err = a.Dispatcher.Cancel(ctx, b)
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, dispatch.ErrEnded) {
		return nil, errNoUnfinishedBattle
	}
	if err != nil {
		return nil, err
	}
	a.Log.Info("cancelled a battle", "admin", caller(ctx).Name, "battle", b.ID, "owner", b.OwnerID)
	return nil, a.Store.TellCancelled(ctx, b.OwnerID, b.ID)
}

func (a *API) listOpenRooms(ctx context.Context, _ *struct{}) (*answer[OpenRoomList], error) {
	lobbies, err := a.Store.OpenRooms(ctx)
	rooms := make([]OpenRoom, len(lobbies))
	for i := range lobbies {
		listing := lobbies[i].Listing()
		rooms[i] = OpenRoom{
			Host:    listing.Host,
			Members: listing.Members,
			Seats:   listing.Seats,
			Playing: listing.Playing,
		}
	}
	return respond(OpenRoomList{rooms}, err)
}
