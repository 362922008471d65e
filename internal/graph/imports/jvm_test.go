package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestJavaAndKotlin(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "names and members",
		Files: map[string]string{
			"Use.java":   "import org.a.Box;\nimport org.a.Box.Lid;\nimport org.a.Box.*;\nimport org.a.*;\nimport org.a.Gone;\nimport org.a.gen.Made;\nimport org.b.Box;\nimport org.a.ToolsKt;\nimport java.util.List;\nimport static org.a.Box.open;\n",
			"use.kt":     "import org.a.trim\nimport org.a.`in`.Tag\n",
			"x/Box.java": "package org.a;\nclass Box { class Lid {} }\n",
			"tools.kt":   "package org.a\nfun String.trim() = 1\n",
			"more.kt":    "package org.a\nfun Int.trim() = 1\n",
			"tag.kt":     "package org.a.`in`\nclass Tag\n",
		},
		Want: `
			Use.java org.a.Box x/Box.java
			Use.java org.a.Box.Lid x/Box.java
			Use.java org.a.Box.* x/Box.java
			Use.java org.a.Box.open x/Box.java
			Use.java org.a.* resolved
			Use.java org.a.Gone unresolved
			Use.java org.a.gen.Made unresolved
			Use.java org.b.Box external
			Use.java org.a.ToolsKt tools.kt
			Use.java java.util.List external
			use.kt org.a.trim more.kt tools.kt
			use.kt org.a.in.Tag tag.kt`,
	}, {
		Name: "modules and platforms",
		Files: map[string]string{
			"a/src/commonMain/kotlin/C.kt": "package p\nexpect class Clock\n",
			"a/src/jvmMain/kotlin/C.kt":    "package p\nactual class Clock\nclass Twin\n",
			"a/src/jvmMain/kotlin/U.kt":    "import p.Clock\n",
			"b/src/main/java/Twin.java":    "package p;\nclass Twin {}\n",
			"b/src/test/java/U.java":       "import p.Twin;\n",
			"b/src/test/java/Looper.java":  "package android.os;\nclass Looper {}\n",
			"c/src/main/kotlin/U.kt":       "import p.Clock\nimport p.Twin\nimport android.os.Looper\nimport android.os.*\n",
		},
		Want: `
			a/src/jvmMain/kotlin/U.kt p.Clock a/src/jvmMain/kotlin/C.kt
			b/src/test/java/U.java p.Twin b/src/main/java/Twin.java
			c/src/main/kotlin/U.kt p.Clock a/src/commonMain/kotlin/C.kt a/src/jvmMain/kotlin/C.kt
			c/src/main/kotlin/U.kt p.Twin unresolved
			c/src/main/kotlin/U.kt android.os.Looper external
			c/src/main/kotlin/U.kt android.os.* external`,
	}, {
		Name:  "a group that no file declares",
		Files: map[string]string{"a.kt": "package io.shop.a\nimport io.shop.made.*\nimport io.other.*\n", "b.kt": "package io.shop.b\n"},
		Want: `
			a.kt io.shop.made.* unresolved
			a.kt io.other.* external`,
	}})
}
