package report

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"ex/compiler/diag"
	"ex/compiler/source"
)

// awkward has each sort of finding that SARIF writes in a way of its own.
func awkward(t *testing.T) diag.List {
	t.Helper()
	file := source.NewFile("a b#c:d.ch", "\"😀é\" + cuont\r\nnext\n")
	other := source.NewFile(t.TempDir()+string(os.PathSeparator)+"far.ch", "far")
	name := file.Span(11, 16)
	return diag.List{
		diag.New("E3101", name, "cannot find `cuont`").OfferFix("did you mean `count`?", source.Edit{Span: name, Text: "count"}).
			See(other.Span(0, 3), "here").See(other.Span(0, 3), "here").See(source.Span{}, "nowhere"),
		diag.New("W9001", file.Span(0, 22), "{0} [click](https://example.com)").
			FixWith("tidy", source.Edit{Span: other.Span(0, 1)}, source.Edit{Span: file.Span(23, 23), Text: "{}"}),
		diag.New("E3101", source.Span{}, "no place"),
	}
}

func TestSARIF(t *testing.T) {
	var log sarifLog
	if err := json.Unmarshal([]byte(written(t, SARIF, awkward(t)...)), &log); err != nil {
		t.Fatal(err)
	}
	rules, results := log.Runs[0].Tool.Driver.Rules, log.Runs[0].Results
	if len(rules) != 2 || rules[0].ShortDescription.Text == "" || results[1].RuleIndex != 1 || results[2].RuleIndex != 0 {
		t.Errorf("the rules are %v", rules)
	}
	want := physicalLocation{artifactLocation{"./a%20b%23c:d.ch", "%SRCROOT%"}, region{1, 9, 1, 14}}
	if got := results[0].Locations[0].PhysicalLocation; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := results[0].Fixes[0].ArtifactChanges[0].Replacements[0]; got != (replacement{want.Region, artifactContent{"count"}}) {
		t.Errorf("the fix is %v", got)
	}
	if got := results[0].RelatedLocations[0].PhysicalLocation.ArtifactLocation.URI; !strings.HasPrefix(got, "file:///") {
		t.Errorf("a file outside the folder is %s", got)
	}
	if got := results[1].Locations[0].PhysicalLocation.Region; got != (region{1, 1, 2, 5}) || results[1].Level != "warning" {
		t.Errorf("got %v as %s", got, results[1].Level)
	}
	if got := results[1].Message.Text; !strings.HasPrefix(got, `{{0}} \[click\](`) {
		t.Errorf("the message has a placeholder or a link: %s", got)
	}
	if got := results[2].Locations[0].PhysicalLocation.ArtifactLocation.URI; got != "chemical.mod" {
		t.Errorf("a finding without a place is at %q", got)
	}
}

// EX_SARIF_SCHEMA names the schema of SARIF 2.1.0, which .ci/run fetches.
func TestSARIFMeetsItsSchema(t *testing.T) {
	path := os.Getenv("EX_SARIF_SCHEMA")
	if path == "" {
		t.Skip("EX_SARIF_SCHEMA is not set")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	full := written(t, SARIF, awkward(t)...)
	for _, text := range []string{full, written(t, SARIF)} {
		if err := validate(text); err != nil {
			t.Errorf("%v\n%s", err, text)
		}
	}
	if validate(strings.Replace(full, `"warning"`, `"fatal"`, 1)) == nil {
		t.Error("the schema takes a level that SARIF lacks")
	}
}
