package rust_test

import (
	"strings"
	"testing"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/imports/importstest"
)

const rustPackage = "[package]\nname = \"my-app\"\n[dependencies]\nlog = \"0.4\"\n"

func TestRust(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "modules",
		Files: map[string]string{
			"Cargo.toml":          rustPackage,
			"src/lib.rs":          "extern crate log as journal;\nmod a;\ncfg_x! { pub mod b; }\nmod lost;\nmod r#type;\nmod inline {\n mod deep;\n}\npub enum Kind { X }\nmade!(ByMacro);\ndeclare!();\n",
			"src/a.rs":            "use std::fmt;\nuse crate::b as other;\nuse log::log;\nmod c;\n",
			"src/a/c.rs":          "use crate::*;\n",
			"src/b/mod.rs":        "macro_rules! declare { () => { mod facade {} } }\n",
			"src/main.rs":         "mod cli;\n",
			"src/bin/x/main.rs":   "mod part;\n",
			"tests/it.rs":         "mod common;\n",
			"tests/common/mod.rs": "\n",
		},
		Sources: "src/type.rs src/inline/deep.rs src/log.rs src/hidden.rs src/cli.rs src/bin/x/part.rs tests/ui/alone.rs",
		Want: `
			src/lib.rs self::a src/a.rs
			src/lib.rs a::c src/a/c.rs
			src/lib.rs self::lost unresolved
			src/lib.rs super unresolved
			src/lib.rs log external
			src/a.rs crate::b src/b/mod.rs
			src/a.rs crate::r#type src/type.rs
			src/a.rs crate::inline src/lib.rs
			src/a.rs crate::inline::deep src/inline/deep.rs
			src/a.rs crate::Kind::X src/lib.rs
			src/a.rs crate::ByMacro src/lib.rs
			src/a.rs crate::facade::x src/lib.rs
			src/a.rs crate::hidden src/hidden.rs
			src/a.rs crate::gone unresolved
			src/a.rs crate::cli unresolved
			src/a.rs fmt external
			src/a.rs log external
			src/a.rs journal external
			src/a.rs other src/b/mod.rs
			src/a.rs undeclared unresolved
			src/a/c.rs super src/a.rs
			src/a/c.rs super::super::b src/b/mod.rs
			src/a/c.rs Kind src/lib.rs
			src/hidden.rs crate src/lib.rs
			src/inline/deep.rs super src/lib.rs
			src/cli.rs crate src/main.rs
			src/cli.rs my_app::a src/a.rs
			src/bin/x/part.rs crate src/bin/x/main.rs
			tests/it.rs common tests/common/mod.rs
			tests/common/mod.rs super tests/it.rs
			tests/ui/alone.rs crate tests/ui/alone.rs`,
	}, {
		Name: "path attributes",
		Files: map[string]string{
			"Cargo.toml": rustPackage,
			"src/lib.rs": "#[cfg(unix)]\n#[path = \"os/unix.rs\"]\nmod sys;\n#[cfg(windows)]\n#[path = \"os/win.rs\"]\nmod sys;\n" +
				"// #[path = \"sys.rs\"]\n#[cfg_attr(test, path = \"fake.rs\")]\nmod net;\n#[path = \"lib.rs\"]\nmod again;\n",
			"src/os/unix.rs": "mod fd;\n",
		},
		Sources: "src/sys.rs src/os/win.rs src/os/fd.rs src/net.rs src/fake.rs",
		Want: `
			src/lib.rs self::sys src/os/unix.rs src/os/win.rs
			src/lib.rs self::net src/fake.rs src/net.rs
			src/lib.rs sys::fd src/os/fd.rs
			src/os/win.rs super src/lib.rs`,
	}, {
		Name: "workspace",
		Files: map[string]string{
			"Cargo.toml": "[workspace]\nmembers = [\n \"*\", # all\n]\n[workspace.dependencies]\nbase = { path = \"base\" }\n[patch.crates-io]\npatched.path = 'patched'\n",
			"app/Cargo.toml": "[package]\nname = \"app\"\n[[bin]]\npath = \"cmd/run.rs\"\n[dependencies]\nbase.workspace = true\npatched = \"1\"\npublished = \"1\"\nfar = { path = \"../../far\" }\n" +
				"[target.'cfg(unix)'.dev-dependencies.new-name]\npackage = \"base\"\npath = \"../base\"\n",
			"app/cmd/run.rs":       "mod flags;\n",
			"base/Cargo.toml":      "[package]\nname = \"base\"\n[lib]\nname = \"ground\"\npath = \"root.rs\"\n",
			"base/root.rs":         "pub mod x;\n",
			"patched/Cargo.toml":   "[package]\nname = \"patched\"\n",
			"published/Cargo.toml": "[package]\nname = \"published\"\n",
		},
		Sources: "app/cmd/flags.rs base/x.rs patched/src/lib.rs published/src/lib.rs",
		Want: `
			app/cmd/flags.rs crate app/cmd/run.rs
			app/cmd/run.rs ground::x base/x.rs
			app/cmd/run.rs ::new_name base/root.rs
			app/cmd/run.rs patched patched/src/lib.rs
			app/cmd/run.rs published external
			app/cmd/run.rs far external`,
	}, {
		Name:  "imports in a circle, and no manifest",
		Files: map[string]string{"main.rs": "use a::x as b;\nuse b::y as a;\nuse self::*;\n"},
		Want:  "main.rs a unresolved\nmain.rs rand external",
	}, {
		Name:     "broken manifest",
		Files:    map[string]string{"Cargo.toml": "[package]\nname = \"a\n", "src/lib.rs": "mod a;\n"},
		Sources:  "src/a.rs",
		Want:     "src/lib.rs self::a src/a.rs",
		Warnings: []string{"Cargo.toml: line 2"},
	}})
}

func TestRustNamesThatAreModules(t *testing.T) {
	r, view := importstest.Sample{Files: map[string]string{
		"Cargo.toml": rustPackage,
		"src/lib.rs": "pub mod a;\n",
		"src/a.rs":   "pub mod b;\npub struct Item;\nmod tests {\n use super::b;\n}\n",
	}, Sources: "src/a/b.rs"}.Open(t, strings.Clone)
	from, _ := view.Find("src/a.rs")
	for _, c := range []struct {
		path, name string
		line       int
		want       string
	}{
		{"crate::a", "b", 1, "src/a/b.rs"},
		{"crate", "a", 1, "src/a.rs"},
		{"super", "b", 4, "src/a/b.rs"},
		{"super", "b", 1, "unresolved"},
		{"self", "Item", 1, "src/a.rs"},
		{"self", "tests", 1, "src/a.rs"},
		{"std", "fmt", 1, "external"},
	} {
		imp := imports.Submodule(lang.Import{Path: c.path, Line: c.line}, c.name)
		if got := importstest.Describe(r.Resolve(from, imp)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
