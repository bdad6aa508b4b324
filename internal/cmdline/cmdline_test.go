package cmdline_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"ex/compiler"
	"ex/internal/cmdline"
)

func TestParse(t *testing.T) {
	for words, want := range map[string]string{
		"":                                   `. [] map[] []`,
		"-o x app --loud":                    `app [] map[] [loud=true output=x]`,
		"app one --output=x two -- --loud":   `app [one two --loud] map[] [output=x]`,
		"-- -odd":                            `-odd [] map[] []`,
		"--arg-a --arg-b=c=d app --arg e=-f": `app [] map[a: b:c=d e:-f] []`,
		"--arg-":                             `invalid value "" for --arg: the name is missing`,
		"app --lood":                         `unknown flag --lood; did you mean --loud?`,
		"--loud=perhaps":                     `invalid boolean value "perhaps" for --loud: parse error`,
		"--set tset":                         `invalid value "tset" for --set: no condition is named "tset": did you mean test?`,
		"--set test=maybe":                   `invalid value "test=maybe" for --set: cannot set test to "maybe": write true or false`,
		"app -o":                             `-o needs a value`,
	} {
		tool := &compiler.Transformer{Name: "tool", Arguments: "WORD..."}
		tool.Flags.String("output", "", "")
		tool.Flags.Bool("loud", false, "")
		job, shared := cmdline.JobFlags()
		err := cmdline.Parse(tool, job, shared, strings.Fields(words))
		var set []string
		tool.Flags.Visit(func(f *flag.Flag) { set = append(set, f.Name+"="+f.Value.String()) })
		got := fmt.Sprintf("%s %v %v %v", job.Target, job.Args, job.BuildArgs, set)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", words, got, want)
		}
	}
}

func TestASharedFlagCannotBeRedefined(t *testing.T) {
	tool := &compiler.Transformer{Name: "tool"}
	tool.Flags.String("mode", "", "")
	job, shared := cmdline.JobFlags()
	if err := cmdline.Parse(tool, job, shared, nil); err == nil || !strings.Contains(err.Error(), "tool defines --mode") {
		t.Errorf("got %v", err)
	}
}
