package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/runner/lsp/internal/workspace"
)

// maxWorkspaceSymbols is how many of the best matches a search gives.
const maxWorkspaceSymbols = 200

// A declaration is one place that declares a symbol. A namespace has several.
type declaration struct {
	symbol       *model.Symbol
	name, extent source.Span
}

// declarationsIn returns what a file declares in any configuration, outer ones first, in source order.
func declarationsIn(file *workspace.File) (all []declaration) {
	for _, variant := range file.Variants() {
		for _, symbol := range variant.Symbols {
			if symbol.Kind != model.Namespace && !symbol.Is(model.Generated) && symbol.Node().Kind() != syntax.KindImportItem {
				all = append(all, declaration{symbol, symbol.Span(), extentOf(symbol)})
			}
		}
		for opening := range file.Tree.Nodes(syntax.KindNamespaceDecl) {
			if symbol := variant.SymbolOf(opening); symbol != nil && opening.Name().Exists() {
				all = append(all, declaration{symbol, opening.Name().Span(), opening.Span()})
			}
		}
	}
	compare := func(a, b declaration) int {
		return cmp.Or(cmp.Compare(a.extent.Start, b.extent.Start), cmp.Compare(b.extent.End, a.extent.End), cmp.Compare(a.name.Start, b.name.Start))
	}
	slices.SortStableFunc(all, compare)
	return slices.CompactFunc(all, func(a, b declaration) bool { return compare(a, b) == 0 })
}

// extentOf returns all of a symbol's declaration, which holds its name.
func extentOf(symbol *model.Symbol) source.Span {
	if extent := symbol.Node().Span(); extent.Contains(symbol.Span()) {
		return extent
	}
	return symbol.Span()
}

func (r *request) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	file, err := r.fileOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	all := declarationsIn(file)
	if r.features.nestedSymbols {
		return protocol.DocumentSymbolSlice(r.nest(all)), nil
	}
	flat := protocol.SymbolInformationSlice{}
	for _, d := range all {
		flat = append(flat, r.informationOn(d.symbol, d.extent, file.Program.Language))
	}
	return flat, nil
}

// nest puts each declaration among the children of the one around it.
func (r *request) nest(all []declaration) []protocol.DocumentSymbol {
	nested := []protocol.DocumentSymbol{}
	for len(all) > 0 {
		outer := all[0]
		end := 1
		for end < len(all) && outer.extent.Contains(all[end].extent) {
			end++
		}
		nested = append(nested, protocol.DocumentSymbol{
			Name: labelOf(outer.symbol), Detail: detailOf(outer.symbol), Kind: kindOf(outer.symbol), Tags: tagsOf(outer.symbol),
			Range: r.rangeOf(outer.extent), SelectionRange: r.rangeOf(outer.name), Children: r.nest(all[1:end]),
		})
		all = all[end:]
	}
	return nested
}

// detailOf returns what follows the name in a symbol's signature, such as `(x : int) : bool`, or nil.
func detailOf(symbol *model.Symbol) *string {
	if symbol.Ident == 0 {
		return nil
	}
	signature := symbol.Signature()
	name := symbol.File.Tree.Node(symbol.Ident).First()
	at := slices.IndexFunc(signature, func(part model.SignaturePart) bool { return part.Token == name && !part.Inferred })
	if at < 0 || at == len(signature)-1 {
		return nil
	}
	return new(strings.TrimSpace(signature[at+1:].String()))
}

func (r *request) informationOn(symbol *model.Symbol, at source.Span, language model.Language) protocol.SymbolInformation {
	information := protocol.SymbolInformation{Location: r.locationOf(at)}
	information.BaseSymbolInformation = protocol.BaseSymbolInformation{Name: labelOf(symbol), Kind: kindOf(symbol), Tags: tagsOf(symbol)}
	if owner := symbol.Owner(); owner != nil {
		information.ContainerName = new(strings.Join(owner.Path(), language.Separator()))
	}
	return information
}

// A match is a declaration whose name fits a search.
type match struct {
	*model.Symbol
	language model.Language
	fit      fit
}

