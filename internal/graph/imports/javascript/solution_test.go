package javascript_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

// The answers are those of TypeScript 5.9's language server.
func TestAFileTakesTheReferencedConfigThatHoldsIt(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "solution",
		Files: map[string]string{
			"tsconfig.json":      `{"files": [], "references": [{"path": "./tsconfig.app.json"}, {"path": "./tsconfig.node.json"}, {"path": "./conf"}]}`,
			"tsconfig.app.json":  `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}, "include": ["src"], "exclude": ["src/**/*.spec.ts"]}`,
			"tsconfig.node.json": `{"compilerOptions": {"paths": {"@/*": ["./server/*"]}}, "files": ["vite.config.ts"], "include": ["server/**/*"]}`,
			"conf/tsconfig.json": `{"extends": "./base.json", "compilerOptions": {"paths": {"@/*": ["../test/*"]}}}`,
			"conf/base.json":     `{"include": ["../test", "../src/**/*.spec.ts"]}`,
		},
		Sources: "src/m.ts src/x.ts src/m.spec.ts server/m.ts server/x.ts test/x.ts test/m.ts vite.config.ts",
		Want: `
			src/m.ts @/x src/x.ts
			src/m.spec.ts @/x test/x.ts
			server/m.ts @/x server/x.ts
			test/m.ts @/x test/x.ts
			vite.config.ts @/x server/x.ts`,
	}})
}

func TestExtendsGoesThroughAPackagesExports(t *testing.T) {
	mapsTo := func(name string) string {
		return `{"compilerOptions": {"paths": {"x": ["${configDir}/` + name + `.ts"]}}}`
	}
	importstest.Check(t, []importstest.Sample{{
		Name: "installed",
		Files: map[string]string{
			"tsconfig.json":   `{"extends": "@co/conf/strict"}`,
			"b/tsconfig.json": `{"extends": "@co/conf"}`,
			"c/tsconfig.json": `{"extends": "plain"}`,
			"d/tsconfig.json": `{"extends": "@co/conf/p/web.json"}`,
			"node_modules/@co/conf/package.json": `{"exports": {".": "./dist/main.json", "./p/*": "./dist/*",
				"./strict": {"import": "./dist/no.json", "require": "./dist/strict.json"}}}`,
			"node_modules/@co/conf/dist/main.json":   mapsTo("main"),
			"node_modules/@co/conf/dist/no.json":     mapsTo("no"),
			"node_modules/@co/conf/dist/strict.json": mapsTo("strict"),
			"node_modules/@co/conf/dist/web.json":    mapsTo("web"),
			"node_modules/plain/package.json":        `{"tsconfig": "field.json"}`,
			"node_modules/plain/field.json":          mapsTo("field"),
		},
		Sources: "m.ts no.ts strict.ts b/m.ts b/main.ts c/m.ts c/field.ts d/m.ts d/web.ts",
		Want: `
			m.ts x strict.ts
			b/m.ts x b/main.ts
			c/m.ts x c/field.ts
			d/m.ts x d/web.ts`,
	}})
}

func TestRequireTakesItsOwnCondition(t *testing.T) {
	const imports = "import x from 'self'\n"
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "exports",
		Files: map[string]string{
			"package.json":       `{"name": "self", "exports": {"import": "./esm.mjs", "require": "./cjs.cjs"}}`,
			"node/tsconfig.json": `{"compilerOptions": {"module": "NodeNext"}}`,
			"required.js":        "const x = require('self')\n",
			"required.ts":        "import x = require('self')\n",
			"dynamic.cjs":        "const x = import('self')\n",
			"m.ts":               imports, "m.cts": imports, "node/m.ts": imports, "node/m.mts": imports,
		},
		Sources: "esm.mjs cjs.cjs",
		Want: `
			required.js self cjs.cjs
			required.ts self cjs.cjs
			dynamic.cjs self esm.mjs
			m.ts self esm.mjs
			m.cts self cjs.cjs
			node/m.ts self cjs.cjs
			node/m.mts self esm.mjs`,
	}})
}

func TestWorkspaceGlobsMayHaveBraces(t *testing.T) {
	var samples []importstest.Sample
	for name, list := range map[string][2]string{
		"npm":        {"package.json", `{"workspaces": ["{apps,libs}/*"]}`},
		"pnpm block": {"pnpm-workspace.yaml", "packages:\n  - '{apps,libs}/*'\n"},
		"pnpm flow":  {"pnpm-workspace.yaml", `packages: ["x/*", "{apps,libs}/*"]`},
	} {
		samples = append(samples, importstest.Sample{
			Name: name,
			Files: map[string]string{
				list[0]: list[1], "apps/web/package.json": "{}", "libs/a/package.json": `{"name": "a"}`, "other/b/package.json": `{"name": "b"}`,
			},
			Sources: "apps/web/m.js libs/a/index.js other/b/index.js",
			Want:    "apps/web/m.js a libs/a/index.js\napps/web/m.js b external",
		})
	}
	importstest.Check(t, samples)
}
