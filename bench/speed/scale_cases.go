package speed

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// A scaleCase is a project that can be written in any size, and a question about it.
type scaleCase struct {
	// unit names what the size counts.
	unit  string
	files func(n int) map[string]string
	args  []string
	check func(n int, output string) error
}

// C# classes without a namespace all see each other, which invites work for every pair. Each uses the next.
var chainCase = scaleCase{
	unit: "C# files",
	files: func(n int) map[string]string {
		const class = "public class Link%d\n{\n    public object Next() { return new Link%d(); }\n}\n"
		files := map[string]string{}
		for i := range n {
			files[chainFile(i)] = fmt.Sprintf(class, i, (i+1)%n)
		}
		return files
	},
	args:  []string{"get-blast-radius", "--file", chainFile(2), "--depth", "2"},
	check: checkChain,
}

func chainFile(i int) string { return fmt.Sprintf("Link%d.cs", i) }

// checkChain makes sure that the third class reaches the two before it and nothing else.
func checkChain(_ int, output string) error {
	var reply struct {
		Result struct {
			ByDepth map[string][]string `json:"impacted_by_depth"`
		}
	}
	if err := json.Unmarshal([]byte(output), &reply); err != nil {
		return err
	}
	want := map[string][]string{"1": {chainFile(1)}, "2": {chainFile(0)}}
	if !maps.EqualFunc(reply.Result.ByDepth, want, slices.Equal) {
		return fmt.Errorf("get_blast_radius should give %v: %.500s", want, output)
	}
	return nil
}

var (
	goFamilyCase = familyCase("Go types with one method name", ".go",
		"package jobs\n\ntype Runner interface {\n\tRun() int\n}\n",
		"package jobs\n\ntype Job%[1]d struct{}\n\nfunc (Job%[1]d) Run() int { return %[1]d }\n\nfunc start%[1]d(job Job%[1]d) int { return job.Run() }\n")
	javaFamilyCase = familyCase("Java types with one method name", ".java",
		"package jobs;\n\ninterface Runner {\n  int Run();\n}\n",
		"package jobs;\n\nclass Job%[1]d implements Runner {\n  public int Run() { return %[1]d; }\n  static int start(Job%[1]d job) { return job.Run(); }\n}\n")
)

// familyCase asks for the references to an interface's method. Each type implements it, and has
// one call of it, in a file of its own.
func familyCase(unit, extension, contract, implementation string) scaleCase {
	return scaleCase{
		unit: unit,
		files: func(n int) map[string]string {
			files := map[string]string{"jobs/Runner" + extension: contract}
			for i := range n {
				files[fmt.Sprintf("jobs/Job%d%s", i, extension)] = fmt.Sprintf(implementation, i)
			}
			return files
		},
		args:  []string{"find-references", "Runner.Run"},
		check: checkFamily,
	}
}

// checkFamily makes sure that every implementation and call is resolved, so that giving up early gains nothing.
func checkFamily(n int, output string) error {
	var reply struct{ Result struct{ Resolved int } }
	if err := json.Unmarshal([]byte(output), &reply); err != nil {
		return err
	}
	if reply.Result.Resolved != 2*n {
		return fmt.Errorf("find_references resolved %d lines, not %d", reply.Result.Resolved, 2*n)
	}
	return nil
}
