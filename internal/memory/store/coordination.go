package store

// A Lock is an agent's advisory claim on a file. Its key is the path, so it spans worktrees.
type Lock struct {
	Agent    string  `json:"agent"`
	Worktree string  `json:"worktree"`
	LockedAt float64 `json:"locked_at"`
	// TTL is the length, in seconds, that a refresh gives it unless told otherwise.
	TTL       float64 `json:"ttl"`
	ExpiresAt float64 `json:"expires_at"`
}

// Held reports whether the lock is in force at that time. The zero Lock never is.
func (l Lock) Held(now float64) bool { return now < l.ExpiresAt }

// A Conflict is a stolen lock or a refused change. Its key is its id.
type Conflict struct {
	ID   int    `json:"id"`
	Path string `json:"path"`
	// Holder had the lock, if there was one, and Agent made the call.
	Holder     string  `json:"holder,omitempty"`
	Agent      string  `json:"agent"`
	Type       string  `json:"type"`
	Expected   *int64  `json:"expected,omitempty"`
	Actual     *int64  `json:"actual,omitempty"`
	Resolution string  `json:"resolution"`
	At         float64 `json:"at"`
}

// An Agent is a server process. Its key is its id.
type Agent struct {
	ID        string  `json:"id"`
	Worktree  string  `json:"worktree"`
	PID       int     `json:"pid"`
	StartedAt float64 `json:"started_at"`
	Heartbeat float64 `json:"heartbeat"`
	Stopped   bool    `json:"stopped,omitempty"`
}

// A Notification is a file event or a message. Its key is its id.
type Notification struct {
	ID       int     `json:"id"`
	Type     string  `json:"type"`
	Agent    string  `json:"agent"`
	Worktree string  `json:"worktree"`
	At       float64 `json:"at"`
	// Paths are the first of the Count files that an event concerns.
	Paths []string `json:"paths,omitempty"`
	Count int      `json:"count,omitempty"`
	// Content and To are a message's. Without To it is for everyone.
	Content string `json:"content,omitempty"`
	To      string `json:"to,omitempty"`
}

// An Override puts a file in the index or keeps it out, whatever the ignore rules say. Its key is the path.
type Override struct {
	Include bool    `json:"include"`
	Agent   string  `json:"agent"`
	At      float64 `json:"at"`
}

// The tables through which agents work together.
var (
	Locks     = Table[Lock]{"locks"}
	Conflicts = Table[Conflict]{"conflicts"}
	Agents    = Table[Agent]{"agents"}
	Overrides = Table[Override]{"overrides"}
	// Messages take their ids from Notifications, but are kept apart so that file events never push one out.
	Notifications = Table[Notification]{"notifications"}
	Messages      = Table[Notification]{"messages"}
)
