package cli

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"stele-context/internal/embed"
	"stele-context/internal/front/setup"
	"stele-context/internal/sys/version"
	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
	"stele-context/internal/tools/status"
)

const doctorName = "doctor"

// withChecks extends the doctor command, and no other, to what lies around the index.
func withChecks(c *command) *command {
	if c.name == doctorName {
		c.description = "Check the program, the clients' settings, the server, the project, its index and the model, and name the fix for each problem."
		c.run = runDoctor
	}
	return c
}

func runDoctor(ctx context.Context, in *invocation) error {
	host := tools.NewHost(in.hostOptions())
	defer host.Close()
	root, noProject := host.Root("")

	var server setup.Check
	var machine []setup.Check
	var beside sync.WaitGroup
	beside.Go(func() { server = in.checkServer(ctx) })
	beside.Go(func() { machine = checkMachine(root) })
	request := call.Request{Tool: doctorName, Policy: call.CommandLine}
	reply, err := (*call.Reply)(nil), noProject
	if noProject == nil {
		bar := &progressBar{w: in.stderr}
		request.Progress = bar.show
		reply, err = host.Call(ctx, request)
		bar.erase()
	}
	beside.Wait()
	checks := append(machine, server)

	if err == nil {
		d := reply.Value.(status.Doctor)
		return in.reportDoctor(reply, append(checks, checkStorage(d), checkModel(d.Embeddings)), nil)
	}
	failure := call.AsError(err)
	project := setup.Check{Name: "project", Title: "Project", Status: setup.Problem, Detail: failure.Message, Fix: failure.Hint}
	// Standing outside a project is no fault. Naming one that is not there is.
	if noProject != nil && in.hostOptions().NamedProject() == "" {
		project.Status, project.Fix, failure = setup.Note, "Run doctor in a project's folder to check its index too.", nil
	}
	return in.reportDoctor(nil, append(checks, project, checkModel(nil)), failure)
}

// checkMachine examines the program and the clients.
func checkMachine(root string) []setup.Check {
	check := setup.Check{Name: "program", Title: "Program", Status: setup.OK}
	machine, noHome := setup.ThisMachine()
	program, onPath, err := machine.Program()
	if err = cmp.Or(err, noHome); err != nil {
		check.Status, check.Detail = setup.Note, "the program and the clients were not checked: "+err.Error()
		return []setup.Check{check}
	}
	choice := new(embed.Chooser).Current()
	machine.UsesProvider = choice.Reranker != nil || choice.Embedder != nil && choice.Embedder.Remote()
	check.Detail = program
	if !onPath {
		check.Status, check.Detail, check.Fix = setup.Note, program+" is not on PATH", "Add "+filepath.Dir(program)+" to PATH."
		if other, err := exec.LookPath(version.Name); err == nil {
			check.Detail, check.Fix = program+", but PATH leads to "+other, "Remove that one, or put "+filepath.Dir(program)+" first on PATH."
		}
	}
	return append([]setup.Check{check}, machine.CheckClients(root, program)...)
}

func checkStorage(d status.Doctor) setup.Check {
	check := setup.Check{Name: "storage", Title: "Storage", Status: setup.OK, Detail: fmt.Sprintf("%s (%s)", d.StorageDir, megabytes(int64(d.IndexBytes)))}
	if d.Installation != nil && d.StorageProblem != "" {
		check.Status, check.Detail, check.Fix = setup.Problem, d.StorageProblem, "Make it a folder that you can write to, or name another with --storage-dir."
	}
	return check
}

// checkModel examines the user's choice without contacting a provider. status is the project's, or nil.
func checkModel(status *embed.Status) setup.Check {
	check := setup.Check{Name: "model", Title: "Model", Status: setup.OK}
	choice := new(embed.Chooser).Current()
	problem := cmp.Or(choice.EmbedderProblem, choice.RerankerProblem)
	switch e := choice.Embedder; {
	case problem != nil:
		check.Status, check.Detail = setup.Problem, problem.Error()
		check.Fix = "Check EMBEDDING_PROVIDER and RERANK_PROVIDER, and what `" + version.Name + " model list` shows."
	case e == nil:
		check.Detail = "none, so search goes by words; `" + version.Name + " help model` tells how to add one"
	case status != nil && status.Problem != "":
		check.Status, check.Detail, check.Fix = setup.Problem, e.Model+": "+status.Problem, "Once that is mended, "+embedAdvice
	case status != nil && status.Embedded < status.Total:
		check.Status, check.Fix = setup.Note, embedAdvice
		check.Detail = fmt.Sprintf("%s has embedded %s of %s", e.Model, render.Thousands(status.Embedded), render.Count(status.Total, "chunk"))
	case e.Remote():
		check.Detail = e.Model + " at " + e.Host + ", which was not contacted"
	default:
		check.Detail = e.Model
	}
	return check
}

// reportDoctor prints the checks with the tool's reply, which is nil where no project was examined.
func (in *invocation) reportDoctor(reply *call.Reply, checks []setup.Check, failure *call.Error) error {
	var failed error
	if failure != nil {
		failed = errCheckFailed
	}
	if in.wantsText() {
		p := &render.Printer{Screen: in.screen, Flags: in.flagNames()}
		printCheckup(p, reply, checks)
		return cmp.Or(in.write(p.Out), failed)
	}
	object := fmt.Appendf(nil, `{"stele_version":%s,"project_root":null`, call.Encode(version.Version))
	if reply != nil {
		object = slices.Clone(reply.JSON[:len(reply.JSON)-1])
	}
	e := envelope{OK: failure == nil, Command: in.name, Result: fmt.Appendf(object, `,"checks":%s}`, call.Encode(checks))}
	if failure != nil {
		e.Error = envelopeErrorOf(failure)
	}
	return cmp.Or(in.write(e.line()), failed)
}
