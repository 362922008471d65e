package deps_test

import (
	"testing"

	"stele-context/internal/sys/testhome"
)

func TestMain(m *testing.M) { testhome.Run(m) }
