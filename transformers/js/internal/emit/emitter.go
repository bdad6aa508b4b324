package emit

import (
	"slices"
	"strconv"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// An emitter translates one piece.
type emitter struct {
	*Program
	piece *Piece
	file  *model.File
	// block takes the statements.
	block    *code.Block
	function *function
	scopes
	// evaluated has the expressions that already have their value, and are not to be evaluated again.
	evaluated map[syntax.NodeID]code.Expr
	// tested has each `?.` whose operand is known to be there.
	tested map[syntax.NodeID]bool
	// searched has the links in whose chain skippingLink found no `?.` left to test.
	searched map[syntax.NodeID]bool
	// changesSelf has the result of changesThrough for each link that it has seen.
	changesSelf map[syntax.NodeID]bool
	used        map[*model.Symbol]bool
	// temporaries counts the names that were made up.
	temporaries int
	// selves has what the receiver is called in each method in which `this` will not do.
	selves map[*model.Symbol]string
}

// A function is what `return`, `raise` and `break` refer to.
type function struct {
	// result is the type that `return` takes.
	result          *model.Type
	isAsync, isTest bool
	// end is the statement that leaves it without a value.
	end     string
	handler *handler
	// loop is the one that `break` means, and innermost the one that it would mean in JavaScript.
	loop, innermost *label
}

func (p *Program) newEmitter(piece *Piece) *emitter {
	return &emitter{
		Program: p, piece: piece, file: piece.File, block: &code.Block{}, function: &function{},
		scopes:    scopes{locals: map[*model.Symbol]string{}, inScope: map[string]bool{}, lastSuffix: map[string]int{}},
		evaluated: map[syntax.NodeID]code.Expr{}, tested: map[syntax.NodeID]bool{},
		searched: map[syntax.NodeID]bool{}, changesSelf: map[syntax.NodeID]bool{},
		used: map[*model.Symbol]bool{}, selves: map[*model.Symbol]string{},
	}
}

func (e *emitter) typeOf(node syntax.Node) *model.Type { return e.file.TypeOf(node) }

func (e *emitter) formOf(node syntax.Node) forms.Form { return forms.Of(e.file.TypeOf(node)) }

func (e *emitter) meaning(node syntax.Node) *model.Symbol { return forms.Meaning(e.file, node) }

func mark(node syntax.Node) string { return code.Mark(node.Token().Start) }

// marked says that an expression comes from a node, for stack traces and debuggers.
func marked(node syntax.Node, x code.Expr) code.Expr {
	x.Text = mark(node) + x.Text
	return x
}

// support returns the name of a declaration of the support library, which the program then gets.
func (e *emitter) support(name string) code.Expr {
	declaration := e.Library[name]
	if declaration == nil {
		panic("the support library lacks " + name)
	}
	if !slices.Contains(e.piece.Support, declaration) {
		e.piece.Support = append(e.piece.Support, declaration)
	}
	return code.Atom(name)
}

// helper calls a function of the support library.
func (e *emitter) helper(name string, purity code.Purity, args ...code.Expr) code.Expr {
	return e.support(name).Call(purity, args...)
}

// reference returns the name of a variable, a function or a type.
func (e *emitter) reference(symbol *model.Symbol) code.Expr {
	name, isLocal := e.locals[symbol]
	if !isLocal {
		name = e.names[symbol]
		if name == "" {
			panic("`" + symbol.Name + "` has no name in JavaScript")
		}
		if !e.used[symbol] {
			e.used[symbol] = true
			e.piece.Uses = append(e.piece.Uses, symbol)
		}
	}
	if e.facts.IsAssigned(symbol) {
		return code.Variable(name)
	}
	return code.Atom(name)
}

// capture returns the statements that build adds, in place of adding them to the current block.
func (e *emitter) capture(build func()) code.Block {
	outer := e.block
	e.block = &code.Block{}
	build()
	inner := *e.block
	e.block = outer
	return inner
}

// nested is like capture for statements that get braces of their own.
func (e *emitter) nested(build func()) code.Block {
	defer e.closeScope(e.openScope())
	return e.capture(build)
}

// aside translates an expression that is not always evaluated, and returns the statements that it needs too.
func (e *emitter) aside(translate func() code.Expr) (value code.Expr, before code.Block) {
	before = e.nested(func() { value = translate() })
	return value, before
}

// newName makes up a name. No name in EX Script has a `$`, and none in the support library ends in a digit.
func (e *emitter) newName(hint string) string {
	e.temporaries++
	return "$" + hint + strconv.Itoa(e.temporaries)
}

// keep evaluates an expression now, and returns what stands for its value from then on.
func (e *emitter) keep(value code.Expr, hint string) code.Expr {
	if value.Purity == code.Constant {
		return value
	}
	name := e.newName(hint)
	e.block.Add("const " + name + " = " + value.Text + ";")
	return code.Atom(name)
}

// repeatable is like keep for a value that is read several times with no change in between.
func (e *emitter) repeatable(value code.Expr, hint string) code.Expr {
	if value.Purity <= code.Path {
		return value
	}
	return e.keep(value, hint)
}

// declareTemporary adds a variable that statements give a value to.
func (e *emitter) declareTemporary(hint string) string {
	name := e.newName(hint)
	e.block.Add("let " + name + ";")
	return name
}

// discard evaluates an expression for what it does.
func (e *emitter) discard(value code.Expr) {
	if value.Purity > code.Path {
		e.block.Add(value.Leading() + ";")
	}
}

// inOrder translates operands from left to right. Where one needs statements, those before it are evaluated first:
//
//	add(next(), parse(text)?)      const $value2 = next();
//	                               const $result1 = parse(text);
//	                               if (!$result1.ok) return $result1;
//	                               add($value2, $result1.value);
func (e *emitter) inOrder(count int, translate func(index int) code.Expr) []code.Expr {
	values := make([]code.Expr, count)
	kept := 0
	for index := range values {
		start := len(e.block.Statements)
		values[index] = translate(index)
		if len(e.block.Statements) > start {
			first := e.capture(func() { e.keepAll(values[kept:index]) })
			e.block.Statements = slices.Insert(e.block.Statements, start, first.Statements...)
			kept = index
		}
	}
	return values
}

// keepAll is like keep for operands or arguments, which it replaces. Some may be spreads.
func (e *emitter) keepAll(values []code.Expr) {
	for index, value := range values {
		if value.IsSpread() {
			values[index] = code.Spread(e.keep(code.Array(value), "values"))
		} else {
			values[index] = e.keep(value, "value")
		}
	}
}

// pair is inOrder for two operands.
func (e *emitter) pair(left, right func() code.Expr) (code.Expr, code.Expr) {
	both := e.inOrder(2, func(index int) code.Expr {
		if index == 0 {
			return left()
		}
		return right()
	})
	return both[0], both[1]
}

// A label names a statement that code leaves from within. It is written only if it is used.
type label struct{ name string }

func (e *emitter) jump(keyword string, to *label) string {
	if to.name == "" {
		to.name = e.newName("block")
	}
	return keyword + " " + to.name + ";"
}

func (l *label) before(statement string) string {
	if l.name == "" {
		return statement
	}
	return l.name + ": " + statement
}
