package call

// A Job is something for which instructions and prompts recommend a tool.
type Job uint8

// The jobs.
const (
	ForFind Job = iota
	ForGrep
	ForRead
	ForOutline
	ForLayout
	ForUses
	ForCallees
	ForDependents
	ForImpact
	ForNotes
	ForUsage
	ForDashboard
)

// Advice gives a tool's place among those for a job, where the lowest is the first choice.
type Advice map[Job]int

// Recommend returns the name of the best listed tool for the first of some jobs that has one, or "".
func Recommend(listed []*Tool, jobs ...Job) string {
	for _, job := range jobs {
		var best *Tool
		for _, t := range listed {
			if place, ok := t.Advice[job]; ok && (best == nil || place < best.Advice[job]) {
				best = t
			}
		}
		if best != nil {
			return best.Name
		}
	}
	return ""
}
