package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestCSharp(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "namespaces and types",
		Files: map[string]string{
			"a/A.csproj":   "<Project/>\n",
			"b/B.csproj":   "<Project/>\n",
			"a/Box.cs":     "namespace Shop.Data;\npartial class Box {}\n",
			"a/Box.Lid.cs": "namespace Shop {\nnamespace Data {\npartial class Box {}\n}\n}\n",
			"a/Two.cs":     "namespace One { class A {} }\nnamespace Two { class Bag<T> {} }\n",
			"a/Fill.cs":    "namespace System.Diagnostics;\nclass Fill {}\n",
			"a/Use.cs":     "using Shop;\nusing Shop.Data;\nusing Shop.Gone;\nusing System.Diagnostics;\nusing Other.Data;\nusing static Shop.Data.Box;\nusing B = global::Two.Bag<int>;\nnamespace Shop.App {\nusing Data;\n}\n",
			"b/Box.cs":     "namespace Shop.Data;\nclass Box {}\n",
			"b/Use.cs":     "using Data;\nusing static Shop.Data.Box.Lid;\nnamespace Shop;\n",
			"c/Use.cs":     "using static Shop.Data.Box;\n",
		},
		Want: `
			a/Use.cs Shop resolved
			a/Use.cs Shop.Data resolved
			a/Use.cs Data resolved
			a/Use.cs Shop.Gone unresolved
			a/Use.cs System.Diagnostics external
			a/Use.cs Other.Data external
			a/Use.cs Shop.Data.Box a/Box.Lid.cs a/Box.cs
			a/Use.cs global::Two.Bag<int> a/Two.cs
			b/Use.cs Data external
			b/Use.cs Shop.Data.Box.Lid b/Box.cs
			c/Use.cs Shop.Data.Box unresolved`,
	}})
}
