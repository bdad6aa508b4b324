package macrokit

import (
	"strings"

	"ex/compiler/syntax"
)

// A Macro is as much of a macro.Macro as tells it from other values.
type Macro interface{ Name() string }

// A Vocabulary is a macro that knows every name which it can look up without a use spelling it.
type Vocabulary interface {
	LooksUp(name string) bool
}

// MayUse reports whether a use of a macro can depend on what a name means. An unknown macro, which is nil, can.
func MayUse(m Macro, use syntax.Node, name string) bool {
	vocabulary, isKnown := m.(Vocabulary)
	return !isKnown || vocabulary.LooksUp(name) || strings.Contains(use.Text(), name)
}
