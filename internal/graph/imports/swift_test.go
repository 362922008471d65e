package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestSwift(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "packages and Xcode projects",
		Files: map[string]string{
			"Package.swift":                       "let p = Package(targets: [\n.target(\n name: \"shop-kit\", dependencies: [.product(name: \"Logging\", package: \"log\")]),\n// .target(name: \"Old\"),\n.binaryTarget(name: \"Blob\", path: \"b\"),\n])\n",
			"A.xcodeproj/project.pbxproj":         "1 = {\n\tisa = PBXNativeTarget;\n\tname = \"My App\";\n};\n",
			"Pods/Pods.xcodeproj/project.pbxproj": "1 = {\n\tisa = PBXNativeTarget;\n\tname = Pod;\n};\n",
			"a.swift":                             "import shop_kit\nimport My_App\nimport Logging\nimport Old\nimport Blob\nimport Pod\nimport Loose\n",
		},
		Sources: "Sources/Loose/l.swift",
		Want: `
			a.swift shop_kit resolved
			a.swift My_App resolved
			a.swift Logging external
			a.swift Old external
			a.swift Blob external
			a.swift Pod external
			a.swift Loose unresolved`,
	}})
}
