// Package surface finds the public API of a program, in all its configurations.
//
// It reads signatures, and no function's body. It takes each declaration from one configuration that compiles it,
// and from all only if the declaration can read differently in them. Most that could do so only through an alias,
// so such an alias keeps its name:
//
//	if(def.windows) { type Size = u64 } else { type Size = ulong }
//	public func length() : Size    // one entry, with `Size`
package surface

import (
	"cmp"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/compiler/view"
	"ex/transformers/api/internal/listing"
)

// A Surface is the API of a release whose sources are at hand.
type Surface struct {
	*listing.Listing
	Context *compiler.TransformerContext
	// Symbols are all that the release's own modules declare, whether public or not, each from one configuration.
	Symbols []*model.Symbol

	// loading has the diagnostics from before analysis.
	loading   diag.List
	collector *collector
}

// A declaration is a symbol, with the configurations that have it so.
type declaration struct {
	*model.Symbol
	condition module.Condition
}

// A collector builds one listing.
type collector struct {
	language model.Language
	view     *view.View
	// program is that of the first sample, which has the run's configuration if any own code does.
	program *model.Program
	// published has the IDs of the modules that clients can import.
	published map[string]bool
	varying   *varying

	// byKey and bySymbol lead to the same groups. The second spares working out a symbol's key again.
	byKey    map[model.Key]*group
	bySymbol map[*model.Symbol]*group
	// pending are the groups that have a name, and are not listed yet.
	pending []*group
	// mentioned has the symbols of the type that is being spelled, by their names.
	mentioned map[string]*model.Symbol
	// writtenMembers has the members that are written in each type, by file.
	writtenMembers map[*model.File]map[*model.Symbol][]*model.Symbol

	entries []*listing.Entry
}

// A group is the declarations that have one key.
type group struct {
	// declarations and members are known only for the release's own modules.
	declarations []declaration
	members      []*declaration
	// name is the one under which clients reach the group, or "" if they do not.
	name     string
	isHidden bool
	// isForeign marks a dependency's declaration that has been added.
	isForeign bool
}

// Collect returns the API of a context's target. The error is that of the view, with which the listing may lack a part.
func Collect(ctx *compiler.TransformerContext) (*Surface, error) {
	defer ctx.Time("api")()
	all := ctx.View()
	surface := &Surface{Context: ctx, loading: ctx.Diagnostics()}
	graphs, graphsErr := all.Graphs()
	c := &collector{
		language: ctx.Language(), view: all, published: publishedModules(graphs), varying: newVarying(all),
		mentioned: map[string]*model.Symbol{}, writtenMembers: map[*model.File]map[*model.Symbol][]*model.Symbol{},
	}
	surface.collector = c
	declarations, exports, err := c.sample()
	surface.Symbols = make([]*model.Symbol, len(declarations))
	for index, d := range declarations {
		surface.Symbols[index] = d.Symbol
	}
	declarations, refineErr := c.refine(declarations)
	c.index(declarations)
	c.exposeDeclared(declarations)
	c.exposeExported(exports)
	for ; len(c.pending) > 0; c.pending = c.pending[1:] {
		c.list(c.pending[0])
	}
	surface.Listing = listing.New(c.language, c.entries)
	return surface, cmp.Or(graphsErr, err, refineErr)
}

// publishedModules returns the IDs of the modules that the target names, and of its own ones that have a manifest.
// A file that is a module by itself is otherwise only a part of what imports it.
func publishedModules(graphs []view.Graph) map[string]bool {
	published := map[string]bool{}
	for _, graph := range graphs {
		for _, m := range graph.Modules {
			if m.Origin == module.Own && m.Manifest != "" {
				published[m.ID] = true
			}
		}
		for _, root := range graph.Roots {
			published[root.ID] = true
		}
	}
	return published
}

