package check

import (
	"slices"

	"ex/compiler/internal/exscript/parser"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

// maxAncestors is how many classes and contracts one type can inherit, directly or not.
const maxAncestors = 200

func (c *checker) resolveBases(symbol *model.Symbol) {
	if !symbol.Kind.IsType() || len(symbol.TypeParams()) == 0 && !symbol.Node().Bases().Exists() {
		return
	}
	defer c.enter(symbol)()
	c.resolveBounds(symbol)
	for node := range symbol.Node().Bases().Children() {
		base := c.underlying(c.typeOf(node))
		extends := declaredAs(base) == symbol.Kind && (symbol.Kind == model.Class || symbol.Kind == model.Schema)
		switch {
		case !isStandard(symbol) && base != nil && symbol.Is(model.External) != isExternClass(base):
			c.report(errorAt(WrongInheritance, node, "`%s` cannot inherit from %s", symbol.Name, c.show(base)).
				Because("an extern class has only extern classes as its bases, and only those extend it").Fix("hold the one in a field of the other"))
		case declaredAs(base) == model.Interface || extends && c.superclass(symbol) == nil:
			repr.OutlineOf(symbol).Bases = append(repr.OutlineOf(symbol).Bases, base)
			continue
		case extends:
			c.report(errorAt(WrongInheritance, node, "`%s` already extends %s", symbol.Name, c.show(c.superclass(symbol))).
				Because("a %s extends at most one other", symbol.Kind).Fix("make %s a contract, or hold it in a field", c.show(base)))
		case base != nil:
			c.report(errorAt(WrongInheritance, node, "`%s` cannot inherit from %s", symbol.Name, c.show(base)).
				Because("any type can name contracts here; only a class extends a class, and a schema a schema").
				Fix("hold the %s in a field", c.show(base)))
		}
		infoOf(symbol).incomplete = true
	}
}

// superclass returns the one base of a type that is not a contract, or nil.
func (c *checker) superclass(symbol *model.Symbol) *model.Type {
	for _, base := range symbol.Bases() {
		if declaredAs(base) != model.Interface {
			return base
		}
	}
	return nil
}

// collectAncestors lists all that a type inherits, and cuts any cycle.
func (c *checker) collectAncestors(symbol *model.Symbol) {
	info := infoOf(symbol)
	if info == nil || info.visited || symbol.File != c.file {
		return
	}
	info.visiting = true
	info.visited = true
	var kept, ancestors []*model.Type
	for _, base := range symbol.Bases() {
		inherited := infoOf(base.Symbol())
		if inherited.visiting {
			c.report(errorAt(CircularType, symbol.Node().Name(), "`%s` inherits from itself", symbol.Name).
				Because("its base %s leads back to it", c.show(base)).Fix("remove one of the bases in the cycle"))
			info.incomplete = true
			continue
		}
		c.collectAncestors(base.Symbol())
		kept = append(kept, base)
		for _, t := range append([]*model.Type{base.Symbol().Type}, inherited.ancestors...) {
			isSame := func(other *model.Type) bool { return other.Symbol() == t.Symbol() }
			if len(ancestors) <= maxAncestors && !slices.ContainsFunc(ancestors, isSame) {
				ancestors = append(ancestors, c.within(base, t))
			}
		}
	}
	if len(ancestors) > maxAncestors || slices.Contains(ancestors, nil) {
		c.report(errorAt(TooComplex, symbol.Node().Name(), "`%s` is over the limit of %d inherited types", symbol.Name, maxAncestors))
		kept = nil
		ancestors = nil
		info.incomplete = true
	}
	// A class's own line comes before the defaults of its contracts.
	slices.SortStableFunc(ancestors, func(a, b *model.Type) int { return int(declaredAs(b)) - int(declaredAs(a)) })
	repr.OutlineOf(symbol).Bases = kept
	info.ancestors = ancestors
	info.visiting = false
}

// checkBases holds a type to the contracts that it names.
func (c *checker) checkBases(symbol *model.Symbol) {
	for node := range symbol.Node().Bases().Children() {
		base := c.underlying(c.record.TypeOf(node))
		views := len(c.views)
		if declaredAs(base) == model.Interface && containsType(symbol.Bases(), base) && !c.fits(symbol.Type, base) {
			d := errorAt(NotConforming, node, "`%s` does not conform to %s", symbol.Name, c.show(base))
			c.report(c.explainShape(d, symbol.Type, base))
		}
		c.placeViews(views, node)
	}
}

// checkOverrides links each member to those that it implements or replaces.
func (c *checker) checkOverrides(owner *model.Symbol) {
	for _, symbol := range infoOf(owner).ordered {
		if symbol.Kind != model.Method && symbol.Kind != model.Field {
			continue
		}
		for _, base := range owner.Bases() {
			inherited := c.findMember(base, symbol.Word)
			if inherited.symbol == nil || slices.Contains(symbol.Overrides(), inherited.symbol) {
				continue
			}
			if repr.OutlineOf(symbol) == nil {
				repr.SetOutline(symbol, &repr.Outline{})
			}
			repr.OutlineOf(symbol).Overrides = append(repr.OutlineOf(symbol).Overrides, inherited.symbol)
			c.noteOverride(symbol, inherited.symbol)
			own := member{symbol, owner.Type, owner.Type}
			inherited.self = owner.Type
			if declaredAs(base) != model.Interface && !c.replaces(own, inherited) {
				c.report(errorAt(WrongInheritance, symbol.Node().Name(), "`%s` cannot replace the one in %s", symbol.Name, c.show(inherited.owner)).
					Because("that one is a %s %s of type %s",
						inherited.symbol.Visibility, inherited.symbol.Kind, c.show(c.memberType(inherited, nil))).
					Fix("declare both alike, or choose another name").See(inherited.symbol.Span(), "the inherited one"))
			}
		}
		if len(symbol.Overrides()) == 0 && parser.HasModifier(symbol.Node(), kw.Override) && !c.isIncomplete(owner.Type) {
			c.report(errorAt(WrongInheritance, symbol.Node().Name(), "`%s` overrides nothing", symbol.Name).
				Because("no base of `%s` has a member of that name", owner.Name).Fix("remove `override`, or correct the name"))
		}
	}
}

// noteOverride notes what the use of a schema's member can come to in a schema that extends it: a method that relies on
// its `mut self` (see [loan]), or a field that has a condition (see [view]).
func (c *checker) noteOverride(own, inherited *model.Symbol) {
	switch {
	case inherited.Parent.Kind != model.Schema || own.Kind != inherited.Kind:
	case own.Kind == model.Field:
		c.views = append(c.views, view{found: own, wanted: inherited, at: own.Node().Name()})
	case changesSelf(own):
		c.module.loans = append(c.module.loans, loan{lender: inherited, borrower: own})
	}
}

func (c *checker) replaces(own, inherited member) bool {
	defer c.rollBack(c.snapshot())
	switch {
	case own.symbol.Kind != inherited.symbol.Kind || inherited.symbol.Visibility == model.Private:
		return false
	case own.symbol.Is(model.Static) || inherited.symbol.Is(model.Static):
		return own.symbol.Is(model.Static) == inherited.symbol.Is(model.Static)
	case own.symbol.Kind == model.Field && isLet(own.symbol) != isLet(inherited.symbol),
		own.symbol.Kind == model.Field && !c.fits(c.memberType(inherited, nil), c.memberType(own, nil)):
		return false
	}
	return c.standsFor(own, inherited)
}
