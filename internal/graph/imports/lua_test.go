package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestLua(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "lua folders and the root",
		Files: map[string]string{
			"plugin/a.lua": "require(\"shop\")\nrequire(\"shop.box\")\nrequire(\"shop/box\")\nrequire(\"shop.gone\")\nrequire(\"top\")\nrequire(\"other\")\nrequire(\"twin\")\nrequire(\"mock\")\nrequire(\"string\")\nrequire(\"box\")\n",
		},
		Sources: "lua/shop/init.lua lua/shop/box.lua top.lua string.lua x/lua/other.lua x/lua/twin.lua y/lua/twin.lua tests/lua/mock.lua",
		Want: `
			plugin/a.lua shop lua/shop/init.lua
			plugin/a.lua shop.box lua/shop/box.lua
			plugin/a.lua shop/box lua/shop/box.lua
			plugin/a.lua shop.gone unresolved
			plugin/a.lua top top.lua
			plugin/a.lua other x/lua/other.lua
			plugin/a.lua twin unresolved
			plugin/a.lua mock external
			plugin/a.lua string external
			plugin/a.lua box external`,
	}})
}
