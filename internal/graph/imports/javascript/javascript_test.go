package javascript_test

import (
	"strings"
	"testing"

	"stele-context/internal/graph/imports/importstest"
	"stele-context/internal/graph/imports/lookup"
)

func TestJavaScriptPaths(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name:  "relative",
		Files: map[string]string{"pkg/package.json": `{"main": "start"}`, "loop/package.json": `{"main": "."}`},
		Sources: `a.ts b.ts b.js c.tsx d.d.ts e.js e.d.ts m.mts dir.ts dir/index.js dir/x.js user.service.ts
			App.vue data.json pkg/start.js pkg/index.js`,
		Want: `
			a.ts ./b b.ts
			a.ts ./b.js b.ts
			a.ts ./c.jsx c.tsx
			a.ts ./d d.d.ts
			a.ts ./e.js e.d.ts e.js
			a.ts ./m.mjs m.mts
			a.ts ./dir dir.ts
			a.ts ./dir/ dir/index.js
			dir/x.js . dir/index.js
			a.ts ./user.service user.service.ts
			a.ts ./App.vue App.vue
			a.ts ./data.json?raw data.json
			a.ts ./pkg pkg/start.js
			a.ts ./loop unresolved
			a.ts ./x unresolved
			a.ts ../b unresolved
			a.ts ./node_modules/x/y.js external
			a.ts b external
			a.ts node:fs external`,
	}})
}

func TestJavaScriptAliases(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "tsconfig",
		Files: map[string]string{
			"conf/base.json": `{ // note
				"$schema": "http://x/*", /* more */
				"compilerOptions": {"paths": {"#/*": ["../gone/*", "../lib/*"], "#/deep/*": ["../other/*"], "one": ["../lib/a.ts"],},},
			}`,
			"tsconfig.json":                     `{"extends": ["not-installed", "./conf/base"]}`,
			"own/tsconfig.json":                 `{"extends": "../tsconfig.json", "compilerOptions": {"baseUrl": "src", "paths": {"x/*": ["y/*"]}}}`,
			"ref/tsconfig.json":                 `{"references": [{"path": "./tsconfig.web.json"}]}`,
			"ref/tsconfig.web.json":             `{"extends": "shared"}`,
			"node_modules/shared/tsconfig.json": `{"compilerOptions": {"paths": {"w/*": ["${configDir}/web/*"]}}}`,
			"js/jsconfig.json":                  `{"compilerOptions": {"paths": {"*": ["./types/*"], "abs/*": ["/lib/*"]}}}`,
		},
		Sources: "m.ts lib/a.ts lib/deep/b.ts other/b.ts own/m.ts own/src/y/c.ts ref/web/d.ts js/m.js js/lib/a.js",
		Want: `
			m.ts #/a lib/a.ts
			m.ts #/deep/b other/b.ts
			m.ts one lib/a.ts
			m.ts #/none unresolved
			own/m.ts one external
			own/m.ts x/c own/src/y/c.ts
			own/m.ts y/c own/src/y/c.ts
			own/m.ts x/none unresolved
			ref/web/d.ts w/d ref/web/d.ts
			js/m.js react external
			js/m.js abs/a unresolved`,
	}, {
		Name: "faulty configuration",
		Files: map[string]string{
			"a/tsconfig.json": `{"extends": "./b.json"}`,
			"a/b.json":        `{"extends": "./tsconfig.json", "compilerOptions": {"baseUrl": "."}}`,
			"b/tsconfig.json": "{\n\"compilerOptions\": nope\n}",
			"c/tsconfig.json": `{"extends": "../../outside.json", "compilerOptions": {"paths": 3}}`,
		},
		Sources: "a/m.ts b/m.ts c/m.ts",
		Want: `
			a/m.ts m a/m.ts
			b/m.ts m external
			c/m.ts m external`,
		Warnings: []string{`a/b.json: "extends" goes round`, "b/tsconfig.json: line 2", `c/tsconfig.json: extends "../../outside.json"`},
	}, {
		Name: "Vite, conventions and .stellarisrc",
		Files: map[string]string{
			".stellarisrc": "# alias.no=lib\nAlias.rc = lib\nalias.both=lib\n",
			"a/vite.config.ts": `export default { resolve: { alias: {
				// 'old': './ui',
				'@ui': path.resolve(__dirname, 'ui', "parts"), both: './ui', top: '/ui', react: 'preact/compat',
				url: fileURLToPath(new URL('./ui', import.meta.url)), computed: resolve(elsewhere, 'ui'),
				'~/': ` + "`${resolve(__dirname, 'ui')}/`" + `,
			} } }`,
			"b/vite.config.js":   `export default { resolve: { alias: [{ find: /x/, replacement: './' }, { replacement: './ui', find: 'u' }] } }`,
			"c/package.json":     `{"name": "c"}`,
			"k/svelte.config.js": "",
		},
		Sources: "lib/x.ts src/x.ts a/m.ts a/src/s.ts a/ui/x.ts a/ui/parts/p.ts b/m.ts b/ui/x.ts c/m.ts k/src/lib/x.ts",
		Want: `
			a/m.ts rc/x lib/x.ts
			a/m.ts both/x lib/x.ts
			a/m.ts no/x external
			a/m.ts @ui/p a/ui/parts/p.ts
			a/m.ts @ui/none unresolved
			a/m.ts @uix/p external
			a/m.ts top/x a/ui/x.ts
			a/m.ts url/x a/ui/x.ts
			a/m.ts ~/x a/ui/x.ts
			a/m.ts old/x external
			a/m.ts computed/x external
			a/m.ts react external
			a/m.ts /ui/x.ts a/ui/x.ts
			a/m.ts @/s a/src/s.ts
			a/m.ts @/x unresolved
			b/m.ts u/x b/ui/x.ts
			c/m.ts @/x unresolved
			k/src/lib/x.ts $lib/x k/src/lib/x.ts`,
	}})
}

