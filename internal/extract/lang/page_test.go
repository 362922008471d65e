package lang

import "testing"

func TestMaskKeepsTheCodeOfTemplates(t *testing.T) {
	for _, c := range []struct{ language, text, code string }{
		{"vue", `<Row :a="f('x')" b="g">it's {{ h("y") }}</Row>`, `<Row :a="f(' ')" b=" ">     {{ h(" ") }}</Row>`},
		{"vue", `<script>f() // g</script><!-- h -->`, `<script>f()     </script>          `},
		{"vue", `<template lang="pug">Row(:a="f")</template>`, `<template lang="   ">Row(:a="f")</template>`},
		{"svelte", `{#if a}b{/if}<Row c="d {e("}")}" />`, `{#if a} {/if}<Row c="  {e(" ")}" />`},
		{"astro", "---\nf('a')\n---\n{b && <Row>c</Row>} d", "---\nf(' ')\n   \n{b && <Row> </Row>}  "},
		{"html", `<a onClick="f()" href=g>{h}</a>`, `<a onClick="f()" href= >   </a>`},
		{"terraform", "a = <<E\nb ${c}\nE\nd", "a = <<E\n   {c}\n \nd"},
		{"sql", `as $$ f("T", 'a') $$`, `as $$ f("T", ' ') $$`},
	} {
		if code, _ := new(Scanner).Mask(ByName(c.language), []byte(c.text)); string(code) != c.code {
			t.Errorf("%s:\ngot  %q\nwant %q", c.language, code, c.code)
		}
	}
}

func TestUnfinishedMarkupSparesTheScript(t *testing.T) {
	for _, name := range []string{"html", "vue", "svelte", "astro"} {
		for _, damage := range []string{`<a b="c>`, "<a b", "{{ a", "{a", "<!-- a", "<a b={c"} {
			text := damage + "\n<script lang=\"ts\">\nfunction f() {}\n</script>\n{{ b }}"
			if got := ranges(ByName(name), text); got != "f:3-3" {
				t.Errorf("%s after %q: got %q", name, damage, got)
			}
		}
	}
}
