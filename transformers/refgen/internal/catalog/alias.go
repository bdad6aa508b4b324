package catalog

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxAliases is how long a chain of aliases is followed. Only a faulty program has a ring of them.
const maxAliases = 100

// varyingAlias returns the first alias on the way from a named type that only some of an item's configurations have.
// What is written for such an alias stays with it, so that the site is the same on every platform:
//
//	if(def.windows) { type Handle = Port } else { type Handle = Socket }
//	func (h : &Handle) close() { … }  // Handle::close, and on neither type's page
func (f *finder) varyingAlias(of *Item, named *model.Symbol) *Item {
	for range maxAliases {
		if named == nil || named.Kind != model.TypeAlias {
			break
		}
		if alias := f.item(named); alias != nil && of.condition.And(alias.condition.Not()).Possible() {
			return alias
		}
		named = namedIn(named.File, named.Node().Type())
	}
	return nil
}

// writtenReceiver returns the type or alias that an extension method or an impl names, or nil.
func writtenReceiver(symbol *model.Symbol) *model.Symbol {
	switch {
	case symbol.Receiver() == nil:
		return nil
	case symbol.Kind == model.Impl:
		return namedIn(symbol.File, symbol.Node().Target())
	}
	return namedIn(symbol.File, symbol.Node().Receiver().Type())
}

// namedIn returns the symbol that a written type is, or points to.
func namedIn(file *model.File, written syntax.Node) *model.Symbol {
	for written.Type().Exists() {
		written = written.Type()
	}
	if name := written.LastName(); file != nil && name.Exists() {
		return file.SymbolOf(name)
	}
	return nil
}
