package cli

import (
	"errors"

	"stele-context/internal/tools/call"
)

// checkFlag is no argument of the tool, as only a command has an exit code.
var checkFlag = call.Arg{Name: "check", Type: "boolean", Help: "Exit with 1 if there is a violation, or no rule to check."}

// errCheckFailed sets the exit code of a command whose output already says what is wrong.
var errCheckFailed = errors.New("the check failed")

// verdict applies --check to a reply.
func (in *invocation) verdict(reply *call.Reply) error {
	if in.isOn(checkFlag.Name) && reply.Tool.Fails(reply.Value) {
		return errCheckFailed
	}
	return nil
}
