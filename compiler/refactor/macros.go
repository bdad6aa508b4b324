package refactor

import (
	"iter"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/host"
)

func isProp(symbol *model.Symbol) bool {
	return symbol.Kind == model.Field && symbol.Parent != nil && symbol.Parent.Kind == model.Component
}

// objections returns the places where a macro's body depends on the family's name, or already has the new one.
func (r *step) objections(f *family, root member, to string) (found diag.List) {
	renaming := macro.Renaming{From: f.word, To: to}
	for _, m := range f.members() {
		renaming.Symbols = append(renaming.Symbols, m.Symbol)
	}
	refusal := func(code diag.Code, at source.Span, reason string) diag.Diagnostic {
		d := diag.New(code, at, "cannot rename the %s `%s` to `%s`", root.Kind, f.word, to).Because("%s", reason)
		if at != root.Span() {
			d = d.See(root.Span(), "it is declared here")
		}
		return d
	}
	for _, use := range r.current().sites(func(tree *syntax.Tree) iter.Seq[syntax.Node] { return r.usesThatMayObject(tree, renaming) }) {
		guard := host.Of(r.ctx).MacroOf(use.node).(macro.Guard)
		for _, objection := range objectionsOf(guard, use, renaming) {
			if objection.IsGeneral {
				return diag.List{refusal(nameIsFixed, objection.Span, objection.Reason)}
			}
			code := nameIsFixed
			if objection.IsCollision {
				code = nameCollision
			}
			found = append(found, refusal(code, objection.Span, objection.Reason))
		}
	}
	if !isProp(root.Symbol) {
		return found
	}
	for _, name := range r.current().names(root.Parent.Name) {
		if name.inSomeReading(func(file *model.File) bool { return usesAsFunction(file, name.node, root.Parent) }) {
			const reason = "the component is used without a tag here, so its props cannot be followed"
			found = append(found, refusal(nameIsFixed, name.node.Span(), reason))
		}
	}
	return found
}

// usesThatMayObject yields the uses of macros that object to a renaming, or that ask what a name means to find out.
// The others need no analysis.
func (r *step) usesThatMayObject(tree *syntax.Tree, renaming macro.Renaming) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for use := range tree.Nodes(syntax.KindMacro) {
			guard, isGuard := host.Of(r.ctx).MacroOf(use).(macro.Guard)
			if !isGuard {
				continue
			}
			hasAsked := false
			objections := guard.Objections(use, renaming, func(syntax.Node) *model.Symbol {
				hasAsked = true
				return nil
			})
			if (hasAsked || len(objections) > 0) && !yield(use) {
				return
			}
		}
	}
}

// objectionsOf asks a macro about one use. A general objection counts in whichever configuration it is raised.
func objectionsOf(guard macro.Guard, use site, renaming macro.Renaming) []macro.Objection {
	all := guard.Objections(use.node, renaming, use.meaningOf)
	for _, file := range liveFiles(use.readings[min(1, len(use.readings)):], use.node) {
		for _, objection := range guard.Objections(use.node, renaming, file.SymbolOf) {
			if objection.IsGeneral {
				all = append(all, objection)
			}
		}
	}
	return all
}

func usesAsFunction(file *model.File, name syntax.Node, component *model.Symbol) bool {
	use, found := file.ReferenceOf(name)
	return found && use.Symbol.Key() == component.Key() && name.Parent().Kind() != syntax.KindForeign &&
		use.Role != model.Definition && use.Role != model.Mention
}

// respellInMacro renames a name that is part of a macro's own syntax.
func (r *step) respellInMacro(o occurrence, to string) edit.Edit {
	name := o.node
	at := o.node.Span()
	respeller, ok := host.Of(r.ctx).MacroOf(r.macroAround(name)).(macro.Respeller)
	if !ok {
		return edit.Rename(at, to)
	}
	last, suffix := respeller.Respell(name, to)
	return standingFor(at.File.Span(at.Start, name.Tree.Tokens[last].End()), at, "", to, suffix)
}

// macroAround returns the innermost use of a macro that holds a node.
func (r *step) macroAround(node syntax.Node) syntax.Node {
	if r.macros == nil {
		r.macros = map[syntax.Node]syntax.Node{}
	}
	var way []syntax.Node
	for node.Exists() && node.Kind() != syntax.KindMacro {
		if use, known := r.macros[node]; known {
			node = use
			break
		}
		way = append(way, node)
		node = node.Parent()
	}
	for _, passed := range way {
		r.macros[passed] = node
	}
	return node
}
