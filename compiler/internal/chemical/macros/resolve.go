package macros

import (
	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A resolver resolves the nodes that a bodyParser made.
type resolver struct {
	macro.Checker
	// component is the one whose body this is, or nil.
	component *model.Symbol
	// scriptNames are the variables that the body's JavaScript names. They are collected when first needed.
	scriptNames map[string]bool
}

// resolve resolves a macro's children from the given one on. Tags nest through their attributes
// to any depth, so it keeps its own stack.
func (r *resolver) resolve(use syntax.Node, from int) {
	pending := append(make([][]syntax.NodeID, 0, 4), macro.Nodes(use)[from:])
	for len(pending) > 0 {
		siblings := &pending[len(pending)-1]
		if len(*siblings) == 0 {
			pending = pending[:len(pending)-1]
			continue
		}
		node := use.Tree.Node((*siblings)[0])
		*siblings = (*siblings)[1:]
		switch {
		case node.Kind() != syntax.KindForeign || node.Op() == opStatement:
			r.Check(node)
		case node.Op() == opTag:
			r.tag(node)
			pending = append(pending, node.ChildIDs()[1:])
		case node.Op() == opAmbiguous && r.isChemical(use, node):
			r.Check(node)
		case isProp(node):
			r.prop(node)
		}
	}
}

func (r *resolver) tag(tag syntax.Node) {
	name := tag.At(0)
	component := r.Lookup(name.Text())
	switch {
	case component != nil && component.Kind == model.Component && tag.Has(flagClosing):
		r.Bind(name, component, model.Read)
	case tag.Has(flagClosing): // the opening tag has the error
	case component == nil:
		unknown := diag.New(UnknownComponent, name.Span(), "cannot find the component `%s` in this scope", name.Text())
		r.Report(r.Suggest(unknown, name.Text(), model.Component))
	case component.Kind != model.Component:
		r.Bind(name, component, model.Read)
		r.Report(diag.New(UnknownComponent, name.Span(), "the %s `%s` is not a component", component.Kind, name.Text()).
			See(component.Span(), "it is declared here"))
	default:
		r.Bind(name, component, model.Call)
		r.attributes(tag, component)
	}
}

// attributes binds a tag's attributes to the component's props, and reports required props that are left out.
func (r *resolver) attributes(tag syntax.Node, component *model.Symbol) {
	given := map[syntax.Name]bool{}
	for child := range tag.Children() {
		if name := child.At(0); isForeign(child, opAttribute) {
			given[name.Word()] = true
			r.Bind(name, r.propOf(component, name), model.Write)
		}
	}
	if tag.Has(flagSpread) || component.Node().Kind() != syntax.KindMacro {
		return
	}
	declaration := component.Node()
	for index := 1; ; index++ {
		declared := nodeAt(declaration, index)
		if !isForeign(declared, opRequiredProp) && !isForeign(declared, opOptionalProp) {
			return
		}
		if name := declared.At(0); declared.Op() == opRequiredProp && !given[name.Word()] {
			r.Report(diag.New(MissingProp, tag.At(0).Span(), "`<%s>` needs the prop `%s`", component.Name, name.Text()).
				See(name.Span(), "the prop is declared here"))
			return
		}
	}
}

// propOf returns the member of a component, or of the struct that declares its props, or nil.
func (r *resolver) propOf(component *model.Symbol, name syntax.Node) *model.Symbol {
	if component == nil {
		return nil
	}
	if member := r.Member(component, name.Text()); member != nil && member.Kind == model.Field {
		return member
	}
	return nil
}

func (r *resolver) prop(node syntax.Node) {
	name := node.At(0)
	switch prop := r.propOf(r.component, name); {
	case prop == nil:
	case prop.Parent != r.component || prop.Ident != name.ID:
		r.Bind(name, prop, model.Read)
	case node.Op() == opPropRead: // the first read declares the prop, and is still a use
		r.Imply(name, prop, model.Read)
	}
}

func nameSpan(use syntax.Node) source.Span {
	return use.Tree.Span(use.Tree.Tokens[macrokit.NameToken(use)])
}
