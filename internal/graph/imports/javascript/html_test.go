package javascript_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestHTML(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name:    "links",
		Sources: "web/docs/page.html web/docs/app.js web/docs/app.ts web/docs/é.css web/site.css web/public/p.js other/lone.js",
		Want: `
			web/docs/page.html app.js?v=1#x web/docs/app.js
			web/docs/page.html %C3%A9.css web/docs/é.css
			web/docs/page.html ../site.css web/site.css
			web/docs/page.html /site.css web/site.css
			web/docs/page.html /p.js web/public/p.js
			web/docs/page.html lone.js unresolved
			web/docs/page.html {{url}} unresolved
			web/docs/page.html vue external
			web/docs/page.html node_modules/x/x.js external
			web/docs/page.html https://example.test/app.js external
			web/docs/app.ts app.js external`,
	}})
}
