package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/store"
)

// MessageList is a page of a mailbox.
type MessageList struct {
	Messages []store.Message `json:"messages" doc:"Oldest first. Ask again after the last seq until none come."`
}

type messagesRequest struct {
	After int64 `query:"after" minimum:"0" doc:"The seq of the last message that the caller has."`
	Limit int   `query:"limit" minimum:"1" maximum:"1000" default:"1000"`
}

func (a *API) mailboxRoutes() {
	route(a, huma.Operation{
		OperationID: "listMyMessages", Method: http.MethodGet, Path: "/me/messages", Security: signedIn, Summary: "Read the caller's mailbox",
	}, func(ctx context.Context, in *messagesRequest) (*answer[MessageList], error) {
		messages, err := a.Store.Messages(ctx, caller(ctx).ID, in.After, in.Limit)
		return &answer[MessageList]{MessageList{messages}}, err
	})
}
