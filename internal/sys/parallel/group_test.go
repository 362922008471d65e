package parallel

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPanicReachesTheWaiterAfterTheOthersEnd(t *testing.T) {
	var g Group
	done := false
	g.Go(func() { panic("broken") })
	g.Go(func() { done = true })
	defer func() {
		if p := fmt.Sprint(recover()); !strings.HasPrefix(p, "broken") || !done {
			t.Errorf("recovered %q, with done = %v", p, done)
		}
	}()
	g.Wait()
}
