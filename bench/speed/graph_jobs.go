package speed

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

const (
	someImpacted = `"impacted_count":[1-9]`
	someAffected = `"affected_files":[1-9]`
)

// sampledJobs ask about up to n functions and n methods of Go interfaces, which Ctags picks.
func sampledJobs(s *harness.Sandbox, n int) ([]graphJob, error) {
	functions, err := pickSubjects(s, n)
	if err != nil {
		return nil, err
	}
	// Short names stay in, as Read and String have the largest families.
	methods, err := pickTags(s, n, func(_, kind string) bool { return kind == "methodSpec" })
	if err != nil {
		return nil, fmt.Errorf("methods of interfaces: %w", err)
	}
	about := func(subjects []subject, command ...string) (questions []graphQuestion) {
		for _, f := range subjects {
			args := slices.Concat(command, []string{"--symbol", f.name, "--document-path", f.file, "--line", fmt.Sprint(f.line)})
			questions = append(questions, graphQuestion{f.name, args})
		}
		return questions
	}
	var blasts []graphQuestion
	for _, f := range functions {
		blasts = append(blasts, graphQuestion{f.name, []string{"get-blast-radius", "--file", f.file}})
	}
	return []graphJob{
		{name: "references", questions: about(functions, "find-references"), answer: `"references":\[\{`, target: 0.7},
		{name: "implementations", questions: about(methods, "find-references"), answer: `"role":"implementation"`, target: 0.7},
		{name: "callees", questions: about(functions, "impact-radius", "--direction", "dependencies", "--depth", "1"), answer: someAffected, target: 0.7},
		{name: "`get-blast-radius`, once linked", questions: blasts, answer: someImpacted, target: 4},
	}, nil
}

// wideJobs ask about what much of the tree uses. For a file, rg searches for its folder's name,
// which is how other Go packages name it.
func wideJobs(symbol, file, coupled string, runs int) []graphJob {
	job := func(word, answer string, args ...string) graphJob {
		questions := slices.Repeat([]graphQuestion{{word, args}}, runs)
		return graphJob{name: "`" + strings.Join(args, " ") + "`", questions: questions, answer: answer, target: 10, boundsMemory: true}
	}
	return []graphJob{
		job(symbol, someAffected, "impact-radius", symbol),
		job(path.Base(path.Dir(file)), someAffected, "impact-radius", "--document-path", file),
		job(path.Base(path.Dir(coupled)), `"total_coupled":[1-9]`, "coupling", coupled),
	}
}
