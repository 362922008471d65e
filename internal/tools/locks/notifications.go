package locks

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

var NotificationsTool = call.Declare(call.Tool{
	Name: "get_notifications", Group: "messages", Mode: call.Standard, ReadOnly: true, OwnView: true,
	Description: "Agents' messages and file events of the last 24 hours, newest first. Pass the last latest_timestamp as since for new ones.",
	Example:     "get-notifications --agent-id reviewer",
}, getNotifications)

var SendMessageTool = call.Declare(call.Tool{
	Name: "send_message", Group: "messages", Mode: call.Standard, Additive: true, OwnView: true,
	Description: "Tell the other agents, or the one named by to, something that get_notifications shows for 24 hours. To keep it, annotate.",
	Example:     `send-message "The schema is frozen" --to reviewer`,
}, sendMessage)

// maxMessageBytes lets a message fit a default reply.
const maxMessageBytes = 4000

type sendMessageArgs struct {
	Content string `json:"content" is:"required" help:"The text."`
	To      string `json:"to" help:"The agent it is for. Without it, everyone."`
	call.ActingAgent
}

// SentMessage is the result of send_message.
type SentMessage struct {
	Sent      bool    `json:"sent"`
	ID        int     `json:"id"`
	Agent     string  `json:"agent_id"`
	To        string  `json:"to,omitempty"`
	CreatedAt float64 `json:"created_at"`
}

func sendMessage(c *call.Call, args *sendMessageArgs) (sent SentMessage, err error) {
	if strings.TrimSpace(args.Content) == "" {
		return sent, call.UsageError("The message is empty.", "Give its text as content.")
	}
	if len(args.Content) > maxMessageBytes {
		return sent, call.UsageError(fmt.Sprintf("The message has %d bytes; the limit is %d.", len(args.Content), maxMessageBytes),
			"Store the text as an annotation, and send its id.")
	}
	if err := call.CheckAgents(args.Agent, args.To); err != nil {
		return sent, err
	}
	err = c.Remember(func(tx *store.Tx) error {
		n, err := coord.Send(tx, c.Actor(args.Agent), args.To, args.Content, store.Now())
		sent = SentMessage{err == nil, n.ID, n.Agent, n.To, n.At}
		return err
	})
	if errors.Is(err, coord.ErrTooManyMessages) {
		err = &call.Error{Message: fmt.Sprintf("Not sent: the limit is %d messages in 24 hours.", coord.MaxMessages), Hint: "Use an annotation instead."}
	}
	return sent, err
}

type notificationsArgs struct {
	Since       float64 `json:"since" help:"Only those after this time, in Unix seconds."`
	ExcludeSelf string  `json:"exclude_self" help:"Leave out what this agent did. It is also the reader, unless one is named."`
	Limit       int     `json:"limit" default:"20" is:"limit" help:"The most rows; 0 for all."`
	Offset      int     `json:"offset" help:"How many rows to pass over."`
	Full        bool    `json:"full" cli:"true" help:"Add each row's worktree."`
	call.ActingAgent
}

// Notifications is the result of get_notifications.
type Notifications struct {
	Notifications []Notification `json:"notifications"`
	Count         int            `json:"count"`
	// Latest is the time of the newest, or since if there is none.
	Latest float64 `json:"latest_timestamp"`
}

// A Notification is a file event or, with the type "message" and no path, a message.
type Notification struct {
	ID        int     `json:"id"`
	Path      *string `json:"document_path"`
	Type      string  `json:"change_type"`
	Agent     string  `json:"agent_id"`
	CreatedAt float64 `json:"created_at"`
	Worktree  string  `json:"worktree_root,omitempty"`
	// Paths and Count are set for an event about many files.
	Paths   []string `json:"document_paths,omitempty"`
	Count   int      `json:"document_count,omitempty"`
	Content string   `json:"content,omitempty"`
	To      string   `json:"to,omitempty"`
}

func getNotifications(c *call.Call, args *notificationsArgs) (Notifications, error) {
	filter := coord.Filter{Reader: cmp.Or(args.Agent, c.Agent(args.ExcludeSelf)), NotBy: args.ExcludeSelf, Since: args.Since}
	result := Notifications{Latest: args.Since}
	var rows []Notification
	err := c.Recall(func(tx *store.Tx) error {
		for _, n := range coord.Notifications(tx, filter, store.Now()) {
			rows, result.Latest = append(rows, notificationRow(n, args.Full)), max(result.Latest, n.At)
		}
		return nil
	})
	result.Notifications = call.PageOf(c, "notifications", rows, args.Offset, args.Limit)
	result.Count = len(result.Notifications)
	return result, err
}

func notificationRow(n store.Notification, full bool) Notification {
	row := Notification{ID: n.ID, Type: n.Type, Agent: n.Agent, CreatedAt: n.At, Content: n.Content, To: n.To}
	if len(n.Paths) > 0 {
		row.Path = new(n.Paths[0])
	}
	if n.Count > 1 {
		row.Paths, row.Count = n.Paths, n.Count
	}
	if full {
		row.Worktree = n.Worktree
	}
	return row
}
