package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A scope is one link in the chain of names that a declaration sees. Locals are kept apart.
type scope struct {
	parent *scope
	file   *file
	kind   scopeKind
	// owner is the namespace or type whose members are in scope, or what a using brings.
	owner *model.Symbol
	names table
	// using is the statement of a usingScope.
	using    syntax.Node
	progress progress
	// generic says that this scope or one around it has type parameters.
	generic bool
	// usings counts those in effect.
	usings int32
	// peeked says how many declarations there were when the using was last tried; see [checker.peekAtUsing].
	peeked int
}

type scopeKind uint8

const (
	namesScope scopeKind = iota // a file's private names, or type parameters
	namespaceScope
	membersScope
	usingScope
)

type cachedGlobal struct {
	in     *unit
	name   syntax.Name
	symbol *model.Symbol
}

func (s *scope) nested(kind scopeKind, owner *model.Symbol) *scope {
	return &scope{parent: s, file: s.file, kind: kind, owner: owner, generic: s.generic, usings: s.usings}
}

// enclosingType returns the innermost type or impl around the scope.
func (s *scope) enclosingType() *model.Symbol {
	for ; s != nil; s = s.parent {
		if s.kind == membersScope {
			return s.owner
		}
	}
	return nil
}

// lookup returns what a name that is not a local means, and its type here.
// With typesOnly, it passes over fields and methods.
func (c *checker) lookup(name syntax.Name, typesOnly bool) (*model.Symbol, *model.Type) {
	symbol, t := c.visible(name, typesOnly)
	if symbol != nil && t == nil {
		t = c.typeOfSymbol(symbol)
	}
	return symbol, t
}

// visible is lookup without the resolving of signatures. It gives a type only for a member.
func (c *checker) visible(name syntax.Name, typesOnly bool) (*model.Symbol, *model.Type) {
	for s := c.scope; s != nil; s = s.parent {
		var found *model.Symbol
		switch s.kind {
		case namesScope:
			found = s.names.get(name)
		case namespaceScope:
			found = c.child(s.owner, name)
		case usingScope:
			found = c.throughUsing(s, name)
		case membersScope:
			if !typesOnly {
				if member, t := c.ownMember(s.owner, name); member != nil {
					return member, t
				}
			} else if member := entityOf(s.owner).members.get(name); member != nil && member.Kind.IsType() {
				found = member
			}
		}
		if found != nil {
			return found, nil
		}
	}
	return c.global(name), nil
}

// global returns a top-level name of the module or of its imports.
func (c *checker) global(name syntax.Name) *model.Symbol {
	u := c.file.unit
	if !u.declared {
		return u.lookup(name)
	}
	cached := &c.globals[int(name)%len(c.globals)]
	if cached.in != u || cached.name != name {
		*cached = cachedGlobal{u, name, u.lookup(name)}
	}
	return cached.symbol
}

func (u *unit) lookup(name syntax.Name) *model.Symbol {
	if symbol := u.names.get(name); symbol != nil {
		return symbol
	}
	for _, names := range slices.Backward(u.imported) {
		if symbol := names.get(name); symbol != nil {
			return symbol
		}
	}
	return nil
}

// child returns a member of a namespace or a type, by the name alone.
func (c *checker) child(owner *model.Symbol, name syntax.Name) *model.Symbol {
	owner = resolvedOrNil(owner)
	switch {
	case owner == nil:
		return nil
	case owner.Kind != model.Namespace:
		member, _ := c.member(c.typeOfSymbol(owner), name)
		return member
	}
	if member := entityOf(owner).members.get(name); member != nil {
		return member
	}
	return c.added(slot{owner, name, addedMember})
}

// lookupPath returns what a path of names means here, or nil.
func (c *checker) lookupPath(path ...string) *model.Symbol {
	if len(path) == 0 {
		return nil
	}
	name := c.unspelled(path[0])
	symbol, _ := c.lookup(name, false)
	if local := c.locals.find(name); local != nil {
		symbol = local.symbol
	}
	for _, step := range path[1:] {
		symbol = c.child(symbol, c.unspelled(step))
	}
	return resolvedOrNil(symbol)
}

func (c *checker) throughUsing(s *scope, name syntax.Name) *model.Symbol {
	if s.using.Op() == kw.Namespace {
		return c.child(c.resolveUsing(s), name)
	}
	if last := lastName(s.using.Value()); last.Exists() && last.Word() == name {
		return c.resolveUsing(s)
	}
	return nil
}