func TestJavaScriptPackages(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "pnpm workspace",
		Files: map[string]string{
			"pnpm-workspace.yaml": "other:\n  - stray\npackages:\n  # ours\n  - 'p/**'\n  - \"!p/off\"\ncatalog:\n  x: 1\n",
			"p/app/package.json": `{"name": "app", "imports": {"#in/*": "./in/*.js", "#dep": "dep", "#lib": "@s/lib"},
				"dependencies": {"@s/lib": "workspace:*", "nick": "workspace:@s/lib@*", "old": "^1.0.0", "near": "file:../../stray"}}`,
			"p/lib/package.json": `{"name": "@s/lib", "exports": {".": {"require": "./c.cjs", "import": "./m.js"},
				"./f/*": "./feat/*.js", "./f/hidden/*": null, "./odd": {"custom": "./c.cjs", "types": "./none.d.ts"}}}`,
			"p/old/package.json": `{"name": "old", "version": "2.0.0"}`,
			"p/off/package.json": `{"name": "off"}`,
			"stray/package.json": `{"name": "stray"}`,
		},
		Sources: "p/app/m.ts p/app/in/i.ts p/lib/m.ts p/lib/c.cjs p/lib/feat/a.ts p/lib/feat/hidden/h.ts p/old/index.js p/off/index.js stray/index.js",
		Want: `
			p/app/m.ts @s/lib p/lib/m.ts
			p/app/m.ts nick p/lib/m.ts
			p/app/m.ts @s/lib/f/a p/lib/feat/a.ts
			p/app/m.ts @s/lib/odd p/lib/c.cjs
			p/app/m.ts @s/lib/f/hidden/h unresolved
			p/app/m.ts @s/lib/m unresolved
			p/app/m.ts #in/i p/app/in/i.ts
			p/app/m.ts #lib p/lib/m.ts
			p/app/m.ts #dep external
			p/app/m.ts old external
			p/lib/m.ts old p/old/index.js
			p/app/m.ts off external
			p/app/m.ts stray external
			p/app/m.ts near stray/index.js`,
	}, {
		Name: "unbuilt output",
		Files: map[string]string{
			"package.json":       `{"name": "root", "workspaces": ["*"], "exports": "./dist/index.js"}`,
			"a/package.json":     `{"name": "a", "main": "dist/esm/index.js"}`,
			"b/package.json":     `{"name": "b", "exports": {"./*": {"types": "./dist/*.d.ts"}}}`,
			"b/rollup.config.js": `const entries = { node: 'src/public/node.ts' /* old: 'src/node.ts' */ }`,
			"c/package.json":     `{"name": "c", "main": "made/index.js"}`,
			"c/tsconfig.json":    `{"compilerOptions": {"outDir": "made", "rootDir": "code"}}`,
			"d/package.json":     `{"name": "d", "main": "dist/esm/index.js"}`,
		},
		Sources: `m.ts src/index.ts a/src/index.ts a/src/x/index.ts a/bin/run.js b/src/node.ts b/src/public/node.ts
			c/code/index.ts c/src/index.ts d/src/index.ts d/src/esm/index.ts`,
		Want: `
			m.ts root src/index.ts
			m.ts a a/src/index.ts
			m.ts a/dist/x a/src/x/index.ts
			a/bin/run.js ../dist/index.js a/src/index.ts
			m.ts b/node b/src/public/node.ts
			m.ts b/old unresolved
			m.ts c c/code/index.ts
			m.ts d unresolved`,
	}})
}

func TestAPackagesExportsWinOverAnUnbuiltEntryOfPaths(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "paths into dist",
		Files: map[string]string{
			"package.json":     `{"workspaces": ["kit"]}`,
			"tsconfig.json":    `{"compilerOptions": {"paths": {"kit/*": ["./kit/dist/*"]}}}`,
			"kit/package.json": `{"name": "kit", "exports": {"./browser": "./context.d.ts"}}`,
		},
		Sources: "m.ts kit/context.d.ts kit/src/browser.ts kit/src/inner.ts",
		Want: `
			m.ts kit/browser kit/context.d.ts
			m.ts kit/inner kit/src/inner.ts`,
	}})
}

func TestConfigurationPastTheLimitIsRefused(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name:     "tsconfig",
		Files:    map[string]string{"tsconfig.json": `{"compilerOptions": {"baseUrl": "."}}` + strings.Repeat(" ", lookup.MaxConfigBytes)},
		Sources:  "a.ts b.ts",
		Want:     "a.ts b external",
		Warnings: []string{"tsconfig.json: larger than 1 MiB"},
	}})
}