// Symbols searches the declarations of every project and its libraries. The query is a name, or the end of a path.
func (r *request) Symbols(_ context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	projects, err := r.snapshot.Projects()
	if err != nil {
		return nil, err
	}
	query := strings.FieldsFunc(params.Query, func(c rune) bool { return c == ':' || c == '.' || c == ' ' })
	var matches []match
	for _, project := range projects {
		all := project.Context().View()
		for samples, err := range all.Samples(all.Files()) {
			if err := r.tolerateLimit(err); err != nil {
				return nil, err
			}
			for _, sample := range samples {
				for _, symbol := range sample.Symbols() {
					if fit := fitOfPath(query, symbol); fit != noFit {
						matches = append(matches, match{symbol, sample.Program.Language, fit})
					}
				}
			}
		}
	}
	slices.SortFunc(matches, compareMatches)
	found := protocol.SymbolInformationSlice{}
	isFound := map[source.Position]bool{}
	for _, m := range matches {
		if at := m.Span().Position(); !isFound[at] && len(found) < maxWorkspaceSymbols {
			isFound[at] = true
			found = append(found, r.informationOn(m.Symbol, m.Span(), m.language))
		}
	}
	return found, nil
}

// compareMatches puts the better fit first, and then the user's own code and the shorter name.
func compareMatches(a, b match) int {
	origin := func(m match) module.Origin { return m.File.Module.Origin }
	if order := cmp.Or(cmp.Compare(b.fit, a.fit), cmp.Compare(origin(a), origin(b)), cmp.Compare(len(a.Name), len(b.Name))); order != 0 {
		return order
	}
	return a.Span().Compare(b.Span())
}

// A fit says how well a name fits a query. More is better.
type fit uint8

const (
	noFit fit = iota
	scatteredFit
	innerFit
	prefixFit
	wholeFit
)

func fitOfPath(query []string, symbol *model.Symbol) fit {
	if symbol.Name == "" || symbol.Kind == model.Impl || symbol.Kind == model.Alias || symbol.Is(model.Generated) {
		return noFit
	}
	worst := wholeFit
	for _, part := range slices.Backward(query) {
		if symbol == nil || worst == noFit {
			return noFit
		}
		worst = min(worst, fitOfName(strings.ToLower(part), strings.ToLower(symbol.Name)))
		symbol = symbol.Owner()
	}
	return worst
}

func fitOfName(query, name string) fit {
	switch {
	case name == query:
		return wholeFit
	case strings.HasPrefix(name, query):
		return prefixFit
	case strings.Contains(name, query):
		return innerFit
	}
	for _, letter := range query {
		_, rest, found := strings.Cut(name, string(letter))
		if !found {
			return noFit
		}
		name = rest
	}
	return scatteredFit
}

// labelOf returns a symbol's name. The protocol allows no blank one.
func labelOf(symbol *model.Symbol) string {
	return cmp.Or(strings.TrimSpace(symbol.Name), "("+symbol.Kind.String()+")")
}

func tagsOf(symbol *model.Symbol) []protocol.SymbolTag {
	if symbol.Is(model.Deprecated) {
		return []protocol.SymbolTag{protocol.SymbolTagDeprecated}
	}
	return nil
}

func kindOf(symbol *model.Symbol) protocol.SymbolKind {
	switch symbol.Resolved().Kind {
	case model.Namespace:
		return protocol.SymbolKindNamespace
	case model.Struct, model.Union, model.Schema:
		return protocol.SymbolKindStruct
	case model.Variant, model.Enum:
		return protocol.SymbolKindEnum
	case model.Interface:
		return protocol.SymbolKindInterface
	case model.Class, model.TypeAlias:
		return protocol.SymbolKindClass
	case model.TypeParam:
		return protocol.SymbolKindTypeParameter
	case model.Impl:
		return protocol.SymbolKindObject
	case model.Function, model.Component, model.Test:
		return protocol.SymbolKindFunction
	case model.Method, model.Destructor:
		return protocol.SymbolKindMethod
	case model.Constructor:
		return protocol.SymbolKindConstructor
	case model.Constant:
		return protocol.SymbolKindConstant
	case model.Field:
		return protocol.SymbolKindField
	case model.Case:
		return protocol.SymbolKindEnumMember
	}
	return protocol.SymbolKindVariable
}
