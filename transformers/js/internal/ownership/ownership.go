// Package ownership finds where a program has to copy a value, and where it can do without.
//
// Structs, tuples and collections behave as copies, and are JavaScript objects that many holders point to.
// So such an object is changed in place only while it is *owned*: marked as reachable from one variable or field alone.
//
//	let mut names = load()   // not owned: load may have kept the list
//	names.push("a")          // copies the list once, and owns the copy
//	names.push("b")          // in place
//	let before = names       // *shares* it: takes the marks off the list and off all that is owned in it
//	names.push("c")          // copies again
//
// An owned object is only ever held by an owned one, so code that changes nothing never meets a mark.
// Sharing makes the next change cost a copy, so it is left out where the value is only *lent*: to a parameter or a
// variable during whose life the original cannot change. The borrower then shares whatever part it lets go.
// A local variable that nothing else can see while it changes is *exclusive*, and needs no mark at all.
// A value that leaves a place which is then assigned is *moved*, and keeps its marks.
package ownership

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/forms"
)

// A Depth is how many levels of a value may be owned: 1 for a list that is pushed to, 2 if its elements change too.
type Depth uint8

// unlimited is the depth of a value that a method with `mut self` can change anywhere.
const unlimited Depth = 255

func (d Depth) inner() Depth {
	if d == 0 || d == unlimited {
		return d
	}
	return d - 1
}

// A variable is what is known of one variable or parameter.
type variable struct {
	depth Depth
	// writes are the nodes that change its value in place, in order, and uses the names that read it.
	writes, uses []syntax.NodeID
	// sites are the writes, each with the function that it is in.
	sites []site
	// values are the statements that assign to it.
	values []syntax.Node
	// captured says that a function which can outlive it uses it, and nested that any other function does.
	captured, nested bool
	// reachable says that a call can change it.
	reachable bool
	exclusive bool
	// isMovedInto says that it can be given a value that is already owned.
	isMovedInto bool
	// loans are those of its value, or of parts of it.
	loans []loan
}

// Facts are the result for a whole program. They are safe for concurrent use.
type Facts struct {
	variables map[*model.Symbol]*variable
	// fields has the depth of the fields of classes. It goes by name, since a contract can stand for any class.
	fields map[string]Depth
	// disturbances are, in order, the nodes of each file that may change in place what is not a local variable.
	disturbances map[*model.File][]syntax.NodeID
	// alwaysDisturbed says that code which runs without a call, such as a field's default, is a disturbance.
	alwaysDisturbed bool
	lent            map[syntax.Node]bool
	// receivers has the `self` of each method that uses it.
	receivers map[*model.Symbol]*model.Symbol
	// indirect has the names of the functions that code can call without knowing their declarations.
	indirect map[string]bool
	// appended has, for each assignment that makes a list longer, the expression that reads the list.
	appended map[syntax.Node]syntax.Node
	// givesOwned has the functions that may return an owned value, as it is or within an `Ok`.
	givesOwned map[*model.Symbol]bool
	// looksOutside has the names of the functions that may read a value which is not their own.
	looksOutside map[string]bool
	// hasReachableReceiver says that some method with `mut self` may work on a value which other code can reach.
	hasReachableReceiver bool
	// changing has the names of the methods that take `mut self`, and unchanging those of the others.
	changing, unchanging map[string]bool
	// changedTypes has the types whose values some code changes in place.
	changedTypes map[*model.Symbol]bool
}

// Analyze looks at all the code of some files. JavaScript can call what a library exports.
func Analyze(files []*model.File, isLibrary bool) *Facts {
	symbols := 0 // there are about as many variables
	for _, file := range files {
		symbols += len(file.Symbols)
	}
	f := &Facts{
		variables: make(map[*model.Symbol]*variable, symbols), fields: map[string]Depth{},
		disturbances: map[*model.File][]syntax.NodeID{}, lent: map[syntax.Node]bool{}, receivers: map[*model.Symbol]*model.Symbol{},
		indirect: map[string]bool{}, appended: map[syntax.Node]syntax.Node{},
		givesOwned: map[*model.Symbol]bool{}, changedTypes: map[*model.Symbol]bool{}, looksOutside: map[string]bool{},
		changing: map[string]bool{}, unchanging: map[string]bool{},
	}
	s := scanner{Facts: f, isLibrary: isLibrary, callers: map[string][]site{}, overridden: map[*model.Symbol]bool{}}
	for _, file := range files {
		s.scanFile(file)
	}
	s.findWatched()
	s.findMoves()
	s.spreadDisturbances()
	for symbol, v := range f.variables {
		if v.depth == 1 && f.isExclusive(symbol, v) {
			v.exclusive = true
			v.depth = 0
		}
	}
	f.grant(s.loans())
	return f
}

