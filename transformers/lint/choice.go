package lint

import (
	"cmp"
	"flag"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/transformers/internal/flags"
	"ex/transformers/lint/internal/rules"
)

// everyRule stands for all rules in a flag.
const everyRule = "all"

// A choice is the names and codes of the rules that the flags turn on and off.
type choice struct {
	only, enabled, disabled []string
	flags                   *flag.FlagSet
}

func (c *choice) register(set *flag.FlagSet) {
	c.flags = set
	set.Func("enable", "also run these `RULES`: names or codes with commas between them, or all", appendTo(&c.enabled))
	set.Func("disable", "do not run these `RULES`", appendTo(&c.disabled))
	set.Func("only", "run these `RULES` and no others", appendTo(&c.only))
}

func appendTo(list *[]string) func(string) error {
	return func(value string) error {
		for word := range strings.SplitSeq(value, ",") {
			*list = append(*list, strings.TrimSpace(word))
		}
		return nil
	}
}

// apply returns the rules and the patterns that are on.
func (c *choice) apply(builtIn []rules.Rule, patterns []pattern) ([]rules.Rule, []pattern, error) {
	known := []string{everyRule}
	for _, rule := range builtIn {
		known = append(known, rule.Name, string(rule.Code))
	}
	for _, p := range patterns {
		known = append(known, p.names()...)
	}
	err := cmp.Or(c.requireKnown("only", c.only, known), c.requireKnown("enable", c.enabled, known), c.requireKnown("disable", c.disabled, known))
	if err != nil {
		return nil, nil, err
	}
	builtIn = slices.DeleteFunc(builtIn, func(rule rules.Rule) bool { return !c.isOn(!rule.IsOptional, rule.Name, string(rule.Code)) })
	patterns = slices.DeleteFunc(patterns, func(p pattern) bool { return !c.isOn(true, p.names()...) })
	return builtIn, patterns, nil
}

func (c *choice) requireKnown(flagName string, words, known []string) error {
	origin := ""
	if !flags.IsTyped(c.flags, flagName) {
		origin = "ex.toml, `" + flagName + "`: "
	}
	for _, word := range words {
		if slices.Contains(known, word) {
			continue
		}
		meant, isClose := diag.Closest(word, slices.Values(known))
		if isClose {
			return compiler.Usagef("%sthere is no rule %q; did you mean %s?", origin, word, meant)
		}
		return compiler.Usagef("%sthere is no rule %q; --help lists them", origin, word)
	}
	return nil
}

// isOn reports whether the rule with the given names runs. The command line counts for more than ex.toml,
// and within each, naming a rule counts for more than `all`.
func (c *choice) isOn(byDefault bool, names ...string) bool {
	isNamed := func(list []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(list, name) })
	}
	if len(c.only) > 0 {
		return isNamed(c.only) || slices.Contains(c.only, everyRule)
	}
	isEnabled := isNamed(c.enabled) || slices.Contains(c.enabled, everyRule)
	isDisabled := isNamed(c.disabled) || slices.Contains(c.disabled, everyRule)
	switch {
	case !isEnabled && !isDisabled:
		return byDefault
	case isEnabled != isDisabled:
		return isEnabled
	case flags.IsTyped(c.flags, "enable") != flags.IsTyped(c.flags, "disable"):
		return flags.IsTyped(c.flags, "enable")
	}
	return isNamed(c.enabled) && !isNamed(c.disabled)
}