// sample returns each declaration of the own modules once, and what the published ones pass on from others.
func (c *collector) sample() (declarations []declaration, exports []export, err error) {
	files := slices.DeleteFunc(c.view.Files(), func(file *view.File) bool { return !c.isOwn(file.Module) })
	for samples, sampleErr := range c.view.Samples(files) {
		err = cmp.Or(err, sampleErr)
		count := 0
		for _, sample := range samples {
			c.program = cmp.Or(c.program, sample.Program)
			count += len(sample.Symbols())
		}
		declarations = slices.Grow(declarations, count)
		for _, sample := range samples {
			for _, symbol := range sample.Symbols() {
				condition, _ := c.view.ConditionOf(sample.Source, symbol.Node()) // sampling meets any error
				declarations = append(declarations, declaration{symbol, condition})
			}
			if c.published[sample.Source.Module.ID] {
				exports = append(exports, c.exportsIn(sample)...)
			}
		}
	}
	return declarations, exports, err
}

// refine replaces each declaration that can read differently between configurations with all its readings.
// It uses up the list that it is given.
func (c *collector) refine(sampled []declaration) ([]declaration, error) {
	refined := sampled[:0]
	var unsettled []declaration
	var nodes []syntax.Node
	for _, d := range sampled {
		if d.Visibility != model.Private && c.varying.declaration(d) {
			unsettled = append(unsettled, d)
			nodes = append(nodes, d.Node())
		} else {
			refined = append(refined, d)
		}
	}
	if nodes == nil {
		return refined, nil
	}
	readings, err := c.view.ReadingsAt(nodes)
	for index, d := range unsettled {
		for _, reading := range readings[index] {
			symbol := reading.File.SymbolOf(d.Node())
			condition := d.condition.And(reading.Condition)
			if symbol != nil && condition.Possible() && reading.File.Module.ID == d.File.Module.ID {
				refined = append(refined, declaration{symbol, condition})
			}
		}
	}
	return refined, err
}

func (c *collector) isOwn(m *module.Module) bool { return m.Origin == module.Own || c.published[m.ID] }

func (c *collector) groupOf(symbol *model.Symbol) *group {
	g := c.bySymbol[symbol]
	if g != nil {
		return g
	}
	key := symbol.Key()
	g = c.byKey[key]
	if g == nil {
		g = &group{}
		c.byKey[key] = g
	}
	c.bySymbol[symbol] = g
	return g
}

// index puts each declaration into its group, and among the members of its owner's.
func (c *collector) index(declarations []declaration) {
	c.byKey = make(map[model.Key]*group, len(declarations))
	c.bySymbol = make(map[*model.Symbol]*group, len(declarations))
	c.pending = make([]*group, 0, len(declarations))
	c.entries = make([]*listing.Entry, 0, len(declarations))
	for index, d := range declarations {
		if d.Name == "" && d.Kind != model.Impl {
			continue
		}
		g := c.groupOf(d.Symbol)
		g.declarations = append(g.declarations, d)
		if owner := selectedFrom(d.Symbol); owner != nil {
			above := c.groupOf(owner)
			above.members = append(above.members, &declarations[index])
		}
	}
}

// selectedFrom returns the declaration that a symbol is a member of. That is nil at the top level,
// and for a member of a type with no name, which is spelled out where it stands. A field with no name is looked through:
//
//	struct Number { union { var whole : int; var real : float } }    // Number::whole
func selectedFrom(symbol *model.Symbol) *model.Symbol {
	owner := symbol.Parent
	for owner != nil && owner.Name == "" && owner.Parent != nil && owner.Parent.Kind == model.Field && owner.Parent.Name == "" {
		owner = owner.Parent.Parent
	}
	if owner == nil || owner.Name == "" || owner.Kind > model.Impl || owner.Kind == model.TypeAlias {
		return nil
	}
	return owner
}

// isTopLevel reports whether nothing but namespaces stands around a symbol.
func isTopLevel(symbol *model.Symbol) bool {
	return symbol.Parent == nil || symbol.Parent.Kind == model.Namespace
}