func (f *Facts) variable(symbol *model.Symbol) *variable {
	if f.variables[symbol] == nil {
		f.variables[symbol] = &variable{}
	}
	return f.variables[symbol]
}

// IsAssigned reports whether a variable gets another value after its declaration, if only a copy of its own.
func (f *Facts) IsAssigned(symbol *model.Symbol) bool {
	v := f.variables[symbol]
	return v != nil && (len(v.values) > 0 || len(v.writes) > 0 && !v.exclusive)
}

// IsExclusive reports whether a variable's value can be changed in place without a mark.
func (f *Facts) IsExclusive(symbol *model.Symbol) bool {
	return f.variables[symbol] != nil && f.variables[symbol].exclusive
}

// IsCalledIndirectly reports whether a function may be used as a value, or stand for a contract's method that has a result.
func (f *Facts) IsCalledIndirectly(function *model.Symbol) bool { return f.indirect[function.Name] }

// OwnsSelf reports whether the `init` of a struct has to mark its receiver as owned. It does if it changes a part in place,
// since only an owned value may hold an owned one, or if it lets other code have `self`, which then needs a copy.
func (f *Facts) OwnsSelf(init *model.Symbol) bool {
	self := f.variables[f.receivers[init]]
	if self == nil || self.depth == 0 {
		return false
	}
	isWhole := func(use syntax.NodeID) bool {
		parent := init.File.Tree.Node(use).Parent()
		return parent.Kind() != syntax.KindMember || !HolderOf(init.File, parent).Exists()
	}
	return self.depth > 1 || slices.ContainsFunc(self.uses, isWhole)
}

// MayOrMayNotChange reports whether only some of the methods with a name take `mut self`.
func (f *Facts) MayOrMayNotChange(name string) bool { return f.changing[name] && f.unchanging[name] }

// MayBeOwnedField reports whether an instance may own the value of a field with this one's name.
func (f *Facts) MayBeOwnedField(field *model.Symbol) bool { return f.fields[field.Name] > 0 }

// IsChanged reports whether some code that knows a value to be of a type changes it in place.
func (f *Facts) IsChanged(owner *model.Symbol) bool { return f.changedTypes[owner] }

// AppendedList returns the expression that reads the list which an assignment such as `names = names + more` makes longer.
func (f *Facts) AppendedList(assignment syntax.Node) (syntax.Node, bool) {
	list, ok := f.appended[assignment]
	return list, ok
}

// IsLent reports whether a value needs no sharing, because it is lent or moved.
func (f *Facts) IsLent(value syntax.Node) bool { return f.lent[value.Unparen()] }

// MayBeOwned reports whether an expression gives a value that has to be shared before anything keeps it.
func (f *Facts) MayBeOwned(file *model.File, node syntax.Node) bool {
	if IsSelection(file, node) {
		return f.MayHoldOwned(file, node)
	}
	return f.originOf(file, node).depth > 0 && forms.Of(file.TypeOf(node)).May(forms.Changeable)
}

// MayWrapOwned reports whether a call gives a result whose value has to be shared at once, since no result is owned.
func (f *Facts) MayWrapOwned(file *model.File, call syntax.Node) bool {
	return f.isCallThatGivesOwned(file, call) && returnsResult(forms.Meaning(file, call.Operand())) && !f.lent[call]
}

func (f *Facts) isCallThatGivesOwned(file *model.File, node syntax.Node) bool {
	return node.Kind() == syntax.KindCall && f.givesOwned[forms.Meaning(file, node.Operand())]
}

// MayHoldOwned reports whether the elements of a collection may be owned.
func (f *Facts) MayHoldOwned(file *model.File, collection syntax.Node) bool {
	return forms.OfValues(file.TypeOf(collection)).May(forms.Changeable) && f.originOf(file, collection).depth > 1
}

// MayChangeDuring reports whether the nodes after an expression, up to the last, may change its value in place.
func (f *Facts) MayChangeDuring(file *model.File, value syntax.Node, last syntax.NodeID) bool {
	from := f.originOf(file, value)
	return from.depth > 0 && f.mayChange(file, from, value.ID, last)
}

// mayChange looks at the nodes from first to last. A node comes after all that is in it.
func (f *Facts) mayChange(file *model.File, from origin, first, last syntax.NodeID) bool {
	v := f.variables[from.root]
	isReachable := from.isField || v != nil && v.reachable || f.isReachableSelf(from.root)
	if isReachable && (f.alwaysDisturbed || anyBetween(f.disturbances[file], first, last)) {
		return true
	}
	return v != nil && !v.reachable && anyBetween(v.writes, first, last)
}

func anyBetween(nodes []syntax.NodeID, first, last syntax.NodeID) bool {
	index, _ := slices.BinarySearch(nodes, first)
	return index < len(nodes) && nodes[index] <= last
}

