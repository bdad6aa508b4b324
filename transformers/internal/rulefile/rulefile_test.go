package rulefile_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/transformers/internal/rulefile"
)

func read(t *testing.T, text string) ([]rulefile.Rule, error) {
	t.Helper()
	ctx := extest.Load(t, "-- main.xan --\n-- rules.toml --\n"+text)
	rules, err := rulefile.Read(ctx, filepath.Join(ctx.Graph().Dir, "rules.toml"))
	for index := range rules {
		rules[index].Origin = ""
	}
	return rules, err
}

func TestWhatIsFormattedReadsTheSame(t *testing.T) {
	want := []rulefile.Rule{
		{Rename: new("a::b=c")},
		{Pattern: new("log('a', \"b\\n\")\n$X"), Where: rulefile.Strings{"X: int", "X ~ ^a"}, Path: rulefile.Strings{"src/**"}, Rewrite: new("")},
	}
	text, err := rulefile.Format(want...)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := read(t, text); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("this reads as %v, with the error %v:\n%s", got, err, text)
	}
}

func TestAConstraintIsAStringOrAnArray(t *testing.T) {
	rules, err := read(t, "[[rule]]\nwhere = 'X: int'\ninside = ['f($_)', 'g($_)']\n")
	want := []rulefile.Rule{{Where: rulefile.Strings{"X: int"}, Inside: rulefile.Strings{"f($_)", "g($_)"}}}
	if err != nil || !reflect.DeepEqual(rules, want) {
		t.Errorf("got %v, with the error %v", rules, err)
	}
	if _, err := read(t, "[[rule]]\nwhere = [1]\n"); err == nil || !strings.Contains(err.Error(), "rules.toml:2:") {
		t.Errorf("a number gives the error %v", err)
	}
}
