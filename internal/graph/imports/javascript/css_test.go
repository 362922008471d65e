package javascript_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestStyleSheets(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name:  "css, scss and less",
		Files: map[string]string{"package.json": `{"name": "site", "dependencies": {"bulma": "1"}}`},
		Sources: `src/main.scss src/_vars.scss src/ui/_index.scss src/ui/button.scss src/both.scss src/_both.scss
	src/bulma.scss src/a.css src/print.css src/a.less src/base.less`,
		Want: `
			src/main.scss vars src/_vars.scss
			src/main.scss vars.scss src/_vars.scss
			src/main.scss ./ui src/ui/_index.scss
			src/main.scss print src/print.css
			src/main.scss both unresolved
			src/main.scss button unresolved
			src/main.scss sass:math external
			src/main.scss ~vars external
			src/main.scss bootstrap/scss/grid external
			src/main.scss ../node_modules/x/y external
			src/bulma.scss bulma external
			src/ui/button.scss vars src/_vars.scss
			src/ui/button.scss @/vars src/_vars.scss
			src/ui/button.scss ./vars unresolved
			src/a.css print.css?v=2 src/print.css
			src/a.css /src/print.css src/print.css
			src/a.css /gone.css unresolved
			src/a.css //example.test/print.css external
			src/a.less base src/base.less
			src/a.less @{theme}/base unresolved`,
	}})
}
