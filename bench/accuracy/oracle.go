package accuracy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"

	"stele-context/bench/harness"
)

// A declaration is one row of an oracle's outline.
type declaration struct {
	File, Name, Kind string
	Line, End        int
	// Scope tells namesakes in one file apart. Overloads share it.
	Scope string
	// Optional marks what an outline may list or leave out, such as a local function or a field.
	Optional bool
}

// A question is what an oracle reads. Its paths start at the top of the checkout.
type question struct {
	Language string   `json:"language"`
	Root     string   `json:"root"`
	Files    []string `json:"files"`
	// Sample holds candidates, one a line, when their renames are asked for.
	Sample string `json:"-"`
}

// A site is a line of a file.
type site struct {
	File string
	Line int
}

// MarshalJSON writes a site as [path, line].
func (s site) MarshalJSON() ([]byte, error) { return json.Marshal([]any{s.File, s.Line}) }

func (s *site) UnmarshalJSON(text []byte) error {
	return json.Unmarshal(text, &[]any{&s.File, &s.Line})
}

// An importGraph is an oracle's answer about the imports of the files that it analysed.
type importGraph struct {
	Files   []string
	Imports []trueImport
}

// A trueImport is an import with the files of the checkout that it names.
type trueImport struct {
	File, Specifier string
	Line            int
	Targets         []string
	// Unbuilt says that the oracle has no answer, having looked for build output that is not there.
	Unbuilt bool
}

// An oracle answers a question about the sandbox's tree without the product's help.
type oracle[Answer any] struct {
	name string
	// source is a glob for the files that hold its logic: editing one voids cached answers.
	// An oracle without one is asked every time.
	source string
	ask    func(*harness.Sandbox, question) (Answer, error)
}

func pythonOracle[Answer any](name, script string) oracle[Answer] {
	source := filepath.Join(harness.OracleFolder, script)
	return oracle[Answer]{name, source, func(s *harness.Sandbox, q question) (answer Answer, err error) {
		python, err := filepath.Abs(filepath.Join(harness.OracleFolder, ".venv", "bin", "python"))
		if err != nil {
			return answer, err
		}
		return askScript[Answer](s, python, source, q)
	}}
}

func nodeOracle[Answer any](name, module string) oracle[Answer] {
	source := filepath.Join(harness.OracleFolder, "dist", module)
	return oracle[Answer]{name, source, func(s *harness.Sandbox, q question) (Answer, error) {
		return askScript[Answer](s, "node", source, q)
	}}
}

func askScript[Answer any](s *harness.Sandbox, interpreter, script string, q question) (answer Answer, err error) {
	if script, err = filepath.Abs(script); err != nil {
		return answer, err
	}
	input, err := json.Marshal(q)
	if err != nil {
		return answer, err
	}
	cmd := s.Command(interpreter, script)
	cmd.Stdin = bytes.NewReader(input)
	output, err := harness.Run(cmd)
	if err != nil {
		return answer, fmt.Errorf("%w\ndocs/internals/benchmarks.md#running-the-accuracy-benchmark says how to install the oracles", err)
	}
	err = json.Unmarshal([]byte(output.Stdout), &answer)
	return answer, err
}
