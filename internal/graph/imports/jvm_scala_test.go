package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestScala(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "relative imports",
		Files: map[string]string{
			"box.scala":     "package shop.data\nobject Box\n",
			"util.scala":    "package shop.util\nclass Try\n",
			"package.scala": "package shop\npackage object syntax {\n  object all\n}\n",
			"chained.scala": "package shop\npackage app\nimport data.Box\nimport Box.open\nimport syntax.all._\nimport util.Try\nimport _root_.util.Try\nimport shop.data\nimport shop.data.Gone\n",
			"plain.scala":   "package shop.app\nimport util.Try\nimport shop.data._\nimport Box._\nimport Own._\nobject Own {\n  def f(ev: Int) = {\n    import ev._\n  }\n}\n",
		},
		Want: `
			chained.scala data.Box box.scala
			chained.scala Box.open box.scala
			chained.scala syntax.all.* package.scala
			chained.scala util.Try util.scala
			chained.scala _root_.util.Try external
			chained.scala shop.data resolved
			chained.scala shop.data.Gone unresolved
			plain.scala util.Try external
			plain.scala shop.data.* resolved
			plain.scala Box.* box.scala
			plain.scala Own.* plain.scala
			plain.scala ev.* unresolved`,
	}})
}