// resolveUsing returns what a using names. It sees only what stands before it.
func (c *checker) resolveUsing(s *scope) *model.Symbol {
	if s.progress != notStarted {
		return s.owner
	}
	if !s.file.unit.declared {
		return c.peekAtUsing(s)
	}
	s.progress = finished
	outer := c.environment
	c.environment = environment{file: s.file, scope: s.parent}
	s.owner = c.path(s.using.Value(), model.Mention)
	if named := resolvedOrNil(s.owner); named != nil && s.using.Op() == kw.Namespace && named.Kind != model.Namespace {
		c.errorf(NotANamespace, s.using.Value(), "`%s` is a %s, not a namespace", named.Name, named.Kind)
		s.owner = nil
	}
	c.environment = outer
	return s.owner
}

// peekAtUsing returns what a using names among the declarations so far, and records nothing.
// An export or a compile-time condition can ask before the namespace is declared:
//
//	using namespace shapes
//	if(WIDE) { … }
//	namespace shapes { … }
func (c *checker) peekAtUsing(s *scope) *model.Symbol {
	// Each using is searched through those before it, so one that fails is not tried again until there is a new declaration.
	declarations := len(s.file.unit.entities) + 1
	if s.owner != nil || s.peeked == declarations {
		return s.owner
	}
	s.peeked = declarations
	outer := c.environment
	c.environment = environment{file: s.file, scope: s.parent}
	found := c.findWritten(s.using.Value())
	c.environment = outer
	if found != nil && (found.Kind == model.Namespace || s.using.Op() != kw.Namespace) {
		s.owner = found
	}
	return s.owner
}

// maxUsings is how many usings can be in effect at one place, since each is searched for every name.
const maxUsings = 1000

func (c *checker) enterUsing(using syntax.Node) *scope {
	s := c.scope.nested(usingScope, nil)
	s.using = using
	s.usings++
	if s.usings <= maxUsings {
		c.scope = s
	} else {
		c.errorf(TooComplex, using, "this is over the limit of %d `using` statements in effect", maxUsings)
	}
	return s
}

// lastName returns the Ident at the end of a path.
func lastName(path syntax.Node) syntax.Node {
	path = path.LastName()
	if path.Kind() != syntax.KindIdent {
		return syntax.Node{Tree: path.Tree}
	}
	return path
}

// path resolves and records a name that may be qualified, in a type, a using or an export.
func (c *checker) path(n syntax.Node, role model.Role) *model.Symbol {
	var symbol *model.Symbol
	switch name := lastName(n); {
	case !name.Exists():
		return nil
	case n.Kind() == syntax.KindIdent && n.Op() == syntax.KwSelf && c.scope.enclosingType() != nil:
		return c.scope.enclosingType() // as in Self::Item
	case n.Kind() == syntax.KindIdent:
		symbol = c.typeName(name)
		if symbol == nil {
			c.unknownName(name)
		}
	default:
		owner := resolvedOrNil(c.path(n.Operand(), role))
		symbol = c.child(owner, name.Word())
		if owner != nil && owner.Kind == model.Impl {
			symbol, _ = c.ownMember(owner, name.Word())
		}
		if symbol == nil {
			symbol = c.missingChild(owner, name)
		}
	}
	if symbol != nil && symbol.Kind == model.Alias {
		c.typeOfSymbol(symbol) // finds its target
	}
	c.bind(lastName(n), symbol, role)
	return symbol
}

// typeName looks a name up where a type is expected. As in the compiler, a value stands for its type there,
// and within a function a local or a member hides a type.
func (c *checker) typeName(name syntax.Node) *model.Symbol {
	if local := c.locals.find(name.Word()); local != nil {
		return local.symbol
	}
	if symbol, _ := c.visible(name.Word(), c.function == nil); symbol != nil {
		return symbol
	}
	// The one built-in type, str, stands only behind a reference.
	if symbol := builtinNamed(name.Text()); symbol != nil && (!symbol.Kind.IsType() || name.Parent().Kind() == syntax.KindReferenceType) {
		return symbol
	}
	return nil
}

// bind records what a name means. A use of an alias is also a use of what it stands for.
func (c *checker) bind(name syntax.Node, symbol *model.Symbol, role model.Role) {
	c.record().Bind(name.ID, symbol, role)
	if symbol != nil && symbol.Kind == model.Alias {
		c.imply(name, repr.OutlineOf(symbol).Target, role)
	}
}
