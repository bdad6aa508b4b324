package report

import (
	"bufio"
	"encoding/json"
	"strings"
	"testing"
)

func TestAListIsWrittenAsIfItWereEncodedWhole(t *testing.T) {
	element := result{RuleID: "W1902", Message: message{"a [] b"}, Locations: []sarifLocation{}}
	logOf := func(results []result) sarifLog {
		return sarifLog{Runs: []sarifRun{{Tool: tool{toolComponent{Rules: []reportingDescriptor{}}}, Results: results}}}
	}
	for _, results := range [][]result{{}, {element}, {element, element}} {
		var got strings.Builder
		out := bufio.NewWriter(&got)
		err := encodeWithList(out, logOf([]result{}), make([]Finding, len(results)), func(Finding) result { return element })
		if err != nil || out.Flush() != nil {
			t.Fatal(err)
		}
		want, err := json.MarshalIndent(logOf(results), "", indent)
		if err != nil {
			t.Fatal(err)
		}
		if got.String() != string(want)+"\n" {
			t.Errorf("got\n%s\nwant\n%s", &got, want)
		}
	}
}
