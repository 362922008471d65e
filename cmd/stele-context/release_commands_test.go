package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var (
	// helpEntry matches a term and its explanation, which may go on in deeper lines.
	helpEntry   = regexp.MustCompile(`(?m)^  (\S+(?: \S+)*)(.*(?:\n   .*)*)`)
	helpChoices = regexp.MustCompile(`One of ([\w-]+(?:, [\w-]+)+)\.`)
	helpFlag    = regexp.MustCompile(`^(-[^\s,]+(?:, -[^\s,]+)*) ?(\S*)$`)
	commandName = regexp.MustCompile(`^[a-z-]+$`)
)

// helpSections returns the entries under each heading of a help page, as terms with explanations.
func helpSections(page string) map[string][][2]string {
	sections := map[string][][2]string{}
	for section := range strings.SplitSeq(page, "\n\n") {
		heading, body, _ := strings.Cut(section, "\n")
		for _, entry := range helpEntry.FindAllStringSubmatch(body, -1) {
			sections[heading] = append(sections[heading], [2]string{entry[1], strings.Join(strings.Fields(entry[2]), " ")})
		}
	}
	return sections
}

func TestReleasedCommands(t *testing.T) {
	t.Parallel()
	s, commands := newScript(t, "cli"), facts{}
	s.step("stele help --all")
	sections := helpSections(s.stdout)
	commands.addFlags("*", sections["Flags of every command"])
	for _, entries := range sections {
		for _, entry := range entries {
			if name := entry[0]; commandName.MatchString(name) && name[0] != '-' {
				commands.addCommand(s, name)
			}
		}
	}
	checkRelease(t, "commands.txt", commands)
}

func (f facts) addCommand(s *script, command string) {
	s.step("stele help " + command)
	sections := helpSections(s.stdout)
	f.add(command, "command")
	f.addFlags(command, sections["Flags"])
	for i, entry := range sections["Arguments"] {
		position := fmt.Sprint(i + 1)
		f.addValue(command+" "+position+" "+entry[0], entry[1])
		if !strings.Contains(sections["Usage"][0][0], "["+entry[0]) {
			f.add(command, position, "required")
		}
	}
}

func (f facts) addFlags(command string, entries [][2]string) {
	for _, entry := range entries {
		parts := helpFlag.FindStringSubmatch(entry[0])
		if parts == nil {
			continue
		}
		for spelling := range strings.SplitSeq(parts[1], ", ") {
			for _, prefix := range []string{"", "no-"} {
				name := strings.Replace(spelling, "[no-]", prefix, 1)
				f.addValue(strings.TrimSpace(command+" "+name+" "+parts[2]), entry[1])
			}
		}
	}
}

// addValue adds a flag or a positional, once for each choice if its explanation lists them.
func (f facts) addValue(fact, explanation string) {
	choices := helpChoices.FindStringSubmatch(explanation)
	if choices == nil {
		f.add(fact)
		return
	}
	for choice := range strings.SplitSeq(choices[1], ", ") {
		f.add(fact, choice)
	}
}
