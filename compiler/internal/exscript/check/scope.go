package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A binding is a name in scope.
type binding struct {
	path accessPath
	// symbol is nil for a name whose declaration has a mistake.
	symbol *model.Symbol
	// module is set for a module's name.
	module *moduleState
	// function is the one that declares it.
	function *function
	hides    *binding
	// index is its place among the locals, or -1.
	index int
	// user is the declaration whose code declares it. See [mention].
	user *model.Symbol
	// reach is worked out when it is first needed.
	reach  *reach
	unread *unreadResult
	// startsUnassigned says that it, or a field of it, is declared without a value, and isCaptured that another function has used it.
	startsUnassigned, isCaptured bool
	// shared says that any call may assign it.
	shared                 bool
	used, imported, closed bool
	warnIfUnused           bool
}

// position returns where a variable is declared.
func (b *binding) position() syntax.TokenID {
	if b.symbol.Ident == 0 {
		return b.symbol.Node().First()
	}
	return b.symbol.File.Tree.Node(b.symbol.Ident).First()
}

type scopes struct {
	// globals are the module's own names, and predeclared those of the language that it has used.
	globals, predeclared map[syntax.Name]*binding
	// innermost has the local of each name. It is empty again after a module, so a goroutine needs only one.
	innermost *localTable
	locals    []*binding
	// floor is the number of locals that are out of sight, while a global is checked ahead of its turn.
	floor int
	// enclosing is the number of locals that were declared before the innermost scope.
	enclosing int
	// unsure says that a mistake may have hidden a declaration.
	unsure bool
}

// A scope is what closeScope restores.
type scope struct {
	enclosing int
	local     bool
}

func (c *checker) openScope() scope {
	s := scope{c.enclosing, c.local}
	c.enclosing = len(c.locals)
	return s
}

// openLocalScope opens a scope whose declarations cannot be named from outside.
func (c *checker) openLocalScope() scope {
	s := c.openScope()
	c.local = true
	return s
}

func (c *checker) closeScope(s scope) {
	for _, b := range slices.Backward(c.locals[c.enclosing:]) {
		c.innermost.set(b.path.name, b.hides)
		b.closed = true
		unread := b.warnIfUnused && !b.used && b.symbol.Name[0] != '_'
		if unread && len(c.tree.Diagnostics) == 0 && b.symbol.Type != nil {
			c.report(errorAt(UnusedVariable, c.tree.Node(b.symbol.Ident), "`%s` is never read", b.symbol.Name).
				Because("nothing uses its value").Fix("remove it").Fix("name it `_%s` if that is meant", b.symbol.Name))
		}
	}
	c.locals = c.locals[:c.enclosing]
	c.enclosing = s.enclosing
	c.local = s.local
}

func newBinding(name syntax.Name, symbol *model.Symbol) *binding {
	b := &binding{symbol: symbol, index: -1}
	b.path = accessPath{root: b, name: name}
	return b
}

// bindLocal brings a name into the innermost scope.
func (c *checker) bindLocal(name syntax.Name, symbol *model.Symbol) *binding {
	b := newBinding(name, symbol)
	b.function = c.function
	b.user = c.user
	b.hides = c.innermost.get(name)
	b.index = len(c.locals)
	c.innermost.set(name, b)
	c.locals = append(c.locals, b)
	return b
}

// bind declares the name at ident in the innermost scope, or in the module if no scope is open.
func (c *checker) bind(ident syntax.Node, symbol *model.Symbol, global bool) *binding {
	name := ident.Word()
	earlier := c.innermost.get(name)
	if global {
		earlier = c.globals[name]
	} else if earlier != nil && (earlier.index < c.enclosing || hidesVariable(symbol, earlier.symbol)) {
		earlier = nil
	}
	if earlier != nil && earlier.symbol != nil && symbol != nil && name != c.blankWord {
		c.duplicate(ident, earlier.symbol)
		earlier.used = true
		return newBinding(name, symbol)
	}
	if !global {
		return c.bindLocal(name, symbol)
	}
	b := newBinding(name, symbol)
	b.function = c.function
	c.globals[name] = b
	return b
}

