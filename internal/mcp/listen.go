package mcp

import "context"

// listen holds a subscription open until either side ends it. The tool list is fixed for the life
// of a process, so nothing is due between the acknowledgement and the end.
func (s *session) listen(ctx context.Context, r *request) *outgoing {
	var params struct {
		Notifications *struct {
			Tools bool `json:"toolsListChanged"`
		} `json:"notifications"`
	}
	if err := r.decodeParams(&params); err != nil {
		return r.fail(err)
	}
	if params.Notifications == nil {
		return r.fail(errorf(codeInvalidParams, `subscriptions/listen needs "notifications", such as {"toolsListChanged":true}.`))
	}
	honoured := object{}
	if params.Notifications.Tools {
		honoured["toolsListChanged"] = true
	}
	meta := func() object { return object{metaPrefix + "subscriptionId": r.ID} }
	r.send(notification("notifications/subscriptions/acknowledged", object{"_meta": meta(), "notifications": honoured}))

	select {
	case <-ctx.Done():
	case <-s.deaf:
	}
	if context.Cause(ctx) != errWithdrawn {
		// The specification's page on subscriptions asks for the first, that on cancellation for the second.
		r.send(r.succeed(object{"_meta": meta()}))
		r.send(notification("notifications/cancelled", object{"_meta": meta(), "requestId": r.ID}))
	}
	return nil
}
