// Package inline writes the code of a function or the value of a constant in the place of its uses.
package inline

import (
	"fmt"
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/signature"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Body is the code that takes the place of a use: some statements, and then a value. Either may be missing.
type Body struct {
	language model.Language
	rules    writing.Rules
	// files are the analyses of the declaration, and code its block or its value.
	files             []*model.File
	declaration, code syntax.Node
	statements        []syntax.Node
	value             syntax.Node
	// isVoid says that the value is only a last statement, which can stand where a call did.
	isVoid bool
	// receiver is nil if there is none.
	receiver *parameter
	params   []*parameter
	// locals has the names of each variable of the code that can be renamed, and words all that the code spells.
	locals [][]syntax.Node
	words  map[string]bool
	// insider is a member that the code can name as it does only within the member's type.
	insider *model.Symbol
	// hasPatterns says that the code has variables which select what they stand for.
	hasPatterns bool
}

// A parameter is one of a function, with the names in its code that stand for it.
type parameter struct {
	// node is absent for a receiver that is not written. Index is the place among the function's parameters.
	node  syntax.Node
	index int
	uses  []syntax.Node
	// members are the names that are selected from it with no receiver written.
	members []syntax.Node
	// isChanged says that the code changes or borrows it, and isCaptured that a lambda uses it.
	isChanged, isCaptured bool
}

func (p *parameter) all() []syntax.Node { return slices.Concat(p.uses, p.members) }

// An Obstacle is why a declaration cannot be inlined anywhere.
type Obstacle struct {
	At     source.Span
	Reason string
}

func obstacleAt(node syntax.Node, format string, args ...any) *Obstacle {
	return &Obstacle{node.Span(), fmt.Sprintf(format, args...)}
}

// Read returns the body of a function or a constant, given the analyses of its declaration.
func Read(language model.Language, declaration syntax.Node, files []*model.File) (*Body, *Obstacle) {
	b := &Body{language: language, rules: writing.RulesOf(language), files: files, declaration: declaration, words: map[string]bool{}}
	read := b.readFunction
	if b.isConstant() {
		read = b.readConstant
	}
	if obstacle := read(); obstacle != nil {
		return nil, obstacle
	}
	var obstacle *Obstacle
	b.code.Walk(func(node syntax.Node) bool {
		if obstacle == nil {
			obstacle = b.obstacleIn(node)
		}
		return obstacle == nil
	})
	if obstacle != nil {
		return nil, obstacle
	}
	b.readNames()
	return b, b.lateDestructor()
}

func (b *Body) isConstant() bool { return b.declaration.Kind() == syntax.KindVarDecl }

func (b *Body) symbol() *model.Symbol { return b.files[0].SymbolOf(b.declaration) }

// resultOf returns the type of a use in one of the analyses.
func (b *Body) resultOf(file *model.File) *model.Type {
	if b.isConstant() {
		return file.SymbolOf(b.declaration).Type
	}
	return file.SymbolOf(b.declaration).Type.Underlying().Result()
}

// writtenResult returns the type of a use as the declaration writes it, if it does.
func (b *Body) writtenResult() syntax.Node {
	if b.isConstant() {
		return b.declaration.Type()
	}
	return b.declaration.Result()
}

func (b *Body) readConstant() (obstacle *Obstacle) {
	b.value = b.declaration.Value()
	b.code = b.value
	if !b.value.Exists() {
		return obstacleAt(b.declaration, "it has no value of its own")
	}
	judge := newJudge(b.language)
	switch {
	case judge.acts(b.files, b.value):
		return obstacleAt(b.value, "its value may have a side effect")
	case judge.readsState(b.files, b.value) || b.readsChangingLocal():
		return obstacleAt(b.value, "its value reads something that can change")
	case judge.MayFail(b.files, b.value):
		return obstacleAt(b.value, "computing its value can fail")
	case contains(b.value, makesObject):
		return obstacleAt(b.value, "each use would get an object of its own")
	}
	return nil
}

func (b *Body) readsChangingLocal() bool {
	for use := range b.files[0].ReferencesIn(b.value) {
		if !use.Symbol.Is(model.Local) || use.Symbol.Kind == model.Constant {
			continue
		}
		scope := b.files[0].Enclosing(b.declaration)
		if scope == nil {
			return true
		}
		for other := range b.files[0].ReferencesIn(scope.Node()) {
			if other.Symbol == use.Symbol && b.changes(other) {
				return true
			}
		}
	}
	return false
}

// changes reports whether a use may change a variable, now or through its address.
func (b *Body) changes(use model.Reference) bool {
	if use.Role == model.Definition {
		return use.Symbol.Node().Has(syntax.FlagMutable)
	}
	needsStorage := func(file *model.File) bool { return b.rules.NeedsStorage(file, use.Node()) }
	isAssigned := use.Role == model.Write && use.Node().Parent().Kind() != syntax.KindMember
	return isAssigned || slices.ContainsFunc(b.files, needsStorage)
}

func (b *Body) readFunction() *Obstacle {
	function := b.declaration
	symbol := b.symbol()
	b.code = function.Body()
	switch {
	case b.code.Kind() != syntax.KindBlock || symbol.Is(model.External):
		return obstacleAt(function, "it has no body")
	case len(symbol.TypeParams()) > 0 || symbol.Parent != nil && len(symbol.Parent.TypeParams()) > 0:
		return obstacleAt(function, "it is generic")
	case function.Has(syntax.FlagAsync | syntax.FlagComptime):
		return obstacleAt(function, "it does not run when and where it is called")
	case symbol.Parent != nil && symbol.Parent.Kind == model.Interface:
		return obstacleAt(function, "an implementation can replace it")
	}
	if obstacle := b.readParameters(); obstacle != nil {
		return obstacle
	}
	b.statements = slices.Collect(b.code.Children())
	if len(b.statements) == 0 {
		return nil
	}
	last := b.statements[len(b.statements)-1]
	switch {
	case last.Kind() == syntax.KindReturn:
		b.value = last.Value()
	case !b.language.IsDiscarded(last):
		b.value = last
	case last.Kind() == syntax.KindCall || last.Kind() == syntax.KindAssign:
		b.value = last
		b.isVoid = true
	default:
		return nil
	}
	b.statements = b.statements[:len(b.statements)-1]
	return nil
}

func (b *Body) readParameters() *Obstacle {
	symbol := b.symbol()
	passed := signature.Passed(b.declaration)
	for index, param := range symbol.Params() {
		next := &parameter{node: param.Node(), index: index}
		switch {
		case next.node.Has(syntax.FlagVariadic):
			return obstacleAt(next.node, "it takes any number of arguments")
		case b.rules.HasDestructor(param.Type):
			return obstacleAt(next.node, "the destructor of `%s` would run at another time", param.Name)
		case slices.Contains(passed, next.node):
			b.params = append(b.params, next)
		case index == 0 && symbol.Kind == model.Method:
			b.receiver = next
		default:
			return obstacleAt(next.node, "its callers do not pass `%s`", param.Name)
		}
	}
	if symbol.Kind == model.Method && b.receiver == nil && !symbol.Is(model.Static) {
		b.receiver = &parameter{node: b.code.Tree.Node(0)}
	}
	return nil
}

// obstacleIn returns why a node of the code would not do the same in another function.
func (b *Body) obstacleIn(node syntax.Node) *Obstacle {
	isDead := func(file *model.File) bool { return file.IsDead(node) }
	switch kind := node.Kind(); {
	case slices.ContainsFunc(b.files, isDead):
		return obstacleAt(node, "this code is not built in every configuration")
	case kind == syntax.KindMacro, kind == syntax.KindAsm, kind == syntax.KindMagic:
		return obstacleAt(node, "analysis cannot tell what this needs of the function around it")
	case kind == syntax.KindUsing, kind.IsDeclaration() && kind != syntax.KindVarDecl:
		return obstacleAt(node, "it declares more than variables")
	case kind == syntax.KindIdent:
		return b.obstacleAtName(node)
	case isInLambda(node, b.code):
	case kind == syntax.KindReturn && node != b.code.At(b.code.Len()-1), kind == syntax.KindThrow,
		kind == syntax.KindUnary && node.Op() == syntax.Question:
		return obstacleAt(node, "it can return before its end")
	case kind == syntax.KindUnary && node.Op() == kw.Await:
		return obstacleAt(node, "it waits")
	}
	return nil
}

func (b *Body) obstacleAtName(name syntax.Node) *Obstacle {
	switch symbol := b.files[0].SymbolOf(name); {
	case name.Token().Kind == kw.Super:
		return obstacleAt(name, "`super` means something only in a method")
	case symbol == nil && name.Parent().Name() != name && name.Text() != "_" && (b.receiver == nil || !isSelf(name)):
		return obstacleAt(name, "analysis cannot tell what `%s` means", name.Text())
	case symbol == nil:
	case symbol.Resolved() == b.symbol():
		return obstacleAt(name, "it uses itself")
	case writing.ModulesOf(b.language).TellsPlace(symbol):
		return obstacleAt(name, "`%s` depends on the place of its call", symbol.Name)
	}
	return nil
}

// readNames sorts the names of the code into those of parameters, of locals and of the rest.
func (b *Body) readNames() {
	file := b.files[0]
	locals := map[*model.Symbol]int{}
	selects := map[syntax.Node]bool{}
	for use := range file.ReferencesIn(b.code) {
		selects[use.Node()] = selects[use.Node()] || use.Implicit
	}
	for use := range file.ReferencesIn(b.code) {
		name := use.Node()
		param := b.parameterOf(use.Symbol)
		index, isLocal := locals[use.Symbol]
		switch {
		case param != nil:
			b.noteUse(param, use)
		case use.Implicit:
		case use.Role == model.Definition:
			isPlain := name.Parent().Kind() == syntax.KindVarDecl || name.Parent().Kind() == syntax.KindParam
			b.hasPatterns = b.hasPatterns || !isPlain
			if !selects[name] && name.Parent().Kind() != syntax.KindFieldInit && name.Text() != "_" {
				locals[use.Symbol] = len(b.locals)
				b.locals = append(b.locals, []syntax.Node{name})
			}
		case isLocal:
			b.locals[index] = append(b.locals[index], name)
		default:
			b.words[name.Text()] = true
			b.noteMember(use.Symbol, name, selects[name])
		}
	}
	b.code.Walk(func(name syntax.Node) bool {
		if b.receiver != nil && isSelf(name) && file.SymbolOf(name) == nil { // no declaration gives it a symbol
			b.noteUse(b.receiver, model.Reference{File: file, ID: name.ID, Role: model.Read})
		}
		return true
	})
}

func isSelf(name syntax.Node) bool {
	return name.Kind() == syntax.KindIdent && (name.Token().Kind == syntax.KwSelf || name.Token().Kind == syntax.KwThis)
}

func (b *Body) parameterOf(symbol *model.Symbol) *parameter {
	if symbol.Kind != model.Parameter || b.isConstant() {
		return nil
	}
	if b.receiver != nil && symbol.Node() == b.receiver.node {
		return b.receiver
	}
	index := slices.IndexFunc(b.params, func(param *parameter) bool { return param.node == symbol.Node() })
	if index < 0 {
		return nil
	}
	return b.params[index]
}

func (b *Body) noteUse(param *parameter, use model.Reference) {
	name := use.Node()
	isCapture := name.Parent().Kind() == syntax.KindParam
	switch {
	case use.Implicit && param == b.receiver && !isCapture:
		param.members = append(param.members, name)
	case !slices.Contains(param.uses, name):
		param.uses = append(param.uses, name)
	}
	param.isChanged = param.isChanged || b.changes(use)
	param.isCaptured = param.isCaptured || isInLambda(name, b.code)
}

// noteMember notes a member that is private, or that is named with neither its type nor a receiver.
func (b *Body) noteMember(symbol *model.Symbol, name syntax.Node, hasReceiver bool) {
	if symbol.Parent == nil || symbol.Parent.Kind == model.Namespace || symbol.Is(model.Local) || symbol.File == nil {
		return
	}
	isBare := name.Parent().Name() != name && !hasReceiver && symbol.Kind != model.Case && symbol.Kind != model.Constructor
	if isBare || symbol.Visibility == model.Private {
		b.insider = symbol
	}
}

// lateDestructor finds a value that is destroyed when the function returns, and would then live on in its caller.
func (b *Body) lateDestructor() (obstacle *Obstacle) {
	const reason = "the destructor of this value would run at another time"
	file := b.files[0]
	for _, statement := range b.statements {
		declares := statement.Kind() == syntax.KindVarDecl && b.rules.HasDestructor(typeOfDeclared(file, statement))
		if declares || statement.Kind() == syntax.KindMatch && b.hasTemporary(file, statement) {
			return obstacleAt(statement, reason)
		}
	}
	if b.value.Exists() && !b.isVoid && b.hasTemporary(file, b.value.Unparen()) {
		return obstacleAt(b.value, reason)
	}
	return nil
}

func typeOfDeclared(file *model.File, declaration syntax.Node) *model.Type {
	if symbol := file.SymbolOf(declaration); symbol != nil {
		return symbol.Type
	}
	return nil
}

// hasTemporary reports whether a part of a node makes a value with a destructor that lives to the end of the statement.
func (b *Body) hasTemporary(file *model.File, whole syntax.Node) bool {
	return contains(whole, func(part syntax.Node) bool {
		conversion, _ := file.ConversionOf(part)
		isMade := part.Kind() == syntax.KindCall || part.Kind() == syntax.KindStructLit
		isStored := evaluation.WithParens(part).Parent().Kind() == syntax.KindFieldInit
		return part != whole && !isStored && (isMade && b.rules.HasDestructor(file.TypeOf(part)) || conversion.Constructor != nil && b.rules.HasDestructor(conversion.To))
	})
}

func isInLambda(node, outermost syntax.Node) bool {
	for node != outermost && node.Exists() {
		node = node.Parent()
		if node.Kind() == syntax.KindLambda {
			return true
		}
	}
	return false
}

// makesObject reports whether each evaluation of a node gives another object.
func makesObject(node syntax.Node) bool {
	kind := node.Kind()
	return kind == syntax.KindStructLit || kind == syntax.KindArrayLit || kind == syntax.KindLambda || kind == syntax.KindZeroed
}

// contains reports whether a node, or one within it, passes a test.
func contains(root syntax.Node, test func(syntax.Node) bool) (found bool) {
	root.Walk(func(node syntax.Node) bool {
		found = found || test(node)
		return !found
	})
	return found
}
