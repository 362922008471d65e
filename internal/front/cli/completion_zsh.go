package cli

import (
	"fmt"
	"strings"

	"stele-context/internal/text/shell"
)

func zshCompletion(slots []slot) []byte {
	var cases []byte
	for _, s := range slots {
		words := s.spelt(func(e entry) string {
			if e.text == "" {
				return shell.Quote(e.term)
			}
			// _describe takes one level of backslashes away.
			return shell.Quote(e.term + ":" + strings.ReplaceAll(e.text, `\`, `\\`))
		})
		cases = fmt.Appendf(cases, "\t%s) kind=%s many=%t choices+=(%s) ;;\n", shell.Quote(s.key), s.kind, s.many, words)
	}
	return fmt.Appendf(nil, zshScript, cases)
}

const zshScript = `#compdef stele-context
# Completion of stele-context for zsh. In ~/.zshrc, after compinit:
#   source <(stele-context completion zsh)

_stele_context_slot() {
	case $1 in
%s	*) return 1 ;;
	esac
}

_stele-context() {
	local cmd first flag ended position=0 kind many word
	local -a choices
	for word in "${(@Q)words[2,CURRENT-1]}"; do
		if [[ -z $ended && $word == -- ]]; then
			ended=1 flag=''
		elif [[ -z $ended && $word == -(-|)[a-zA-Z]* ]]; then
			flag=${cmd}:${word//_/-}
			_stele_context_slot $flag || flag=:${word//_/-}
			_stele_context_slot $flag || flag=''
		elif [[ -n $flag ]]; then
			[[ $many == true ]] || flag=''
		elif [[ -z $cmd ]]; then
			cmd=${word//_/-}
		else
			first=$word position=$((position + 1))
		fi
	done

	kind='' choices=()
	if [[ -z $ended && $PREFIX == -*=* ]]; then
		flag=${${PREFIX/=*}//_/-}
		compset -P 1 '*='
		_stele_context_slot ${cmd}:$flag || _stele_context_slot :$flag
	elif [[ -z $ended && $PREFIX == -* ]]; then
		[[ -n $cmd ]] && _stele_context_slot ${cmd}:-
		_stele_context_slot :-
	elif [[ -n $flag ]]; then
		_stele_context_slot $flag
	else
		{ ((position == 1)) && _stele_context_slot $cmd/$first } ||
			_stele_context_slot ${cmd}:$position || _stele_context_slot ${cmd}:rest
	fi

	case $kind in
	files) _files ;;
	folders) _files -/ ;;
	words) _describe stele-context choices ;;
	*) return 1 ;;
	esac
}

# From a folder of fpath, this file is itself the first call.
if [[ $funcstack[1] == _stele-context ]]; then
	_stele-context "$@"
else
	compdef _stele-context stele-context
fi
`
