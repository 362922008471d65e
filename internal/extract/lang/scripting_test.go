package lang

import (
	"strings"
	"testing"
)

func TestUnfinishedScriptsSpareTheRestOfTheFile(t *testing.T) {
	for _, c := range []struct{ name, language, text, want string }{
		{"no end", "elixir", "defmodule A do\n  def b do\n    c()\n\n  def d do\n  end\nend\n", "A:1-7 A.b:2-3 A.d:5-6"},
		{"unclosed string", "elixir", "def a do\n  f(\"x)\nend\ndef b do\n  g(\"y\")\nend\n", "a:1-3 b:4-6"},
		{"no end", "ruby", "class A\n  def b\n    if c\n      d\n  end\n  def e\n  end\nend\n", "A:1-8 A.b:2-5 A.e:6-7"},
		{"stray end", "ruby", "class A\n  def b\n    c\n    end\n  end\n  def e\n  end\nend\n", "A:1-8 A.b:2-5 A.e:6-7"},
		{"unclosed parameters", "ruby", "class A\n  def b(c,\n\n  def e\n  end\nend\n", "A:1-6 A.b:2-2 A.e:4-5"},
		{"unclosed heredoc", "ruby", "def a\n  <<~B\nend\ndef c\nend\n", "a:1-3 c:4-5"},
		{"unclosed method", "php", "<?php\nclass A {\n  function b() {\n    c();\n  function d() {\n  }\n}\n", "A:2-7 A.b:3-4 A.d:5-6"},
		{"no end", "lua", "function a()\n  if b then\n    c()\nend\nfunction d()\nend\n", "a:1-4 d:5-6"},
		{"unclosed list", "haskell", "a = [1,\n  2\nb = 3\n", "a:1-2 b:3-3"},
		{"unclosed body", "bash", "a() {\n  b\nc() {\n  d\n}\n", "a:1-2 c:3-5"},
		{"unclosed body", "powershell", "function A {\n  B\nfunction C {\n}\n", "A:1-2 C:3-4"},
	} {
		if got := ranges(ByName(c.language), c.text); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.language, c.name, got, c.want)
		}
	}
}

func TestMaskKeepsTheCodeInScriptStrings(t *testing.T) {
	for _, c := range []struct{ language, text, code, comments string }{
		{"elixir", `@doc "a"; "b#{c}"`, `@doc    ; "  {c}"`, `"a"`},
		{"ruby", "%(a#{b}) + %q(#{c})", "%(  {b}) + %q(    )", ""},
		{"ruby", "<<A # b\nc #{d}\nA", "<<A    \n   {d}\n ", "# b"},
		{"php", `a'<?php "b{$c}" // d ?>e`, `  <?php " {$c}"         `, "// d "},
		{"bash", `"a $(b)" ${#c} # d`, `"   (b)" ${#c}    `, "# d"},
	} {
		code, spans := new(Scanner).Mask(ByName(c.language), []byte(c.text))
		var comments strings.Builder
		for _, span := range spans {
			if span.Comment {
				comments.WriteString(c.text[span.Start:span.End])
			}
		}
		if string(code) != c.code || comments.String() != c.comments {
			t.Errorf("%q: got %q and comments %q", c.text, code, comments.String())
		}
	}
}

func TestScriptsAreKnownByNameAndShebang(t *testing.T) {
	for _, c := range []struct {
		path, text, language string
		test                 bool
	}{
		{"Gemfile", "", "ruby", false},
		{"lib/shelf_spec.rb", "", "ruby", true},
		{"bin/deploy", "#!/bin/sh -e\n", "bash", false},
		{"bin/sync", "#!/usr/bin/env pwsh\n", "powershell", false},
		{"Shelf.Tests.ps1", "", "powershell", true},
		{"shelf_test.exs", "", "elixir", true},
	} {
		if l := Detect(c.path, []byte(c.text)); l.Name != c.language || l.IsTest(c.path) != c.test {
			t.Errorf("%s: got %s, test %v", c.path, l.Name, l.IsTest(c.path))
		}
	}
}
