package unused

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// plugins records which macros are written where.
type plugins struct {
	byModule map[string]*plugin
	uses     map[macroUse]bool
}

type plugin struct {
	vertex
	module.Plugin
}

// A macroUse is a macro in one of the target's declarations.
type macroUse struct {
	macro, module string
	user          *vertex
}

// addPlugins adds the plugins of every graph, and keeps those whose macros are written.
// A plugin serves the whole graph, whoever imports it.
func (a *analysis) addPlugins(graphs []view.Graph) {
	a.plugins = plugins{byModule: map[string]*plugin{}, uses: map[macroUse]bool{}}
	for _, graph := range graphs {
		for _, found := range graph.Plugins {
			if a.plugins.byModule[found.Module.ID] == nil {
				a.plugins.byModule[found.Module.ID] = &plugin{Plugin: found}
			}
		}
	}
	written := map[string]bool{}
	for _, file := range a.view.Files() {
		for macro := range file.Tree.Nodes(syntax.KindMacro) {
			written[macroName(macro)] = true
		}
	}
	a.keepPlugins(written)
}

func (p *plugin) provides(macro string) bool {
	return slices.ContainsFunc(p.Macros, func(name string) bool { return strings.TrimPrefix(name, "#") == macro })
}

// keepPlugins reaches the plugins whose macros are written. A macro that no plugin is known to provide may be any one's.
func (a *analysis) keepPlugins(written map[string]bool) {
	unclaimed := false
	for macro := range written {
		claimed := false
		for _, p := range a.plugins.byModule {
			if p.provides(macro) {
				claimed = true
				a.reach(&p.vertex)
			}
		}
		unclaimed = unclaimed || !claimed
	}
	for _, p := range a.plugins.byModule {
		if unclaimed || len(p.Macros) == 0 {
			a.reach(&p.vertex)
		}
	}
}

// linkPluginNames keeps what the code that a macro generates may name. A plugin looks such names up
// by strings, so each string in its sources counts as written wherever its macro is.
func (a *analysis) linkPluginNames() {
	for _, p := range a.plugins.byModule {
		inModule := vertices[string]{}
		anywhere := new(vertex)
		for use := range a.plugins.uses {
			if p.provides(use.macro) || len(p.Macros) == 0 {
				a.link(use.user, inModule.of(use.module))
				a.link(use.user, anywhere)
			}
		}
		if len(inModule) == 0 {
			continue
		}
		names := namesInStrings(a.ctx.Derive(compiler.Change{Target: p.Script}))
		// Generated code can name what is at the top level, and methods.
		isNamed := func(s *model.Symbol) bool { return names[s.Name] && (isTopLevel(s) || s.Kind == model.Method) }
		for _, d := range a.ordered {
			if slices.ContainsFunc(d.symbols, isNamed) {
				a.link(anywhere, &d.vertex)
			}
		}
		for _, i := range a.imports {
			a.linkImportByName(i, func(name string) *vertex {
				if !names[name] {
					return nil
				}
				return inModule[i.finding.Module]
			})
		}
	}
}

// namesInStrings returns the strings in a plugin's sources that are identifiers.
func namesInStrings(ctx *compiler.TransformerContext) map[string]bool {
	names := map[string]bool{}
	for _, tree := range ctx.Parse() {
		for literal := range tree.Nodes(syntax.KindLiteral) {
			if text, quoted := strings.CutPrefix(literal.Text(), `"`); quoted {
				text = strings.TrimSuffix(text, `"`)
				if ctx.Language().IsIdentifier(text) {
					names[text] = true
				}
			}
		}
	}
	return names
}

// macroName returns the name of a macro without its #. Annotations and a visibility can come first.
func macroName(macro syntax.Node) string {
	for _, token := range macro.Tree.Tokens[macro.First() : macro.Last()+1] {
		if name, ok := strings.CutPrefix(macro.Tree.Text(token), "#"); ok {
			return name
		}
	}
	return ""
}
