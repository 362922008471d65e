package cli

import (
	"fmt"

	"stele-context/internal/text/shell"
)

func bashCompletion(slots []slot) []byte {
	var cases []byte
	for _, s := range slots {
		words := s.spelt(func(e entry) string { return shell.Quote(e.term) })
		cases = fmt.Appendf(cases, "\t%s) kind=%s many=%t choices+=(%s) ;;\n", shell.Quote(s.key), s.kind, s.many, words)
	}
	return fmt.Appendf(nil, bashScript, cases)
}

const bashScript = `# Completion of stele-context for bash 4 or later. In ~/.bashrc:
#   source <(stele-context completion bash)

_stele_context_slot() {
	case $1 in
%s	*) return 1 ;;
	esac
}

_stele_context() {
	local cmd='' first='' flag='' ended='' position=0 kind='' many='' word choices=()
	for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
		if [[ ! $ended && $word == -- ]]; then
			ended=1 flag=''
		elif [[ ! $ended && $word =~ ^--?[a-zA-Z] ]]; then
			flag=$cmd:${word//_/-}
			_stele_context_slot "$flag" || flag=:${word//_/-}
			_stele_context_slot "$flag" || flag=''
		elif [[ $word == = ]]; then
			# Bash splits --flag=value into three words.
			flag=${flag:-=} many=false
		elif [[ $flag ]]; then
			[[ $many == true ]] || flag=''
		elif [[ ! $cmd ]]; then
			cmd=${word//_/-}
		else
			first=$word position=$((position + 1))
		fi
	done

	local current=$2
	kind='' choices=() COMPREPLY=()
	[[ ${COMP_WORDS[COMP_CWORD]} == = ]] && current=''
	if [[ ! $ended && $current == -* ]]; then
		[[ $cmd ]] && _stele_context_slot "$cmd:-"
		_stele_context_slot :-
	elif [[ $flag ]]; then
		_stele_context_slot "$flag"
	else
		{ ((position == 1)) && _stele_context_slot "$cmd/$first"; } ||
			_stele_context_slot "$cmd:$position" || _stele_context_slot "$cmd:rest"
	fi

	case $kind in
	files) compopt -o default ;;
	folders) compopt -o dirnames ;;
	words)
		for word in "${choices[@]}"; do
			[[ $word == "$current"* ]] && COMPREPLY+=("$word")
		done
		;;
	esac
	return 0
}

complete -F _stele_context stele-context
`
