package check

import (
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxTypeSize is how many parts a type can have once its aliases and arguments are filled in.
const maxTypeSize = 10_000

// bindings give type parameters their arguments. A nil argument is unknown.
type bindings struct {
	params []*model.Symbol
	args   []*model.Type
}

// bindingsOf returns the bindings of an instance of a generic type.
func bindingsOf(t *model.Type) bindings {
	if len(t.Args()) == 0 {
		return bindings{}
	}
	if of := layoutOf(t.Symbol()); of != nil && len(of.params) == len(t.Args()) {
		return bindings{of.params, t.Args()}
	}
	return bindings{}
}

func (b bindings) find(param *model.Symbol) *model.Type {
	if index := slices.Index(b.params, param); index >= 0 {
		return b.args[index]
	}
	return nil
}

// substitute fills arguments into a type. It returns t itself if none of the parameters is in it.
func (c *checker) substitute(t *model.Type, b bindings) *model.Type {
	if len(b.params) == 0 {
		return t
	}
	s := substitution{b, maxTypeSize}
	t = s.apply(t)
	if s.budget >= 0 {
		return t
	}
	if c.owner != nil && c.owner.File == c.file.File {
		c.errorf(TooComplex, c.file.Tree.Node(c.owner.Ident), "a type in `%s` is over the limit of %d parts", c.owner.Name, maxTypeSize)
	}
	return nil
}

type substitution struct {
	bindings
	budget int
}

func (s *substitution) apply(t *model.Type) *model.Type {
	s.budget--
	if t == nil || t.Kind() == model.PrimitiveType || s.budget < 0 {
		return t
	}
	if t.Kind() == model.ParamType {
		switch index := slices.Index(s.params, t.Symbol()); {
		case index < 0:
			return t
		case repr.Of(t).Capturing:
			return capturing(s.args[index])
		default:
			return s.args[index]
		}
	}
	elem := s.apply(repr.Of(t).Elem)
	args := repr.Of(t).Args
	changed := false
	for i, arg := range repr.Of(t).Args {
		if filled := s.apply(arg); filled != arg {
			if !changed {
				args = slices.Clone(args)
				changed = true
			}
			args[i] = filled
		}
	}
	if !changed && elem == repr.Of(t).Elem {
		return t
	}
	result := *repr.Of(t)
	result.Elem = elem
	result.Args = args
	if t.Kind() == model.NamedType {
		result.Elem = elem.Underlying()
	}
	return repr.NewType(result)
}

// infer binds the unbound parameters in pattern to what stands at the same position in actual.
func (c *checker) infer(b bindings, pattern, actual *model.Type) {
	pattern = pattern.Underlying()
	if pattern == nil || actual.Underlying() == nil {
		return
	}
	if pattern.Kind() == model.ParamType {
		if index := slices.Index(b.params, pattern.Symbol()); index >= 0 && b.args[index] == nil {
			b.args[index] = actual
		}
		return
	}
	actual = actual.Underlying()
	switch {
	case pattern.Kind() == model.ReferenceType && actual.Kind() != model.ReferenceType:
		if actual.Kind() == model.PointerType && !is(repr.Of(pattern).Elem, model.ParamType) {
			actual = repr.Of(actual).Elem // a receiver
		}
		c.infer(b, repr.Of(pattern).Elem, actual)
	case pattern.Kind() == model.PointerType && actual.Kind() == model.ArrayType:
		c.infer(b, repr.Of(pattern).Elem, repr.Of(actual).Elem)
	case pattern.Kind() != actual.Kind():
	case pattern.Kind() == model.NamedType && pattern.Symbol() != actual.Symbol():
		for _, base := range actual.Symbol().Bases() {
			c.infer(b, pattern, c.substitute(base, bindingsOf(actual)))
		}
	default:
		c.infer(b, repr.Of(pattern).Elem, repr.Of(actual).Elem)
		for i := range min(len(repr.Of(pattern).Args), len(repr.Of(actual).Args)) {
			c.infer(b, repr.Of(pattern).Args[i], repr.Of(actual).Args[i])
		}
	}
}

// typeArguments resolves the written arguments for some parameters. Those that are not written stay unbound.
func (c *checker) typeArguments(params []*model.Symbol, written syntax.Node) bindings {
	b := bindings{params: params}
	count := 0
	if len(params) > 0 {
		b.args = make([]*model.Type, len(params))
	}
	for arg := range written.Children() {
		if arg.Kind() == syntax.KindLifetime {
			continue
		}
		if t := c.typeExpr(arg); count < len(params) {
			b.args[count] = t
		} else if count == len(params) && count > 0 && !marked(params[0].Parent, markIncomplete) {
			c.errorf(TypeArgumentCount, arg, "too many type arguments: `%s` takes %d", params[0].Parent.Name, count)
		}
		count++
	}
	return b
}

// useDefaults gives each unbound parameter from index first on its default, and returns one that has none.
func (c *checker) useDefaults(b bindings, first int) (missing *model.Symbol) {
	for i := first; i < len(b.params); i++ {
		if b.args[i] != nil {
			continue
		}
		c.resolved(b.params[i].Parent)
		b.args[i] = c.substitute(entityOf(b.params[i]).fallback, b)
		if !b.params[i].Node().Type().Exists() && missing == nil {
			missing = b.params[i]
		}
	}
	return missing
}

// instance returns the type that a type's symbol stands for with the given arguments.
func (c *checker) instance(symbol *model.Symbol, b bindings) *model.Type {
	t := c.typeOfSymbol(symbol)
	if symbol.Kind != model.TypeAlias {
		if len(b.params) == 0 {
			return t
		}
		t = repr.NewType(repr.Type{Kind: model.NamedType, Symbol: symbol, Args: b.args})
		c.noteInstance(t)
		return t
	}
	if t == nil {
		return nil
	}
	if e := entityOf(symbol); len(b.params) == 0 && e != nil && e.named != nil {
		return e.named
	}
	return aliasType(symbol, b.args, c.substitute(t, b))
}

func aliasType(symbol *model.Symbol, args []*model.Type, of *model.Type) *model.Type {
	return repr.NewType(repr.Type{Kind: model.NamedType, Alias: true, Symbol: symbol, Args: args, Elem: of.Underlying()})
}
