package link

import (
	"maps"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/forms"
)

// offerOf returns, by their names, what a file offers to JavaScript that imports it.
// With --prod, a program offers nothing, and a library only what its entry exports.
func (p *Program) offerOf(file *model.File) map[string]*model.Symbol {
	isOffering := !p.Prod || p.start == nil && !p.Tests && (file == p.Entry || p.Entry == nil && file.Module.Origin == module.Own)
	if !isOffering || file.Module.Origin == module.Embedded {
		return nil
	}
	exports := p.exportsOf(file)
	offered := make(map[string]*model.Symbol, len(exports))
	for name, symbol := range exports {
		if p.pieceOf[symbol] != nil && !symbol.Is(model.External) && name != "then" {
			offered[name] = symbol
		}
	}
	return offered
}

// exportsOf returns what each name that a file exports means.
func (p *Program) exportsOf(file *model.File) map[string]*model.Symbol {
	if p.exports[file] != nil {
		return p.exports[file]
	}
	exports := map[string]*model.Symbol{}
	for _, imported := range file.Module.Imports {
		if imported.Exported && len(imported.Items) == 0 {
			maps.Copy(exports, p.exportsOf(p.fileOf[imported.Module]))
		}
	}
	for node := range file.Tree.Root().Children() {
		items := node.Items()
		switch {
		case node.Kind() == syntax.KindExport:
			items = node.Value()
		case node.Op() != syntax.KwExport:
			continue
		case node.Kind() == syntax.KindMatch:
			for _, symbol := range forms.PatternVariables(file, node.Pattern()) {
				exports[symbol.Name] = symbol
			}
		case node.Kind() != syntax.KindImport:
			exports[node.Name().Text()] = file.SymbolOf(node)
		}
		for item := range items.Children() {
			name := item.Value()
			if item.Alias().Exists() {
				name = item.Alias()
			}
			exports[name.Text()] = file.SymbolOf(item.Value()).Resolved()
		}
	}
	p.exports[file] = exports
	return exports
}
