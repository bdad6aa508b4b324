package runner

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"ex/compiler"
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
func complete(_ context.Context, c *cli.Command) error {
	words := c.Args().Slice()
	if len(words) == 0 {
		return nil
	}
	before := words[:len(words)-1]
	partial := words[len(words)-1]
	for _, candidate := range candidates(c.Root(), before, partial) {
		if strings.HasPrefix(candidate, partial) {
			fmt.Println(candidate)
		}
	}
	return nil
}

func candidates(app *cli.Command, before []string, partial string) (found []string) {
	switch {
	case len(before) == 0:
		return commandNames(app)
	case before[0] == "run" && len(before) == 1 && !strings.HasPrefix(partial, "-"):
		return slices.Concat(builtinNames(), programsHere())
	case strings.HasPrefix(partial, "-") && ownFlags(before) != nil:
		add := func(f *flag.Flag) {
			if f.Usage != "" {
				found = append(found, cmdline.Dashed(f.Name))
			}
		}
		own := ownFlags(before)
		own.VisitAll(add)
		driver.SharedFlags(own).VisitAll(add)
	case before[0] == "explain" && len(before) == 1:
		return explain.Codes()
	case before[0] == "completion" && len(before) == 1:
		return shells()
	}
	return found
}

// ownFlags returns the flags, beyond those of every run, of the call that starts with some words. It is nil if no driver reads them.
func ownFlags(words []string) *flag.FlagSet {
	switch words[0] {
	case "build":
		return &buildCommand().Flags
	case "test":
		return &testCommand().Flags
	case "run":
		if call, err := driver.SplitCall(words[1:]); err == nil && builtin(call.Transformer) != nil {
			return &builtin(call.Transformer).Flags
		}
		return new(flag.FlagSet)
	}
	return nil
}

// programsHere returns the EX Script files of this folder, which can stand where a transformer's name does.
// A path into another folder starts like none of them, so there the shell offers every file.
func programsHere() []string {
	programs, _ := filepath.Glob("*" + compiler.ScriptExtension) // the pattern is valid
	return programs
}
