package indexer

import (
	"errors"
	"path/filepath"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
)

func TestFind(t *testing.T) {
	const archive = zoo + "-- src/c.ch --\nif(def.test) { func helpful(helpless : int) {} }\n"
	for glob, want := range map[string]string{
		"help*": "src/a.ch:1:14: function zoo:helper\nsrc/b.ch:1:14: function zoo:helper#2\n" +
			"src/c.ch:1:21: function zoo:helpful  (if test)\n",
		"Dog::ag?":        "src/a.ch:6:13: field zoo:pets::Dog::age\n",
		"animals:[CD]*":   "libs/animals/src/pet.ch:4:19: struct animals:pets::Cat\n",
		"zoo:pets.Dog.b*": "src/a.ch:7:20: constructor zoo:pets::Dog::born\n",
		"Dog::a[!a-f]e":   "src/a.ch:6:13: field zoo:pets::Dog::age\n",
		"Dog::a[!g]e":     "",
		"nothing*":        "",
	} {
		if got := filepath.ToSlash(run(t, archive, "--find", glob).Stdout); got != want {
			t.Errorf("%s: got\n%s", glob, got)
		}
	}
	if got := parseRows(t, run(t, zoo, "--find", "Cat", "--format", "jsonl").Stdout); len(got) != 1 || got[0].Name != "animals:pets::Cat" {
		t.Errorf("got %v", got)
	}
	for _, words := range [][]string{{"--find", "[a"}, {"--find", ""}, {"--refs", ""}, {"--find", "a::"}, {"--find", "a", "--def", "main"}} {
		if !errors.Is(extest.Run(t, New(), zoo, words...).Err, compiler.ErrUsage) {
			t.Errorf("%v is accepted", words)
		}
	}
}
