package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestPHP(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "classes and includes",
		Files: map[string]string{
			"composer.json":    "{\"autoload\": {\"psr-4\": {\"Shop\\\\\": [\"lib/\", \"src/\"], \"Void\\\\\": \"void\"}}}",
			"src/Data/Box.php": "<?php\nnamespace Shop\\Data;\nclass Box {}\n",
			"old/Box.php":      "<?php\nnamespace Shop\\Data;\nclass Box {}\n",
			"misc.php":         "<?php\nnamespace Misc;\nclass Tag {}\nfunction slug() {}\n",
			"web/a.php":        "<?php\nuse Shop\\Data\\Box;\nuse misc\\TAG;\nuse Shop\\Data;\nuse Void\\Gone;\nuse Psr\\Box;\nuse function Misc\\slug;\nrequire __DIR__ . '/b.php';\nrequire 'misc.php';\nrequire './misc.php';\nrequire '../vendor/autoload.php';\n",
		},
		Sources: "web/b.php",
		Want: `
			web/a.php Shop\Data\Box src/Data/Box.php
			web/a.php misc\TAG misc.php
			web/a.php Misc\slug misc.php
			web/a.php Shop\Data resolved
			web/a.php Void\Gone unresolved
			web/a.php Psr\Box external
			web/a.php ./b.php web/b.php
			web/a.php misc.php misc.php
			web/a.php ./misc.php unresolved
			web/a.php ../vendor/autoload.php external`,
	}, {
		Name: "broken composer.json",
		Files: map[string]string{
			"composer.json": "{\n\"autoload\" {}}",
			"a.php":         "<?php\nuse A\\B;\n",
			"b.php":         "<?php\nnamespace A;\nclass B {}\n",
		},
		Want: `
			a.php A\B b.php`,
		Warnings: []string{"composer.json: line 2"},
	}})
}