// hidesVariable reports whether one `let` follows another, which it may do in the same block.
func hidesVariable(later, earlier *model.Symbol) bool {
	if later == nil || earlier == nil {
		return false
	}
	return later.Kind >= model.Variable && earlier.Kind >= model.Variable && later.Node().Kind() == syntax.KindVarDecl
}

// rejectDuplicates reports each symbol that has the name of one before it.
func (c *checker) rejectDuplicates(symbols []*model.Symbol) {
	first := map[syntax.Name]*model.Symbol{}
	for _, symbol := range symbols {
		if earlier := first[symbol.Word]; earlier == nil {
			first[symbol.Word] = symbol
		} else if symbol.Ident != 0 {
			c.duplicate(c.tree.Node(symbol.Ident), earlier)
		}
	}
}

func (c *checker) duplicate(ident syntax.Node, earlier *model.Symbol) {
	// Hoisting can meet the later one first.
	later, first := ident.Span(), earlier.Span()
	if first.File == later.File && first.Start > later.Start {
		later, first = first, later
	}
	d := errorAt(Duplicate, ident, "`%s` is declared twice", ident.Text()).
		Because("a name means one thing in its scope").Fix("rename one of the two")
	d.Span = later
	c.report(d.See(first, "the first declaration"))
}

// lookup returns what a name means here, or nil.
func (c *checker) lookup(name syntax.Name) *binding {
	if b := c.innermost.get(name); b != nil && b.index >= c.floor {
		return b
	}
	// A module can be called `self`, and is then reached only under another name.
	if b := c.globals[name]; b != nil && name != c.selfWord {
		return b
	}
	if b := c.predeclared[name]; b != nil {
		return b
	}
	symbol := c.builtins[name]
	if symbol == nil && c.prelude != nil {
		symbol = c.prelude.exports[name]
	}
	if symbol == nil {
		return nil
	}
	c.predeclared[name] = newBinding(name, symbol)
	return c.predeclared[name]
}

// resolveName returns what an Ident means. It reports an unknown name, and returns nil for it.
func (c *checker) resolveName(ident syntax.Node, what string) *binding {
	b := c.lookup(ident.Word())
	if b == nil && !c.unsure {
		c.unknownName(ident, what)
	}
	if b == nil || b.symbol == nil {
		return nil
	}
	return b
}

// define makes the symbol that a declaration gives a name to.
func (c *checker) define(kind model.SymbolKind, declaration, ident syntax.Node) *model.Symbol {
	symbol := &model.Symbol{File: c.file, Parent: c.owner, Decl: declaration.ID, Ident: ident.ID, Kind: kind}
	if ident.Exists() {
		symbol.Name = ident.Text()
		symbol.Word = ident.Word()
	}
	if c.local || kind == model.Parameter || kind == model.TypeParam {
		symbol.Traits = model.Local
	} else {
		c.file.Symbols = append(c.file.Symbols, symbol)
	}
	c.record.Define(symbol)
	return symbol
}

// enter makes a declaration the owner of what follows, with its type parameters in scope.
// It returns the function that leaves it again.
func (c *checker) enter(symbol *model.Symbol) (leave func()) {
	outer := c.context
	s := c.openScope()
	c.owner = symbol
	c.typeParams = append(slices.Clip(c.typeParams), symbol.TypeParams()...)
	for _, param := range symbol.TypeParams() {
		c.bindLocal(param.Word, param)
	}
	if info := infoOf(symbol); info != nil && symbol.Name != "" {
		self := symbol
		if info.self != nil {
			self = info.self
		}
		c.bindLocal(c.selfTypeWord, self)
	}
	return func() {
		c.closeScope(s)
		c.context = outer
	}
}