// exposeDeclared exposes what the published modules declare as public.
func (c *collector) exposeDeclared(declarations []declaration) {
	for _, d := range declarations {
		isListed := d.Name != "" && d.Kind != model.Namespace && !c.language.IsMain(d.Symbol)
		if isListed && isTopLevel(d.Symbol) && d.IsPublic() && d.Kind != model.Alias && c.published[d.File.Module.ID] {
			c.expose(d.Symbol, declaredName(d.Symbol, c.language), false)
		}
	}
}

// expose has the declarations with a symbol's key listed under a name, unless they have one already.
func (c *collector) expose(symbol *model.Symbol, name string, isHidden bool) {
	if g := c.groupOf(symbol); g.name == "" {
		g.name = name
		g.isHidden = isHidden
		c.pending = append(c.pending, g)
	}
}

// list adds the entries of a group, and exposes their members.
func (c *collector) list(exposed *group) {
	name, declarations := exposed.name, exposed.declarations
	isPublic := func(d declaration) bool { return d.Visibility == model.Public }
	// If none is public, an alias or a signature hands the symbol out.
	isHandedOut := !slices.ContainsFunc(declarations, isPublic)
	for _, d := range declarations {
		if isHandedOut || isPublic(d) {
			c.add(d, name, exposed.isHidden)
		}
	}
	for _, member := range exposed.members {
		switch {
		case !isPublic(*member):
		case member.Parent.Kind == model.Impl:
			c.expose(member.Symbol, name+c.language.Separator()+member.Name, exposed.isHidden)
		case member.Kind == model.Impl || member.Is(model.Extension):
			c.expose(member.Symbol, declaredName(member.Symbol, c.language), exposed.isHidden)
		default:
			c.expose(member.Symbol, name+c.language.Separator()+member.Name, exposed.isHidden)
		}
	}
}

func (c *collector) add(d declaration, name string, isHidden bool) {
	switch d.Kind {
	case model.Namespace, model.Test, model.Destructor: // a destructor shows in what its type allows
		return
	case model.Impl:
		if len(d.Bases()) == 0 {
			return
		}
	}
	for _, entry := range c.describe(d.Symbol, name) {
		entry.Hidden = isHidden
		entry.Condition = d.condition
	}
	for _, base := range d.Bases() {
		c.addForeign(base.Underlying().Named())
	}
	switch d.Kind {
	case model.TypeAlias:
		if d.Type.Underlying().Kind() == model.NamedType {
			c.addForeign(d.Type.Underlying().Symbol())
		}
	case model.Alias:
		c.addForeign(d.Resolved())
	}
}

// addForeign adds a dependency's declaration with its members and its bases, so that what has moved there is found.
func (c *collector) addForeign(symbol *model.Symbol) {
	if symbol == nil || symbol.File == nil || symbol.Name == "" || symbol.Is(model.Local) || symbol.Kind == model.Namespace {
		return
	}
	if c.isOwn(symbol.File.Module) || c.groupOf(symbol).isForeign {
		return
	}
	c.groupOf(symbol).isForeign = true
	for _, entry := range c.describe(symbol, declaredName(symbol, c.language)) {
		entry.Foreign = true
	}
	for _, member := range c.membersInFile(symbol) {
		if member.Visibility == model.Public && member.Kind != model.Destructor {
			c.addForeign(member)
		}
	}
	for _, base := range symbol.Bases() {
		c.addForeign(base.Underlying().Named())
	}
}

// membersInFile returns the members that are written in a type's declaration, in their order.
func (c *collector) membersInFile(owner *model.Symbol) []*model.Symbol {
	members := c.writtenMembers[owner.File]
	if members == nil {
		members = map[*model.Symbol][]*model.Symbol{}
		for _, symbol := range owner.File.Symbols {
			members[symbol.Parent] = append(members[symbol.Parent], symbol)
		}
		c.writtenMembers[owner.File] = members
	}
	return members[owner]
}
