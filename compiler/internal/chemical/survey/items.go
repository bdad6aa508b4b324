package survey

import (
	"slices"
	"sort"
	"strconv"

	"ex/compiler/internal/chemical/check"
	"ex/compiler/internal/macrokit"
	"ex/compiler/internal/variability"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// Items implements [variability.Surveyor].
func (s *Surveyor) Items(tree *syntax.Tree) []variability.Item {
	root := tree.Root()
	c := &cutter{Surveyor: s, items: make([]variability.Item, 1, countItems(root)+1)}
	c.items[0] = variability.Item{Node: root}
	if len(tree.Diagnostics) > 0 {
		c.items[0].Reach = variability.ByModule // what the parser has skipped may declare anything
	}
	c.cut(root, surroundings{})
	c.markInstances(tree)
	return c.items
}

// countItems returns about how many items a file has, or the body of a declaration.
func countItems(container syntax.Node) int {
	count := 0
	for child := range container.Children() {
		switch kind := child.Kind(); {
		case kind == syntax.KindNamespaceDecl, isType(kind):
			count += 1 + countItems(child.Body())
		case kind == syntax.KindFuncDecl, container.Kind() == syntax.KindFile:
			count++
		}
	}
	return count
}

// A cutter goes through the declarations of one file.
type cutter struct {
	*Surveyor
	items []variability.Item
}

// surroundings say where a declaration stands.
type surroundings struct {
	parent int
	// namespace is the path of the namespace around it, and empty at the top level.
	namespace string
	// inType says that it is a member, generic that the type has type parameters.
	inType, generic bool
	// undecided says that it is in a branch that only analysis can decide.
	undecided bool
}

// reach returns how a named declaration is found.
func (in surroundings) reach() variability.Reach {
	switch {
	case in.inType:
		return variability.ByParent
	case in.namespace != "":
		return variability.ByAnyName
	}
	return variability.ByBareName
}

// add makes an item of a declaration with the given name, which may be absent, and returns it to be finished.
func (c *cutter) add(node, name syntax.Node, in surroundings) *variability.Item {
	item := variability.Item{Node: node, Parts: []syntax.Node{node}, Parent: in.parent, Reach: in.reach()}
	if name.Kind() == syntax.KindIdent && !in.inType {
		item.Name = name.Word()
	}
	c.items = append(c.items, item)
	return &c.items[len(c.items)-1]
}

func (c *cutter) cut(node syntax.Node, in surroundings) {
	switch kind := node.Kind(); {
	case !node.Exists():
	case kind == syntax.KindFile, kind == syntax.KindBlock:
		for child := range node.Children() {
			c.cut(child, in)
		}
	case kind == syntax.KindUnsafe:
		c.cut(node.Body(), in)
	case kind == syntax.KindIf:
		c.cutChain(node, in)
	case kind == syntax.KindNamespaceDecl:
		c.cutNamespace(node, in)
	case kind == syntax.KindFuncDecl:
		c.addFunction(node, in)
	case isType(kind):
		c.cutType(node, in)
	case kind == syntax.KindTypeDecl, kind == syntax.KindAliasDecl:
		c.add(node, node.Name(), in).Alias = namedBy(node.Name())
	case in.inType:
		c.items[in.parent].Parts = append(c.items[in.parent].Parts, node)
	default:
		c.addOther(node, in)
	}
}

func isType(kind syntax.Kind) bool {
	switch kind {
	case syntax.KindStructDecl, syntax.KindUnionDecl, syntax.KindVariantDecl, syntax.KindInterfaceDecl,
		syntax.KindEnumDecl, syntax.KindImplDecl:
		return true
	default:
		return false
	}
}

func (c *cutter) cutChain(chain syntax.Node, in surroundings) {
	arms, closed := armsOf(chain)
	for _, each := range arms {
		test := each.node.Condition()
		switch {
		case !test.Exists():
		case closed:
			c.items = append(c.items, variability.Item{Node: test, Parts: []syntax.Node{test}, Parent: in.parent, IsClosed: true})
		case in.inType:
			c.items[in.parent].Parts = append(c.items[in.parent].Parts, test)
		default:
			c.items = append(c.items, variability.Item{Node: each.node, Parts: []syntax.Node{test}, Parent: in.parent})
			in.parent = len(c.items) - 1
			in.undecided = true
		}
		c.cut(each.node.Then(), in)
	}
	c.cut(arms[len(arms)-1].node.Else(), in)
}

// header returns the parts of a declaration but its body.
func header(decl syntax.Node) []syntax.Node {
	parts := slices.AppendSeq(make([]syntax.Node, 0, decl.Len()), decl.Children())
	return slices.DeleteFunc(parts, func(part syntax.Node) bool { return part == decl.Body() })
}

func (c *cutter) cutNamespace(decl syntax.Node, in surroundings) {
	item := c.add(decl, decl.Name(), in)
	item.Parts = header(decl)
	in.namespace += decl.Name().Text() + "::"
	if item.Name != 0 && !in.undecided {
		item.Opening = in.namespace + strconv.Itoa(int(decl.Op())) // openings of another visibility are apart
	}
	in.parent = len(c.items) - 1
	c.cut(decl.Body(), in)
}

func (c *cutter) addFunction(decl syntax.Node, in surroundings) {
	item := c.add(decl, decl.Name(), in)
	if decl.Receiver().Exists() {
		item.Reach = variability.ByAnyName
		if decl.Name().Kind() == syntax.KindIdent {
			item.Name = decl.Name().Word()
		}
	}
	// The body of a generic function says what its type arguments have to have.
	if !in.generic && !decl.TypeParams().Exists() {
		item.Private = decl.Body()
	}
}

func (c *cutter) cutType(decl syntax.Node, in surroundings) {
	item := c.add(decl, decl.Name(), in)
	item.Parts = header(decl)
	item.KnowsImplementers = decl.Annotation("static").Exists()
	if decl.Kind() == syntax.KindImplDecl {
		describeImpl(item, decl)
	}
	in.parent = len(c.items) - 1
	in.inType = true
	in.generic = in.generic || decl.TypeParams().Exists()
	c.cut(decl.Body(), in)
}

// describeImpl makes an impl a dependency of the type that it is for. Any code can have a value of a primitive type
// without naming that, so an impl for one, or for a type parameter, reaches all.
func describeImpl(item *variability.Item, impl syntax.Node) {
	item.Implements = namedBy(impl.Type())
	item.Extends = item.Implements
	if impl.Target().Exists() {
		item.Extends = namedBy(impl.Target())
	}
	for param := range impl.TypeParams().Children() {
		if namedBy(param.Name()) == item.Extends {
			item.Extends = 0
		}
	}
	if item.Extends == 0 {
		item.Reach = variability.ByModule
	}
}

// namedBy returns the name of the type that a type's syntax is or points to, or 0.
func namedBy(written syntax.Node) syntax.Name {
	for written.Kind() == syntax.KindPointerType || written.Kind() == syntax.KindReferenceType || written.Kind() == syntax.KindMutType {
		written = written.Type()
	}
	if name := written.LastName(); name.Kind() == syntax.KindIdent {
		return name.Word()
	}
	return 0
}

func (c *cutter) addOther(node syntax.Node, in surroundings) {
	switch node.Kind() {
	case syntax.KindVarDecl:
		item := c.add(node, node.Name(), in)
		if node.Type().Exists() && !node.Has(syntax.FlagConst|syntax.FlagComptime) {
			item.Private = node.Value()
		}
	case syntax.KindExport:
		if alias := node.Alias(); alias.Exists() {
			c.add(node, alias, in).Alias = namedBy(alias)
		} else {
			c.add(node, node.Value().LastName(), in)
		}
	case syntax.KindUsing:
		c.add(node, node.Name(), in).Reach = variability.ByFile
	case syntax.KindMacro:
		c.addMacro(node, in)
	default:
		c.add(node, syntax.Node{Tree: node.Tree}, in)
	}
}

// addMacro takes a built-in macro to declare, or to add an impl to, the name that it starts with.
// What a transformer's own macro declares is not known, so that reaches all.
func (c *cutter) addMacro(use syntax.Node, in surroundings) {
	item := c.add(use, syntax.Node{Tree: use.Tree}, in)
	if slices.ContainsFunc(c.own, func(m macro.Macro) bool { return m.Name() == macrokit.NameOf(use) }) {
		item.Reach = variability.ByModule
	} else if nodes := macro.Nodes(use); len(nodes) > 0 {
		item.Extends = namedBy(use.Tree.Node(nodes[0]))
	}
}

// markInstances marks each item that names an instance of a generic type outside of a body; see [check.InstancesOf].
func (c *cutter) markInstances(tree *syntax.Tree) {
	for instance := range tree.Nodes(syntax.KindInstantiate) {
		generic := instance.Operand().LastName()
		index := sort.Search(len(c.items), func(i int) bool { return i > 0 && c.items[i].Node.First() > instance.First() }) - 1
		for index > 0 && !c.items[index].Node.Contains(instance) {
			index = c.items[index].Parent
		}
		item := &c.items[index]
		isPrivate := item.Private.Exists() && item.Private.Contains(instance)
		if generic.Kind() == syntax.KindIdent && !isPrivate {
			item.Marks = append(item.Marks, c.names.Intern(check.InstancesOf(generic.Text())))
		}
	}
}
