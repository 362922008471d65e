package modelstore

import (
	"testing"

	"stele-context/internal/embed/model"
)

func TestAModelInUseStaysInstalled(t *testing.T) {
	newHome(t)
	m := install(t, "tiny", "car")
	loaded, err := model.Load(m.Dir)
	must(t, err)
	wantError(t, Remove(m), "stop any server")
	loaded.Close()
	wantOnly(t, m)
	must(t, Remove(m))
}
