package catalog

import (
	"slices"

	"ex/compiler/model"
)

// A Section is a page's entries of one sort. Either all of them have pages of their own, or none has.
type Section struct {
	Title, Anchor string
	Items         []*Item
	// Parts, if there are any, are the pages that the entries are spread over.
	Parts []*Page
}

type sectionKind uint8

// The sections, in the order of a page.
const (
	caseSection sectionKind = iota
	fieldSection
	namespaceSection
	structSection
	classSection
	schemaSection
	variantSection
	unionSection
	enumSection
	interfaceSection
	componentSection
	constructorSection
	requiredSection
	providedSection
	methodSection
	functionSection
	extensionSection
	typeSection
	aliasSection
	constantSection
	variableSection
	implSection
	sectionCount
)

var sectionTitles = [sectionCount]Section{
	caseSection:        {Title: "Cases", Anchor: "section-cases"},
	fieldSection:       {Title: "Fields", Anchor: "section-fields"},
	namespaceSection:   {Title: "Namespaces", Anchor: "section-namespaces"},
	structSection:      {Title: "Structs", Anchor: "section-structs"},
	classSection:       {Title: "Classes", Anchor: "section-classes"},
	schemaSection:      {Title: "Schemas", Anchor: "section-schemas"},
	variantSection:     {Title: "Variants", Anchor: "section-variants"},
	unionSection:       {Title: "Unions", Anchor: "section-unions"},
	enumSection:        {Title: "Enums", Anchor: "section-enums"},
	interfaceSection:   {Title: "Interfaces", Anchor: "section-interfaces"},
	componentSection:   {Title: "Components", Anchor: "section-components"},
	constructorSection: {Title: "Constructors", Anchor: "section-constructors"},
	requiredSection:    {Title: "Required methods", Anchor: "section-required"},
	providedSection:    {Title: "Provided methods", Anchor: "section-provided"},
	methodSection:      {Title: "Methods", Anchor: "section-methods"},
	functionSection:    {Title: "Functions", Anchor: "section-functions"},
	extensionSection:   {Title: "Extension methods", Anchor: "section-extensions"},
	typeSection:        {Title: "Type aliases", Anchor: "section-types"},
	aliasSection:       {Title: "Aliases and re-exports", Anchor: "section-aliases"},
	constantSection:    {Title: "Constants", Anchor: "section-constants"},
	variableSection:    {Title: "Variables", Anchor: "section-variables"},
	implSection:        {Title: "Implementations", Anchor: "section-impls"},
}

var sectionOfKind = [...]sectionKind{
	model.Namespace: namespaceSection, model.Struct: structSection, model.Union: unionSection,
	model.Variant: variantSection, model.Interface: interfaceSection, model.Enum: enumSection,
	model.Class: classSection, model.Schema: schemaSection, model.TypeAlias: typeSection, model.TypeParam: typeSection,
	model.Impl: implSection, model.Function: functionSection, model.Method: methodSection,
	model.Constructor: constructorSection, model.Destructor: methodSection, model.Component: componentSection,
	model.Test: functionSection, model.Variable: variableSection, model.Constant: constantSection,
	model.Field: fieldSection, model.Case: caseSection, model.Parameter: fieldSection, model.Alias: aliasSection,
}

func sectionOf(item *Item) sectionKind {
	inInterface := item.Kind == model.Method && item.Container != nil && item.Container.Kind == model.Interface
	switch {
	case item.Is(model.Extension):
		return extensionSection
	case item.Name == "":
		return fieldSection
	case inInterface && item.Is(model.Abstract):
		return requiredSection
	case inInterface:
		return providedSection
	}
	return sectionOfKind[item.Kind]
}

// sections sorts items into sections. The members of a type, constants and variables keep the order
// that their author gave them; the rest are sorted by name, with the functions for only some platforms last.
func sections(items []*Item, ofType bool) []Section {
	var groups [sectionCount][]*Item
	for _, item := range items {
		kind := sectionOf(item)
		groups[kind] = append(groups[kind], item)
	}
	var all []Section
	for _, kind := range sectionOrder(&groups) {
		group := groups[kind]
		if len(group) == 0 {
			continue
		}
		ordered := ofType && !group[0].HasPage() || kind == constantSection || kind == variableSection
		if !ordered || len(group) > maxEntries {
			slices.SortStableFunc(group, byQualifiedName)
		}
		if kind == functionSection && !ofType && len(group) <= maxEntries {
			group = portableFirst(group)
		}
		section := sectionTitles[kind]
		if kind == interfaceSection && group[0].KindName() == "contract" {
			section.Title = "Contracts"
		}
		section.Items = group
		all = append(all, section)
	}
	return all
}

// sectionOrder returns the kinds of section in the order of a page. The fields of a type that has more
// functions than fields are mostly its storage, which a reader needs last.
func sectionOrder(groups *[sectionCount][]*Item) [sectionCount]sectionKind {
	var order [sectionCount]sectionKind
	for i := range order {
		order[i] = sectionKind(i)
	}
	functions := 0
	for _, group := range groups[constructorSection : extensionSection+1] {
		functions += len(group)
	}
	if functions > len(groups[fieldSection]) {
		copy(order[fieldSection:], order[fieldSection+1:extensionSection+1])
		order[extensionSection] = fieldSection
	}
	return order
}

// portableFirst returns the items that every platform has, and then the others.
func portableFirst(items []*Item) []*Item {
	var portable, others []*Item
	for _, item := range items {
		if item.configurations().Always() {
			portable = append(portable, item)
		} else {
			others = append(others, item)
		}
	}
	return append(portable, others...)
}

// Title returns the heading of a module's share.
func (s Share) Title() string {
	if s.Owner.Kind == model.Namespace {
		return "In namespace " + s.Owner.Qualified
	}
	return "Added to " + s.Owner.Qualified
}

// nameShares gives anchors to the shares of one page.
func nameShares(shares []Share) []Share {
	anchors := namer{}
	for i := range shares {
		shares[i].Anchor = anchors.unique("section-of-" + shares[i].Owner.Qualified)
	}
	return shares
}
