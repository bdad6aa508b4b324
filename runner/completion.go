package runner

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/internal/cmdline"
	"ex/internal/explain"
	"ex/runner/internal/driver"
)

// completionScripts ask `ex complete` what can follow the words so far, and offer files if nothing can.
// Package cli's own protocol is not used: given a `--` among the words, it runs the command.
func completionScripts() map[string]string {
	return map[string]string{
		"bash": `_ex() {
  local word=${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=($(ex complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$word" 2>/dev/null))
}
complete -o default -F _ex ex`,
		"zsh": `#compdef ex
_ex() {
  local -a found
  found=(${(f)"$(ex complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _ex ]]; then _ex "$@"; else compdef _ex ex; fi`,
		"fish": `function __ex_complete
  set -l words (commandline -opc)
  set -l word (commandline -ct)
  set -e words[1]
  ex complete $words "$word" 2>/dev/null
end
complete -c ex -a '(__ex_complete)'`,
	}
}

func shells() []string { return slices.Sorted(maps.Keys(completionScripts())) }

func completion(shell string) error {
	script, known := completionScripts()[shell]
	if !known {
		return compiler.Usagef("name a shell: %s", strings.Join(shells(), ", "))
	}
	_, err := fmt.Println(script)
	return err
}

// complete prints the ways to finish the last of its words.
func complete(c *cli.Context) error {
	words := c.Args().Slice()
	if len(words) == 0 {
		return nil
	}
	before := words[:len(words)-1]
	partial := words[len(words)-1]
	for _, candidate := range candidates(c.App, before, partial) {
		if strings.HasPrefix(candidate, partial) {
			fmt.Println(candidate)
		}
	}
	return nil
}

func candidates(app *cli.App, before []string, partial string) (found []string) {
	switch {
	case len(before) == 0:
		return commandNames(app)
	case before[0] == "run" && len(before) == 1 && !strings.HasPrefix(partial, "-"):
		return builtinNames()
	case before[0] == "run" && strings.HasPrefix(partial, "-"):
		add := func(f *flag.Flag) {
			if f.Usage != "" {
				found = append(found, cmdline.Dashed(f.Name))
			}
		}
		if call, err := driver.SplitCall(before[1:]); err == nil && builtin(call.Transformer) != nil {
			builtin(call.Transformer).Flags.VisitAll(add)
		}
		driver.SharedFlags().VisitAll(add)
	case before[0] == "explain" && len(before) == 1:
		return explain.Codes(diag.Explanations())
	case before[0] == "completion" && len(before) == 1:
		return shells()
	}
	return found
}
