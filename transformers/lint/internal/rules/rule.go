// Package rules has the built-in lints, and runs them over every configuration of a program.
//
// A rule looks at one reading of one declaration: what that means in some configurations. [Check] gives it each
// reading in turn, and then joins what it has found in them. To add a rule, write a file like selfassignment.go,
// list the rule in [All], and give its code a page in internal/explain/pages.
package rules

import "ex/compiler/diag"

// A Rule finds one kind of likely mistake.
type Rule struct {
	Code diag.Code
	// Name stands for the code on the command line.
	Name    string
	Summary string
	// IsOptional says that the rule is off unless it is asked for.
	IsOptional bool

	holds quantifier
	// repeats is the code with which a checker reports some of the same places. Those are not reported again.
	repeats diag.Code
	run     func(*pass)
	// confirm, if set, is given all of the rule's findings, if it has any, and returns those that the rest of the program bears out.
	confirm func(*run, []*finding) []*finding
}

// A quantifier says where a finding has to hold to be reported.
type quantifier uint8

const (
	// inEveryConfiguration is for a claim that something never happens. Configurations that leave the place out do not count.
	inEveryConfiguration quantifier = iota
	inSomeConfiguration
)

// All returns the rules, in the order of their codes.
func All() []Rule {
	return []Rule{
		deprecatedUse(),
		unreadVariable(),
		unreadParameter(),
		unreachableCode(),
		couldBeConstant(),
		unsafeDereference(),
		droppedResult(),
		fixedCondition(),
		selfAssignment(),
		unknownParameter(),
		partlyDeclared(),
		literalCondition(),
	}
}
