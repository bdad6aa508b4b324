package reach

import (
	"fmt"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// widen lets code in a home see a symbol.
func (p *Plan) widen(symbol *model.Symbol, from Home) (obstacle string) {
	switch home := p.HomeOf(symbol); {
	case !IsSameModule(home.Module, from.Module):
		return p.Publish(symbol, model.Public)
	case home.Path != from.Path:
		return p.Publish(symbol, model.Internal)
	}
	return ""
}

// Publish makes a symbol at least as visible as is asked, with the namespaces around it and the types in its signature.
func (p *Plan) Publish(symbol *model.Symbol, visibility model.Visibility) (obstacle string) {
	declaration := symbol.Node()
	_, isMoved := p.homes[declaration]
	isEnough := symbol.Visibility >= visibility && (visibility < model.Public || symbol.IsPublic())
	if isEnough && !isMoved || p.visibilities[declaration] >= visibility {
		return ""
	}
	if !p.IsEditable(symbol.File.Path()) || !declaration.Kind().IsDeclaration() || declaration.Name() != declaration.Tree.Node(symbol.Ident) {
		if isEnough {
			return ""
		}
		return fmt.Sprintf("the %s `%s` is not visible there", symbol.Kind, symbol.Name)
	}
	p.visibilities[declaration] = visibility
	if visibility < model.Public || p.rules.FilesAreModules() {
		return ""
	}
	p.publishNamespaces(p.HomeOf(symbol))
	for _, named := range inSignature(symbol) {
		obstacle = p.Publish(named, model.Public)
		if obstacle != "" {
			return obstacle
		}
	}
	return ""
}

// IsPublic reports whether other modules are going to be able to reach a symbol.
func (p *Plan) IsPublic(symbol *model.Symbol) bool {
	return symbol.IsPublic() || p.visibilities[symbol.Node()] == model.Public
}

// inSignature returns the types that a declaration names outside its functions' bodies.
func inSignature(symbol *model.Symbol) (types []*model.Symbol) {
	symbol.Node().Walk(func(node syntax.Node) bool {
		if node.Kind() == syntax.KindIdent {
			named := symbol.File.SymbolOf(node)
			if named != nil && named.File != nil && named.Kind.IsType() && !named.Is(model.Local) && isFreestanding(named) {
				types = append(types, named)
			}
		}
		return node.Parent().Kind() != syntax.KindFuncDecl || node != node.Parent().Body()
	})
	return types
}

// publishNamespaces makes each opening of a home's namespaces in its module public, since none may be narrower than the first.
func (p *Plan) publishNamespaces(home Home) {
	for length := range home.Namespace {
		for _, opening := range p.Openings(home.Namespace[:length+1]) {
			if p.isInModule(opening, home) {
				p.visibilities[opening] = model.Public
			}
		}
	}
}

func (p *Plan) isInModule(node syntax.Node, home Home) bool {
	for _, file := range p.Files {
		if file.Tree == node.Tree && IsSameModule(file.Module, home.Module) {
			return true
		}
	}
	return false
}

// Openings returns the places that open a namespace, in any module.
func (p *Plan) Openings(namespace []string) (openings []syntax.Node) {
	last := len(namespace) - 1
	for _, file := range p.Files {
		for opening := range file.Tree.Nodes(syntax.KindNamespaceDecl) {
			if opening.Name().Text() == namespace[last] && slices.Equal(NamespaceOf(opening), namespace[:last]) {
				openings = append(openings, opening)
			}
		}
	}
	return openings
}

// VisibilityOfNamespace returns the widest that a namespace's openings are going to have in a module and in its imports.
func (p *Plan) VisibilityOfNamespace(home Home) model.Visibility {
	homes := []Home{home}
	for _, e := range p.importerOf(home.Module).edges {
		homes = append(homes, Home{Module: e.Module})
	}
	for _, opening := range p.Openings(home.Namespace) {
		isPublic := opening.Op() == syntax.KwPublic || p.visibilities[opening] == model.Public
		if isPublic && slices.ContainsFunc(homes, func(each Home) bool { return p.isInModule(opening, each) }) {
			return model.Public
		}
	}
	return model.Internal
}
