package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestDart(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "packages",
		Files: map[string]string{
			"app/pubspec.yaml":   "name: 'app' # why\ndependencies:\n  path: ^1.0.0\n  one:\n\n    path: ../one\n  two: {path: ../two}\n  three:\n    git:\n      path: ../three\n",
			"three/pubspec.yaml": "name: three\n",
			"ws/pubspec.yaml":    "name: all\nworkspace:\n  - a\n  - b\n",
			"ws/a/pubspec.yaml":  "name: a\nresolution: workspace\n",
			"ws/b/pubspec.yaml":  "name: b\nresolution: workspace\n",
		},
		Sources: "app/lib/m.dart app/lib/src/s.dart app/test/t.dart one/lib/x.dart two/lib/x.dart three/lib/x.dart ws/a/lib/x.dart ws/b/lib/x.dart",
		Want: `
			app/lib/m.dart src/s.dart app/lib/src/s.dart
			app/lib/src/s.dart /m.dart app/lib/m.dart
			app/lib/m.dart m.g.dart unresolved
			app/lib/m.dart dart:io external
			app/test/t.dart ../lib/m.dart app/lib/m.dart
			app/test/t.dart package:app/m.dart app/lib/m.dart
			app/test/t.dart package:app/gone.dart unresolved
			app/test/t.dart package:path/path.dart external
			app/test/t.dart package:one/x.dart one/lib/x.dart
			app/test/t.dart package:two/x.dart two/lib/x.dart
			app/test/t.dart package:three/x.dart external
			app/test/t.dart package:b/x.dart external
			ws/a/lib/x.dart package:b/x.dart ws/b/lib/x.dart`,
	}})
}
