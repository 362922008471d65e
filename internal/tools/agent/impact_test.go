package agent_test

import (
	"os"
	"os/exec"
	"slices"
	"testing"
)

func TestImpactListsCallersByDistanceAndThenTests(t *testing.T) {
	p := newShop(t)
	says(t, p, "code_impact", `"target":"validate"`, "0 broken, 2 callers, 1 test file.", "4 checkout: validate(order)", "2 calls away:\nshop/app.py handle 12")
	got := resultOf(t, p, "code_impact", `"target":"validate"`)
	if got.Broken == nil || len(got.Affected) == 0 || got.Affected[0].place() != "shop/app.py:4" || !slices.Equal(got.Tests, []string{"tests/test_app.py"}) {
		t.Errorf("got %+v", got)
	}
}

func TestImpactLeadsWithWhatUncommittedChangesBreak(t *testing.T) {
	p := newShop(t)
	refuses(t, p, "code_impact", "", "git")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Start"}} {
		git := exec.Command("git", args...)
		git.Dir, git.Env = p.Root, []string{"HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	says(t, p, "code_impact", "", "0 files changed since HEAD: 0 broken")
	for name, text := range map[string]string{"renamed": "def pay(store, order):\n    pass\n", "one more parameter": "def checkout(store, order, card):\n    pass\n"} {
		t.Run(name, func(t *testing.T) {
			p.Write("shop/app.py", text)
			says(t, p, "code_impact", "", "\nBroken: ", "checkout(None, 1)")
			if broken := resultOf(t, p, "code_impact", "").Broken; !slices.ContainsFunc(broken, func(r row) bool { return r.place() == "tests/test_app.py:4" }) {
				t.Errorf("broken: %+v", broken)
			}
		})
	}
}
