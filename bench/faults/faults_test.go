package faults

import (
	"errors"
	"slices"
	"testing"

	"stele-context/bench/harness"
	"stele-context/internal/sys/longtest"
)

func TestFaults(t *testing.T) {
	longtest.Require(t)
	s, err := harness.NewEmptySandbox(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	for _, c := range faultCases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			tally, err := c.play(s, faultOptions{seed: 1, kills: 1000, quick: true})
			if errors.Is(err, errors.ErrUnsupported) {
				t.Skip(err)
			}
			if err := errors.Join(append(tally.wrong, err)...); err != nil || tally.right == 0 {
				t.Errorf("%d right: %v", tally.right, err)
			}
		})
	}

	t.Run("the check sees a difference from the truth", func(t *testing.T) {
		lies := []func(p *knownProject){
			func(p *knownProject) { p.files[p.latest].revision++ },
			func(p *knownProject) { p.files[p.latest].line++ },
			func(p *knownProject) { p.files[p.latest].colour++ },
			func(p *knownProject) { p.files = append(p.files, knownFile{colour: -1}) },
		}
		tally, err := faultCase{name: "lies", run: func(r *faultRun) error {
			for _, lie := range lies {
				p, err := r.newProject(5, 0)
				if err != nil {
					return err
				}
				lie(p)
				r.judge(p.checkSound(), "")
			}
			return nil
		}}.play(s, faultOptions{})
		if err != nil || len(tally.wrong) != len(lies) {
			t.Errorf("%d of %d were seen: %v", len(tally.wrong), len(lies), err)
		}
	})
}

func TestOnlyAReportedLossIsExcused(t *testing.T) {
	damaged := []string{"it is damaged"}
	for _, c := range []struct {
		list noteList
		want []string
	}{
		{noteList{[]string{"a", "b"}, nil}, []string{"1", "0", "0"}},
		{noteList{[]string{"a", "b", "doubt"}, nil}, []string{"1", "0", "0"}},
		{noteList{[]string{"a"}, damaged}, []string{"0", "1", "0"}},
		{noteList{[]string{"a"}, nil}, []string{"0", "0", "1"}},
		{noteList{[]string{"a"}, []string{"all is well"}}, []string{"0", "0", "1"}},
		{noteList{[]string{"a", "a"}, damaged}, []string{"0", "0", "1"}},
		{noteList{[]string{"a", "damaged"}, damaged}, []string{"0", "0", "1"}},
	} {
		var counts tally
		counts.judge(c.list.compare([]string{"a", "b"}, "doubt"), "damaged")
		if got := counts.row("")[2:5]; !slices.Equal(got, c.want) {
			t.Errorf("%v: right, named and wrong are %v, want %v", c.list, got, c.want)
		}
	}
}