// An origin says what holds the value of an expression.
type origin struct {
	// root is the variable that it is, or is a part of, if there is one.
	root *model.Symbol
	// isField says that it may be, or be a part of, a field of a class.
	isField bool
	depth   Depth
}

// maxPath is how many selections are followed to find an origin. Beyond them, anything is assumed.
const maxPath = 64

func (f *Facts) originOf(file *model.File, node syntax.Node) origin {
	return f.follow(file, node, maxPath)
}

func (f *Facts) follow(file *model.File, node syntax.Node, steps int) origin {
	node = node.Unparen()
	if symbol := VariableOf(file, node); symbol != nil {
		from := origin{root: symbol}
		if v := f.variables[symbol]; v != nil {
			from.depth = v.depth
		}
		return from
	}
	if steps == 0 {
		return origin{isField: true, depth: unlimited}
	}
	if IsSelection(file, node) {
		return f.follow(file, receiverOf(node), steps-1)
	}
	if f.isCallThatGivesOwned(file, node) && !returnsResult(forms.Meaning(file, node.Operand())) {
		return origin{depth: unlimited}
	}
	holder := HolderOf(file, node)
	if !holder.Exists() {
		return origin{}
	}
	var from origin
	form := forms.Of(file.TypeOf(holder)) &^ forms.None
	if !form.Is(forms.Class) {
		from = f.follow(file, holder, steps-1)
		from.depth = from.depth.inner()
	}
	if node.Kind() == syntax.KindMember && form.May(mayBeClass) {
		from.isField = true
		from.depth = max(from.depth, f.fields[node.Name().Text()])
	}
	return from
}

const mayBeClass = forms.Class | forms.Shape | forms.Open | forms.Result

// VariableOf returns the variable, the parameter or the static field that an expression names, or nil.
func VariableOf(file *model.File, node syntax.Node) *model.Symbol {
	symbol := forms.Meaning(file, node)
	if isVariable(symbol) {
		return symbol
	}
	return nil
}

func isVariable(symbol *model.Symbol) bool {
	return symbol != nil && (symbol.Kind == model.Variable || symbol.Kind == model.Constant || symbol.Kind == model.Parameter)
}

// HolderOf returns the value that an expression takes a part of: `a` in `a.b`, `a[i]` and `a.first()`.
func HolderOf(file *model.File, node syntax.Node) syntax.Node {
	switch node.Kind() {
	case syntax.KindMember:
		if symbol := file.SymbolOf(node); symbol == nil || symbol.Kind == model.Field {
			return node.Operand()
		}
	case syntax.KindIndex:
		if !forms.Of(file.TypeOf(node.Index())).Is(forms.Range) || forms.Of(file.TypeOf(node.Operand())).May(forms.Map) {
			return node.Operand()
		}
	case syntax.KindCall:
		if method := forms.Meaning(file, node.Operand()); method != nil && GivesElement(method) {
			return receiverOf(node)
		}
	}
	return syntax.Node{Tree: node.Tree}
}

func receiverOf(call syntax.Node) syntax.Node { return call.Operand().LastName().Parent().Operand() }

// IsSelection reports whether an expression makes a new list of the elements of a collection, as `filter` does.
// Those may be owned though the list is not, so sharing it has to look at each.
func IsSelection(file *model.File, node syntax.Node) bool {
	node = node.Unparen()
	if node.Kind() != syntax.KindCall {
		return false
	}
	method := forms.Meaning(file, node.Operand())
	if method == nil || method.Kind != model.Method || !forms.IsBuiltInType(method.Parent) || forms.Of(method.Type.Result()) != forms.List {
		return false
	}
	return isElement(forms.Arg(method.Type.Result(), 0), method)
}

// isElement reports whether a type in the signature of a built-in type's method is that of its elements, or of a map's values.
func isElement(t *model.Type, method *model.Symbol) bool {
	params := method.Parent.TypeParams()
	return len(params) > 0 && t.Kind() == model.ParamType && t.Symbol() == params[len(params)-1]
}

// GivesElement reports whether a method of a built-in type gives one of its receiver's elements, as `first` does.
func GivesElement(method *model.Symbol) bool {
	if method.Kind != model.Method || !forms.IsBuiltInType(method.Parent) {
		return false
	}
	element := forms.Find(method.Type.Result(), forms.Param)
	return element != nil && element.Symbol().Parent == method.Parent
}

// WrapsElements reports whether a method of a built-in type puts its receiver's elements into tuples or a set.
func WrapsElements(method *model.Symbol) bool {
	result := method.Type.Result()
	return forms.Of(result) == forms.Set || forms.Of(result) == forms.List && forms.Of(forms.Arg(result, 0)) == forms.Tuple
}

// TakesFunction reports whether a function has another as a parameter.
func TakesFunction(function *model.Symbol) bool {
	return slices.ContainsFunc(function.Type.Params(), func(t *model.Type) bool { return forms.Of(t).May(forms.Function) })
}
