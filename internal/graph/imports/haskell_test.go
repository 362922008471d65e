package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestHaskell(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "declared modules",
		Files: map[string]string{
			"a/a.cabal":               "name: a\n",
			"b/b.cabal":               "name: b\n",
			"a/src/Data/Shop.hs":      "module Data.Shop where\nimport Types\nimport Clock\nimport Lexer\nimport Data.Map\nimport Data.Shop.Gone\n",
			"a/src/Data/Shop.hs-boot": "module Data.Shop where\n",
			"a/src/Types.hs":          "module Types where\n",
			"a/app/Types.hs":          "module Types where\n",
			"b/Types.hs":              "module Types where\n",
			"a/unix/Clock.hs":         "module Clock where\n",
			"a/win/Clock.hs":          "module Clock where\n",
			"Main.hs":                 "import Data.Shop\nimport Types\n",
		},
		Sources: "a/src/Lexer.x",
		Want: `
			a/src/Data/Shop.hs Types a/src/Types.hs
			a/src/Data/Shop.hs Clock a/unix/Clock.hs a/win/Clock.hs
			a/src/Data/Shop.hs Lexer a/src/Lexer.x
			a/src/Data/Shop.hs Data.Map external
			a/src/Data/Shop.hs Data.Shop.Gone unresolved
			Main.hs Data.Shop a/src/Data/Shop.hs
			Main.hs Types unresolved`,
	}})
}
