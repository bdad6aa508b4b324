package check

import (
	"ex/compiler/diag"
	"ex/compiler/internal/intern"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// locals are the names of the body being checked. Finding one is a single index, whatever their number.
type locals struct {
	names *intern.Table
	stack []local
	// innermost has, for each name, the index in stack of its innermost local, counted from 1.
	innermost []int32
	// floor hides the locals of a body that waits while something is resolved on demand.
	floor int
}

type local struct {
	symbol *model.Symbol
	// typ differs from the symbol's for a capture by reference.
	typ    *model.Type
	origin origin
	// index is its position in the stack, and hidden that of the local it hides, as in innermost.
	index, hidden int32
}

// An origin is how a local came to be, where that limits its use.
type origin uint8

const (
	ordinary  origin = iota
	inPattern        // part of a variant, so it cannot be moved out
	inLoop           // the element of a for-in loop, so it cannot be assigned to
	captured
)

func (l *locals) find(name syntax.Name) *local {
	if int(name) >= len(l.innermost) || int(l.innermost[name]) <= l.floor {
		return nil
	}
	return &l.stack[l.innermost[name]-1]
}

func (l *locals) push(symbol *model.Symbol, t *model.Type, from origin) {
	name := symbol.Word
	if name == 0 {
		return
	}
	if int(name) >= len(l.innermost) {
		l.innermost = append(l.innermost, make([]int32, l.names.Limit()-len(l.innermost))...)
	}
	l.stack = append(l.stack, local{symbol, t, from, int32(len(l.stack)), l.innermost[name]})
	l.innermost[name] = int32(len(l.stack))
}

func (l *locals) originOf(symbol *model.Symbol) origin {
	if found := l.find(symbol.Word); found != nil && found.symbol == symbol {
		return found.origin
	}
	return ordinary
}

func (l *locals) all(yield func(*model.Symbol) bool) {
	for _, each := range l.stack[l.floor:] {
		if !yield(each.symbol) {
			return
		}
	}
}

// A blockStart is what to go back to when a block ends.
type blockStart struct {
	locals int
	scope  *scope
}

func (c *checker) openBlock() blockStart { return blockStart{len(c.locals.stack), c.scope} }

func (c *checker) closeBlock(start blockStart) {
	l := &c.locals
	for i := len(l.stack) - 1; i >= start.locals; i-- {
		l.innermost[l.stack[i].symbol.Word] = l.stack[i].hidden
	}
	l.stack = l.stack[:start.locals]
	c.scope = start.scope
}

// newLocal makes the symbol of a variable, which is not in scope yet.
func (c *checker) newLocal(kind model.SymbolKind, decl, name syntax.Node, t *model.Type) *model.Symbol {
	symbol := c.newSymbol(kind, decl, name, c.owner)
	symbol.Traits = model.Local
	symbol.Type = t
	c.record().SetType(name.ID, t)
	return symbol
}

// declareLocal brings a variable into scope. It cannot hide another of its function.
func (c *checker) declareLocal(symbol *model.Symbol, from origin) {
	earlier := c.locals.find(symbol.Word)
	inSameFunction := earlier != nil && (c.function == nil || int(earlier.index) >= c.function.firstLocal)
	if inSameFunction && symbol.Name != "_" {
		c.report(diag.New(Duplicate, symbol.Span(), "`%s` is already declared in this function", symbol.Name).
			Because("a local cannot hide another local or a parameter").See(earlier.symbol.Span(), "the other declaration"))
	}
	c.locals.push(symbol, symbol.Type, from)
}
