package unused

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// plugins records which macros are written where.
type plugins struct {
	byModule map[string]*plugin
	// written has the name of every macro in the graph. A plugin serves the whole of it, whoever imports it.
	written map[string]bool
	users   map[macroUse]bool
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

func newPlugins() plugins {
	return plugins{byModule: map[string]*plugin{}, written: map[string]bool{}, users: map[macroUse]bool{}}
}

func (p plugins) note(program *model.Program, graph *module.Graph) {
	for _, found := range graph.Plugins {
		if p.byModule[found.Module.ID] == nil {
			p.byModule[found.Module.ID] = &plugin{Plugin: found}
		}
	}
	for file := range program.Files() {
		for macro := range file.Tree.Nodes(syntax.KindMacro) {
			p.written[macroName(macro)] = true
		}
	}
}

// vertexOf returns the vertex of the plugin that a module is, or nil.
func (p plugins) vertexOf(m *module.Module) *vertex {
	if found := p.byModule[m.ID]; found != nil {
		return &found.vertex
	}
	return nil
}

func (p *plugin) provides(macro string) bool {
	return slices.ContainsFunc(p.Macros, func(name string) bool { return strings.TrimPrefix(name, "#") == macro })
}

// keepPlugins reaches the plugins whose macros are written. A macro that no plugin is known to provide may be any one's.
func (a *analysis) keepPlugins() {
	unclaimed := false
	for macro := range a.plugins.written {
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
		inModule, anywhere := users{}, new(vertex)
		for use := range a.plugins.users {
			if p.provides(use.macro) || len(p.Macros) == 0 {
				a.link(use.user, inModule.of(use.module))
				a.link(use.user, anywhere)
			}
		}
		if len(inModule) == 0 {
			continue
		}
		names := namesInStrings(a.ctx.Derive(compiler.Change{Target: p.Script}))
		for _, s := range a.spellings {
			if s.isOutward && names[s.text] {
				a.link(anywhere, s.of)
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
