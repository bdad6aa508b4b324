package check

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/chemical/condition"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A unit serves every configuration that its code cannot tell from the one that it was outlined in.
// This file has all the ways in which it can tell. A rule that depends on anything else of the configuration
// has to be added here, or report through [analysis.Recorder.ReportWhere].

// CanAdopt implements [analysis.Analyzer].
func (a *Analyzer) CanAdopt(outlined *analysis.Unit) bool {
	u := unitOf(outlined)
	if !slices.Equal(a.config.Definitions, u.config.Definitions) || !slices.Equal(a.config.Annotations, u.config.Annotations) {
		return false
	}
	isSamePlatform := a.config.OS == u.config.OS && a.config.Arch == u.config.Arch
	if isSamePlatform && a.config.Mode == u.config.Mode && maps.Equal(a.config.Flags, u.config.Flags) {
		return true
	}
	differs := func(name string) bool {
		here, _ := a.config.Defined(name)
		there, _ := u.config.Defined(name)
		return here != there
	}
	return hasLong64Bit(a.config) == hasLong64Bit(u.config) && !slices.ContainsFunc(u.asked(), differs)
}

// findAsked returns the names of each def.NAME and each question about the backend in the unit's files.
func (u *unit) findAsked() []string {
	var names []string
	for _, f := range u.files {
		names = appendAsked(names, f.Tree)
	}
	return names
}

// appendAsked adds the names that a tree asks about and that the list lacks.
func appendAsked(names []string, tree *syntax.Tree) []string {
	if text := tree.File.Text; !strings.Contains(text, "def") && !strings.Contains(text, "intrinsics") {
		return names
	}
	for id := range syntax.NodeID(tree.Size()) {
		if name, _ := condition.Asked(tree.Node(id)); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func hasLong64Bit(config module.Config) bool {
	wide, _ := config.Defined("is64Bit")
	windows, _ := config.Defined("windows")
	return wide && !windows
}

// whereLong64Bit is [hasLong64Bit] as a condition.
var whereLong64Bit = sync.OnceValue(func() module.Condition {
	wide, _ := module.When("is64Bit", true)
	posix, _ := module.When("windows", false)
	return wide.And(posix)
})

// isLong64Bit reports whether `long` has 64 bits and not 32, and records that the code depends on it.
func (c *checker) isLong64Bit() bool {
	c.record().ConsultCondition(whereLong64Bit())
	return hasLong64Bit(c.config)
}
