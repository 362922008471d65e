package setup

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/sys/version"
	"stele-context/internal/tools/call"
)

// An Action is what a change does to a file.
type Action string

// The actions.
const (
	Add       Action = "add"
	Update    Action = "update"
	Remove    Action = "remove"
	Unchanged Action = "unchanged"
	// Skip is for a client that reads no file of a project.
	Skip   Action = "skip"
	Refuse Action = "refuse"
)

// A Change is what is to happen to one file.
type Change struct {
	// Client is empty for an instruction file.
	Client string `json:"client,omitempty"`
	Title  string `json:"-"`
	Path   string `json:"path,omitempty"`
	Action Action `json:"action"`
	// Command is what the client will run, and Previous what it ran before, if that differs.
	Command  []string `json:"command,omitempty"`
	Previous []string `json:"previous_command,omitempty"`
	// Mode is the one that the entry will choose, if any.
	Mode string `json:"-"`
	// TurnsOn is a key that the entry gains.
	TurnsOn string `json:"turns_on,omitempty"`
	// Forwards are the variables that the entry begins to pass on.
	Forwards []string `json:"forwards,omitempty"`
	// Text is the entry as a file of its own, or the paragraph.
	Text   string `json:"text,omitempty"`
	Reason string `json:"reason,omitempty"`

	file file
	// edit turns the file's text into the new one. Nil stands for no file.
	edit func(*string) (*string, error)
}

// A Request says what the clients' files should hold.
type Request struct {
	// Root is the project whose files to change, without links. Empty means the user's files.
	Root string
	// Program is the absolute path of this program.
	Program string
	// Mode is passed to the server. Empty leaves an entry's mode as it is, and gives a new one mode agent.
	Mode   string
	Remove bool
}

// program is a bare name in a project's file, which is shared with people whose paths differ.
func (r Request) program() string {
	if r.Root != "" {
		return version.Name
	}
	return r.Program
}

// Snippet returns a whole file that holds only the server's entry.
func (c Client) Snippet(r Request) string {
	text, _ := c.edit(nil, r, &Change{}) // Only an existing text can be refused.
	return orEmpty(text)
}

// Plan works out the change to the client's file, and writes nothing.
func (c Client) Plan(r Request) *Change {
	change := &Change{Client: c.Name, Title: c.Title}
	f, ok := c.file(r.Root)
	if !ok {
		change.Action, change.Reason = Skip, c.Title+" reads no file of a project; set it up without --scope project"
		return change
	}
	if !r.Remove {
		change.Text = c.Snippet(r)
	}
	return change.plan(f, func(text *string) (*string, error) {
		edited, err := c.edit(text, r, change)
		if err == nil && change.Writes() && !c.readsBack(edited, change.Command) {
			err = errors.New("the entry cannot be changed safely; is a key set twice?")
		}
		return edited, err
	})
}

// edit returns the text as the request wants it, and describes the difference in change.
func (c Client) edit(text *string, r Request, change *Change) (*string, error) {
	text, err := c.editCommand(text, r, change)
	if err != nil || r.Remove {
		return text, err
	}
	edited := *text
	switch format, isJSON := c.format.(jsonFormat); {
	case c.strips != nil:
		edited, err = c.forward(edited, change)
	// The other modes are too large to put into every conversation unasked.
	case isJSON && c.loadKey != "" && change.InAgentMode():
		if edited, err = format.turnOn(edited, c.loadKey); edited != *text {
			change.TurnsOn = c.loadKey
		}
	}
	if edited != *text && change.Action == Unchanged {
		change.Action = Update
	}
	return &edited, err
}

func (c Client) editCommand(text *string, r Request, change *Change) (*string, error) {
	old, err := c.format.read(orEmpty(text))
	change.Action = Unchanged
	switch {
	case err != nil || old == nil && r.Remove:
		return text, err
	case old == nil:
		change.Action, change.Mode = Add, cmp.Or(r.Mode, string(call.Agent))
		change.Command = c.commandLine(nil, r.program(), change.Mode)
		added, err := c.format.add(text, change.Command)
		return &added, err
	case len(old.line) == 0:
		return nil, errNoCommand
	case r.Remove:
		change.Action, change.Previous = Remove, old.line
		return c.format.remove(*text)
	}
	change.Command = c.commandLine(old.line, r.program(), r.Mode)
	change.Mode = cmp.Or(flagValue(change.Command, modeFlag), old.envMode)
	if slices.Equal(old.line, change.Command) {
		return text, nil
	}
	change.Action, change.Previous = Update, old.line
	updated, err := c.format.update(*text, old.line, change.Command)
	return &updated, err
}

// readsBack reports whether text parses and has that command line, or for nil no entry.
func (c Client) readsBack(text *string, line []string) bool {
	got, err := c.format.read(orEmpty(text))
	if got == nil {
		return err == nil && line == nil
	}
	return line != nil && slices.Equal(got.line, line)
}

func (c *Change) plan(f file, edit func(*string) (*string, error)) *Change {
	c.Path, c.file, c.edit = f.path(), f, edit
	_, err := c.edited()
	c.refuse(err)
	return c
}

func (c *Change) edited() (*string, error) {
	text, err := c.file.read()
	if err != nil {
		return nil, err
	}
	return c.edit(text)
}

func (c *Change) refuse(err error) {
	if err != nil {
		c.Action, c.Reason, c.Command, c.Previous, c.Forwards, c.TurnsOn = Refuse, err.Error(), nil, nil, nil, ""
	}
}

// InAgentMode reports whether the change leaves an entry that chooses mode agent.
func (c *Change) InAgentMode() bool {
	mode, _ := call.ParseMode(c.Mode)
	return mode == call.Agent
}

// Writes reports whether the change alters its file.
func (c *Change) Writes() bool { return c.Action == Add || c.Action == Update || c.Action == Remove }

// Apply makes the change, or turns it into a refusal. It reads the file again, as a running client
// may have saved it while the user was being asked.
func (c *Change) Apply() {
	if !c.Writes() {
		return
	}
	text, err := c.edited()
	switch {
	case err != nil || !c.Writes():
	case text != nil:
		err = c.file.write(*text)
	case !c.file.isLink():
		err = c.file.delete()
	case strings.HasPrefix(filepath.Ext(c.file.name), ".json"):
		err = c.file.write("{}\n")
	default:
		err = c.file.write("")
	}
	c.refuse(err)
}

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
