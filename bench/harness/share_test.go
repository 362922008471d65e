package harness

import "testing"

func TestANearMissNeitherPrintsNorCountsAsTheTarget(t *testing.T) {
	near := Share{9899, 10000}
	if near.Reaches(99) || near.String() != "98.9% (9899/10000)" || (Share{}).Reaches(99) || !(Share{99, 100}).Reaches(99) {
		t.Errorf("%v is judged or printed wrongly", near)
	}
}
