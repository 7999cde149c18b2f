package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api/access"
)

type sendToBotRequest struct {
	ID   string `path:"id"`
	Body access.Send
}

type sendToWatchedBotRequest struct {
	Token string `path:"token"`
	Body  access.Send
}

func (a *API) ownerMessageRoutes() {
	const how = "Answers once the message is stored with the frame of its tick. " +
		"After a 503 or no answer, send it again with the same id."
	route(a, huma.Operation{
		OperationID: "tellBot", Method: http.MethodPost, Path: "/battles/{id}/messages", Security: signedIn,
		Summary: "Send the caller's running bot a message", Description: how,
	}, a.sendToBot)
	route(a, huma.Operation{
		OperationID: "tellWatchedBot", Method: http.MethodPost, Path: "/watch/{token}/messages", Security: signedIn,
		Summary: "Send the caller's running bot a message, by watch token", Description: how,
	}, func(ctx context.Context, in *sendToWatchedBotRequest) (*answer[access.Receipt], error) {
		b, err := a.watched(ctx, in.Token)
		if err != nil {
			return nil, err
		}
		return respond(a.Gate.SendOwnerMessage(ctx, caller(ctx), b, in.Body))
	})
}

func (a *API) sendToBot(ctx context.Context, in *sendToBotRequest) (*answer[access.Receipt], error) {
	b, err := a.Gate.Battle(ctx, caller(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return respond(a.Gate.SendOwnerMessage(ctx, caller(ctx), b, in.Body))
}
