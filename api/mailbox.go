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

// ReadMark is how far a user has read.
type ReadMark struct {
	Seq int64 `json:"seq" minimum:"0" doc:"The last message to mark. The mark never goes back."`
}

type messagesRequest struct {
	After int64 `query:"after" minimum:"0" doc:"The seq of the last message that the caller has."`
	Limit int   `query:"limit" minimum:"1" maximum:"1000" default:"1000"`
}

func (a *API) mailboxRoutes() {
	route(a, huma.Operation{
		OperationID: "listMyMessages",
		Method:      http.MethodGet,
		Path:        "/me/messages",
		Security:    signedIn,
		Summary:     "Read the caller's mailbox",
	}, func(ctx context.Context, in *messagesRequest) (*answer[MessageList], error) {
		messages, err := a.Store.Messages(ctx, caller(ctx).ID, in.After, in.Limit)
		return &answer[MessageList]{MessageList{messages}}, err
	})
	route(a, huma.Operation{
		OperationID: "markRead",
		Method:      http.MethodPut,
		Path:        "/me/messages/read",
		Security:    signedIn,
		Summary:     "Mark the caller's messages as read",
		Description: "A message that is marked is kept until it is 30 days old. The others stay until the mailbox is full.",
	}, func(ctx context.Context, in *struct{ Body ReadMark }) (*answer[store.Mailbox], error) {
		if err := a.Store.MarkRead(ctx, caller(ctx).ID, in.Body.Seq); err != nil {
			return nil, err
		}
		a.Dispatcher.NotifyUser(caller(ctx).ID)
		mailbox, err := a.Store.Mailbox(ctx, caller(ctx).ID)
		return &answer[store.Mailbox]{mailbox}, err
	})
}
