package indexer

import (
	"path"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
)

// A glob matches the end of a symbol's path, name by name.
//
//	parse_*        any symbol whose own name starts so
//	vector::*      the members of any vector
//	std:*::push    those of one module
type glob struct {
	module string
	names  []string
}

func parseGlob(text string) (glob, error) {
	g := glob{module: "*"}
	names := strings.NewReplacer("::", ".", "[!", "[^").Replace(text) // path.Match lacks the shell's [!a-z]
	if module, rest, found := strings.Cut(names, ":"); found {
		g.module = module
		names = rest
	}
	g.names = strings.Split(names, ".")
	for _, part := range append([]string{g.module}, g.names...) {
		if _, err := path.Match(part, ""); err != nil || part == "" {
			return g, compiler.Usagef("`%s` is not a glob: write names with *, ? and [a-z], such as `vector::push*`", text)
		}
	}
	return g, nil
}

func (g glob) matches(symbol *model.Symbol) bool {
	names := symbol.Path()
	if len(names) < len(g.names) || !matches(g.module, symbol.File.Module.ID) {
		return false
	}
	for index, name := range names[len(names)-len(g.names):] {
		if !matches(g.names[index], name) {
			return false
		}
	}
	return true
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // parseGlob has checked the pattern
	return matched
}

// matchingSymbols answers --find with each declaration of the named symbols that are not local.
func matchingSymbols(ctx *compiler.TransformerContext, text string) ([]answer, error) {
	pattern, err := parseGlob(text)
	if err != nil {
		return nil, err
	}
	symbols, err := ctx.View().Symbols(ctx.View().Files())
	var found []answer
	for _, symbol := range symbols {
		for _, d := range symbol.Declarations {
			if d.Name != "" && d.Kind != model.Impl && pattern.matches(d.Symbol) {
				found = append(found, answer{at: d.Span(), condition: d.Condition, kind: d.Kind.String(), name: d.Program.ID(d.Symbol)})
			}
		}
	}
	return found, err
}
