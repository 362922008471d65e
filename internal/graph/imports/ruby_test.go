package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestRuby(t *testing.T) {
	importstest.CheckWritten(t, []importstest.Sample{{
		Name: "load paths",
		Files: map[string]string{
			"a/a.gemspec":      "s.name = \"a\"\n",
			"b/b.gemspec":      "s.require_paths = %w[src]\n",
			"c/c.gemspec":      "s.require_path = \"lib\"\n",
			"a/test/a_test.rb": "require \"a\"\nrequire \"helper\"\nrequire \"b\"\nrequire \"twin\"\nrequire \"a/gone\"\nrequire \"rack/test\"\nrequire \"json\"\nrequire_relative \"../lib/a\"\nrequire_relative \"gone\"\nautoload :Box, \"a/box\"\n",
			"doc/make.rb":      "require \"make/page\"\n",
		},
		Sources: "a/lib/a.rb a/lib/a/box.rb a/lib/a/json.rb a/lib/rack/a.rb a/test/helper.rb b/src/b.rb b/src/twin.rb c/lib/twin.rb",
		Want: `
			a/test/a_test.rb a a/lib/a.rb
			a/test/a_test.rb a/box a/lib/a/box.rb
			a/test/a_test.rb helper a/test/helper.rb
			a/test/a_test.rb b b/src/b.rb
			a/test/a_test.rb twin unresolved
			a/test/a_test.rb a/gone unresolved
			a/test/a_test.rb rack/test external
			a/test/a_test.rb json external
			a/test/a_test.rb ../lib/a a/lib/a.rb
			a/test/a_test.rb ./gone unresolved
			doc/make.rb make/page unresolved`,
	}, {
		Name: "mixins",
		Files: map[string]string{
			"tag.rb":  "module Shop\n  module Tag\n    def a; end\n  end\nend\n",
			"wrap.rb": "module Shop::Tag\n  class Inner\n  end\nend\n",
			"one.rb":  "module Twice\n  def a; end\nend\nmodule Enumerable\n  def a; end\nend\n",
			"two.rb":  "module Twice\n  def b; end\nend\n",
			"in.rb":   "module Shop\n  class Box\n    include Tag\n  end\nend\n",
			"out.rb":  "class Bag\n  include Shop::Tag\n  include Tag\n  include Twice\n  include Enumerable\n  include Rack::Utils\nend\n",
		},
		Want: `
			in.rb Tag tag.rb
			out.rb Shop::Tag tag.rb
			out.rb Tag unresolved
			out.rb Twice unresolved
			out.rb Enumerable external
			out.rb Rack::Utils external`,
	}})
}
