//go:build ruleguard

// Package lint holds the project's own rules for the linter, which .golangci.yml loads.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

// oneStatementALine lets the header of an if or a switch declare variables, and do nothing else:
//
//	if n := len(list); n > 0 { … }   // allowed
//	if count++; count > limit { … }  // refused
func oneStatementALine(m dsl.Matcher) {
	m.Match(
		`if $init; $_ { $*_ }`,
		`if $init; $_ { $*_ } else { $*_ }`,
		`if $init; $_ { $*_ } else if $*_ { $*_ }`,
		`if $init; $_ { $*_ } else if $_; $_ { $*_ }`,
		`if $init; $_ { $*_ } else if $_; $_ { $*_ } else { $*_ }`,
		`if $init; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
		`if $init; $_ { $*_ } else if $*_ { $*_ } else if $*_ { $*_ }`,
		`switch $init; { $*_ }`,
		`switch $init; $_ { $*_ }`,
		`switch $init; $_.(type) { $*_ }`,
		`switch $init; $_ := $_.(type) { $*_ }`,
	).
		Where(!m["init"].Text.Matches(`^[\w, ]+ := `)).
		Report(`this header does work: give the statement a line of its own`)
}
