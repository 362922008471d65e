package cli

import (
	"errors"

	"stele-context/internal/tools"
)

// checkFlag is no argument of the tool, as only a command has an exit code.
var checkFlag = tools.Arg{Name: "check", Type: "boolean", Help: "Exit with 1 if there is a violation, or no rule to check."}

const checkedTool = "get_boundary_violations"

// errCheckFailed sets the exit code of a command whose output already says what is wrong.
var errCheckFailed = errors.New("the check failed")

// verdict applies --check to a reply. A lost rules file must not turn a build green.
func (in *invocation) verdict(reply *tools.Reply) error {
	if !in.isOn(checkFlag.Name) {
		return nil
	}
	switch r := reply.Value.(type) {
	case tools.NoBoundaries:
		return errCheckFailed
	case tools.BoundaryViolations:
		if r.Total > 0 {
			return errCheckFailed
		}
	}
	return nil
}
