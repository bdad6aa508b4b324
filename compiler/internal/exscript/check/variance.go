package check

// This file tells for all type arguments what [checker.argumentsFit] finds for two of them.

import (
	"maps"
	"slices"

	"ex/compiler/model"
)

// A variance is how the values of a generic type use one of its parameters.
//
//	struct Box<T> { value: T }       // produced: a Box<Int> is a Box<Any>
//	struct Sink<T> { take: fun(T) }  // consumed: a Sink<Any> is a Sink<Int>
type variance uint8

const (
	produced variance = 1 << iota
	consumed
)

// through returns how a parameter is used by way of a place that is itself used in some way.
func (v variance) through(outer variance) (result variance) {
	if outer&produced != 0 {
		result |= v
	}
	if outer&consumed != 0 {
		result |= (v&produced)<<1 | (v&consumed)>>1
	}
	return result
}

// varianceOf returns that of a type's parameter. Types can hold each other, so it goes on until a pass learns nothing.
func varianceOf(param *model.Symbol) variance {
	var earlier map[*model.Symbol]variance
	for {
		pass := variancePass{earlier, map[*model.Symbol]variance{}}
		result := pass.of(param)
		if maps.Equal(pass.found, earlier) {
			return result
		}
		earlier = pass.found
	}
}

// A variancePass visits each type parameter once. For one that it is in the middle of, it goes by the earlier pass.
type variancePass struct {
	earlier, found map[*model.Symbol]variance
}

func (p variancePass) of(param *model.Symbol) variance {
	uses, isVisited := p.found[param]
	if isVisited {
		return uses
	}
	uses = p.earlier[param]
	p.found[param] = uses
	switch owner := param.Parent; {
	case owner.File == nil || owner.Kind != model.TypeAlias && infoOf(owner).universe.isOpaque(owner.Type):
		uses = produced
	case owner.Kind == model.Class: // its values are shared
		uses = produced | consumed
	default:
		uses |= p.in(param, typesHeldBy(owner)...)
	}
	p.found[param] = uses
	return uses
}

// typesHeldBy returns the types that decide whether one instance of a generic type is another.
func typesHeldBy(owner *model.Symbol) []*model.Type {
	if owner.Kind == model.TypeAlias {
		return []*model.Type{owner.Type.Underlying()}
	}
	held := slices.DeleteFunc(slices.Clone(owner.Bases()), func(base *model.Type) bool {
		named := base.Underlying().Named()
		return owner.Kind != model.Interface && named != nil && named.Kind == model.Interface // to meet a contract is to hold nothing
	})
	for _, member := range infoOf(owner).ordered {
		switch {
		case member.Kind == model.Field, member.Kind == model.Method && owner.Kind == model.Interface:
			held = append(held, member.Type)
		case member.Kind == model.Case:
			held = append(held, payloadOf(member)...)
		}
	}
	return held
}

// in returns how the values of some types use a parameter.
func (p variancePass) in(param *model.Symbol, types ...*model.Type) (uses variance) {
	for _, t := range types {
		switch t.Kind() {
		case model.ParamType:
			if t.Symbol() == param {
				uses |= produced
			}
		case model.FunctionType:
			uses |= p.in(param, t.Params()...).through(consumed) | p.in(param, t.Result())
		case model.NamedType:
			uses |= p.inNamed(param, t)
		case model.ResultType:
			uses |= p.in(param, t.Elem(), t.Failure())
		case model.TupleType, model.UnionType, model.IntersectionType:
			uses |= p.in(param, t.Args()...)
		case model.OptionalType, model.SliceType, model.ArrayType:
			uses |= p.in(param, t.Elem())
		}
	}
	return uses
}

func (p variancePass) inNamed(param *model.Symbol, t *model.Type) (uses variance) {
	params := t.Symbol().TypeParams()
	if t.Symbol().Name == "" { // a record's fields are written with the parameters of what is around it
		return p.in(param, typesHeldBy(t.Symbol())...)
	}
	for index, arg := range t.Args()[:min(len(t.Args()), len(params))] {
		if inner := p.in(param, arg); inner != 0 {
			uses |= inner.through(p.of(params[index]))
		}
	}
	return uses
}
