package cli

import (
	"fmt"
	"strings"
)

func fishCompletion(slots []slot) []byte {
	var cases []byte
	for _, s := range slots {
		words := s.spelt(func(e entry) string { return fishQuote(e.term) + `\t` + fishQuote(e.text) })
		cases = fmt.Appendf(cases, "        case %s\n            string join \\n -- %s %t %s\n", fishQuote(s.key), s.kind, s.many, words)
	}
	return fmt.Appendf(nil, fishScript, cases)
}

func fishQuote(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
}

const fishScript = `# Completion of stele-context for fish. In ~/.config/fish/config.fish:
#   stele-context completion fish | source

# Prints the kind of a slot, whether it takes many words, and its choices.
function __stele_context_slot
    switch $argv[1]
%s        case '*'
            return 1
    end
end

function __stele_context_flag --argument-names cmd flag
    set flag (string replace -a _ - -- $flag)
    __stele_context_slot "$cmd:$flag"; or __stele_context_slot ":$flag"
end

function __stele_context
    set -l cmd ''
    set -l ended false
    set -l given
    set -l slot
    for word in (commandline -opc)[2..]
        if test $ended = false; and test "$word" = --
            set ended true
            set slot
        else if test $ended = false; and string match -qr -- '^--?[a-zA-Z]' $word
            set slot (__stele_context_flag $cmd $word)
        else if set -q slot[1]
            test $slot[2] = true; or set slot
        else if test -z "$cmd"
            set cmd (string replace -a _ - -- $word)
        else
            set -a given $word
        end
    end

    set -l current (commandline -ct)
    set -l prefix ''
    if test $ended = false; and string match -q -- '-*=*' "$current"
        set -l parts (string split -m 1 = -- $current)
        set slot (__stele_context_flag $cmd $parts[1])
        set prefix $parts[1]=
        set current $parts[2]
    else if test $ended = false; and string match -q -- '-*' "$current"
        set slot (__stele_context_slot :-)
        test -n "$cmd"; and set -a slot (__stele_context_slot "$cmd:-")[3..]
    else if not set -q slot[1]
        set slot (__stele_context_slot "$cmd/$given"
            or __stele_context_slot "$cmd:"(count $given)
            or __stele_context_slot "$cmd:rest")
    end

    switch "$slot[1]"
        case files
            string join \n -- $prefix(__fish_complete_path "$current")
        case folders
            string join \n -- $prefix(__fish_complete_directories "$current")
        case words
            string join \n -- $prefix$slot[3..]
    end
end

complete -c stele-context -e
complete -c stele-context -f -a '(__stele_context)'
`
