package refactor

// The value of a new parameter has to mean at each call what it means where the function is declared:
//
//	let limit = 10
//	fun run(limit: Int) { take() } // `take(n: Int = limit)` must not pass the limit of run

import (
	"fmt"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/reach"
	"ex/compiler/refactor/internal/signature"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// noteMisreadValues tells each call which values would mean something else there.
// It finds out from a draft in which each call has the values in front of its arguments.
func (c *resigning) noteMisreadValues(calls []signature.Call) error {
	type probe struct {
		call  *signature.Call
		value string
	}
	var probes []probe
	var edits []edit.Edit
	paths := map[string]bool{}
	for index := range calls {
		call := &calls[index]
		call.Misread = map[string]string{}
		tree := call.Node.Tree
		start := tree.Tokens[call.Opening()].End()
		for _, parameter := range c.rule.request.New {
			if parameter.Names != nil {
				probes = append(probes, probe{call, parameter.Value})
				edits = append(edits, edit.Edit{Span: tree.File.Span(start, start), Text: parameter.Value + ", "})
				paths[tree.File.Path] = true
			}
		}
	}
	if edits == nil {
		return nil
	}
	draft, err := c.drafts.Try(edits)
	if err != nil {
		return err
	}
	files := map[string]readFile{}
	for _, file := range c.after(draft).read(func(file *view.File) bool { return paths[file.Tree.File.Path] }) {
		files[file.tree.File.Path] = file
	}
	for index, p := range probes {
		file := files[p.call.Node.Tree.File.Path]
		start := draft.Start(index)
		p.call.Misread[p.value] = c.misreading(file, file.tree.File.Span(start, start+uint32(len(p.value))))
	}
	return nil
}

// misreading says which name of a value has a meaning that it lacks at the function, or returns "".
func (c *resigning) misreading(file readFile, value source.Span) (reason string) {
	tree := file.tree
	for _, token := range tree.Tokens[tree.TokenAt(value.Start):tree.TokenAt(value.End)] {
		name := tree.NodeAt(token.Start)
		if name.Kind() != syntax.KindIdent {
			continue
		}
		for _, analysis := range file.analysesOf(name) {
			symbol := analysis.SymbolOf(name).Resolved()
			isDeclaredInValue := symbol != nil && symbol.File == analysis && value.Contains(symbol.Span())
			if symbol != nil && !isDeclaredInValue && isLookedUp(analysis, name) && !c.isMeantAtFunction(name, symbol) {
				return fmt.Sprintf("`%s` in the new argument would mean the %s `%s` of this place", name.Text(), symbol.Kind, symbol.Name)
			}
		}
	}
	return ""
}

// isLookedUp reports whether a name gets its meaning from the scopes around it, or from a namespace that does.
func isLookedUp(file *model.File, name syntax.Node) bool {
	switch parent := name.Parent(); {
	case parent.Name() != name:
		return true
	case parent.Kind() == syntax.KindMember:
		qualifier := file.SymbolOf(parent.Operand()).Resolved()
		return qualifier != nil && qualifier.Kind == model.Namespace
	default:
		return parent.Kind() == syntax.KindFieldInit && parent.First() == parent.Last() // `Point { x }`
	}
}

// isMeantAtFunction reports whether a name can mean a symbol where the function is declared.
func (c *resigning) isMeantAtFunction(name syntax.Node, symbol *model.Symbol) bool {
	switch {
	case symbol.Is(model.Local), symbol.Kind == model.Field, symbol.Kind == model.Method && !symbol.Is(model.Static):
		return false
	case symbol.File == nil, symbol.Kind == model.Namespace:
		return true
	case symbol.Kind == model.Constructor && symbol.Name != name.Text():
		symbol = symbol.Owner()
	}
	_, path := reach.PathAt(name)
	var link model.Link
	for _, word := range path {
		link.Names = append(link.Names, source.NewFile("", word).Span(0, uint32(len(word))))
	}
	meant := c.root.program.ResolveLink(c.root.Symbol, link)
	return meant == nil || meant[len(meant)-1].Resolved().Key() == symbol.Key()
}
