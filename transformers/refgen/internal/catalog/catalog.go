// Package catalog gathers what a reference shows, from every configuration of a program,
// and decides on which page and under which anchor each thing stands. It knows no output format.
package catalog

import (
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The warnings of refgen.
const (
	UnresolvedLink   diag.Code = "W1401"
	UnreadableReadme diag.Code = "W1402"
)

// Options say what is documented.
type Options struct {
	// Private adds what other modules cannot reach, and NoDeps leaves out all but the target's own modules.
	Private, NoDeps bool
	// Extension ends each page's name.
	Extension string
	// SourcePages gives each source file a page.
	SourcePages bool
}

// A Catalog is the whole reference. Once built it is safe for concurrent use.
type Catalog struct {
	Name     string
	Language model.Language
	// Modules are those that are documented: the target's own, then the rest, each sorted by name.
	Modules []*Module
	// Pages has every page, the home page first.
	Pages []*Page
	// Readme is that of the target's folder, if it is not one module's.
	Readme *source.File

	ctx        *compiler.TransformerContext
	options    Options
	live       *compiler.Liveness
	everywhere liveness
	// own is the program in the run's configuration. Those of other configurations are not kept.
	own *view
	// items are numbered from 1, for a [Ref] to name them without a pointer.
	items   []*Item
	modules map[string]*Module
	// platformOnly has the items that the run's configuration lacks, by name.
	platformOnly func() map[string]*Item
	pagesByPath  func() map[string]*Page
}

// A Module is a module of any configuration.
type Module struct {
	*module.Module
	// Page is nil for a module that is left out.
	Page               *Page
	Files              []*File
	Imports, Importers []*Module
	// Items are the documented declarations, members included.
	Items []*Item
	// Shares are what the module puts into each namespace.
	Shares []Share
	// Macros are the names of those that the module provides.
	Macros []string
	// Readme is nil if the module has none.
	Readme *source.File
	// Platforms says where the module is imported, as in "not windows", or is empty for everywhere.
	Platforms  string
	Repository Repository

	documented bool
	files      map[string]*File
	topLevel   []*Item
}

// IsOwn reports whether the module is the target's and not a dependency.
func (m *Module) IsOwn() bool { return m.Origin == module.Own }

// RepositoryURL returns where the file with the given path from the module's folder is on the web, or nothing.
func (m *Module) RepositoryURL(name string) string {
	name = path.Join(m.Repository.Folder, name)
	if m.Repository.URL == "" || strings.HasPrefix(name, "../") {
		return ""
	}
	return m.Repository.URL + (&url.URL{Path: "/" + name}).EscapedPath()
}

// A Repository says where a module's files are shown on the web.
type Repository struct {
	// URL is that of the repository's top folder at some revision, and Folder the module's path from there.
	URL, Folder string
}

// A Share is some of the members of one namespace or type.
type Share struct {
	Owner *Item
	Items []*Item
}

// A File is a source file of any configuration.
type File struct {
	Module *Module
	Name   string
	Tree   *syntax.Tree
	// Page is nil if there is no source view of the file.
	Page *Page
	// Refs are the names that mean something in any configuration, in source order.
	Refs []Ref
	// Platforms says where the file is compiled, or is empty for everywhere.
	Platforms string

	live  liveness
	items []*Item
	byKey map[itemKey]*Item
	// partial says that some configuration left part of the file out, and merged that Refs need sorting.
	partial, merged bool
}

// ShortName returns the file's name without the folder that sources are usually in.
func (f *File) ShortName() string { return strings.TrimPrefix(f.Name, "src/") }

// RepositoryURL returns where a line of the file, or with 0 all of it, is shown on the web, or nothing.
func (f *File) RepositoryURL(line int) string {
	address := f.Module.RepositoryURL(f.Name)
	if address == "" || line == 0 {
		return address
	}
	return address + "#L" + strconv.Itoa(line)
}

// Line returns the line on which a token starts.
func (f *File) Line(token syntax.TokenID) int {
	return f.Tree.File.Position(f.Tree.Tokens[token].Start).Line
}

// An Item is a declaration that is not local.
type Item struct {
	Name string
	// Qualified is the name with those of its owners. Only a documented item has it.
	Qualified string
	// Platforms says where it or a counterpart exists, or is empty for everywhere.
	Platforms string
	File      *File
	// Page is nil if the item is not documented. Anchor is empty if the page is its own.
	Page   *Page
	Anchor string
	// Container is the documented item that it is shown in, or nil at the top level.
	Container *Item
	// Members are shown in it.
	Members []*Item
	// Implements are the bases of a type or an impl, or the members that a member implements.
	// Implementers is the inverse.
	Implements, Implementers []*Item
	// Uses are the first few of UseCount places, one for each declaration that uses the item.
	Uses     []Use
	UseCount int32
	Line     int32

	Kind       model.SymbolKind
	Visibility model.Visibility
	Traits     model.Traits

	index       int32
	decl        syntax.NodeID
	first, last syntax.TokenID
	live        liveness
	documented  bool
	// symbol is set in the run's configuration. An item of any other has its detail stored.
	symbol *model.Symbol
	detail *Detail
	// parent and receiver are as in the model.
	parent, receiver *Item
	// shownAs is the item whose entry stands for this one: itself, its counterpart on another platform,
	// or the field whose type it is.
	shownAs      *Item
	counterparts []*Item
	// openings are the places at which a namespace is opened.
	openings []Use
}

// Is reports whether the item has any of the traits.
func (i *Item) Is(traits model.Traits) bool { return i.Traits&traits != 0 }

// HasPage reports whether the item is of a kind that gets a page of its own.
func (i *Item) HasPage() bool {
	return i.Name != "" && model.Namespace <= i.Kind && i.Kind <= model.Schema
}

// Build analyzes the target in each configuration that matters, and lays the reference out.
func Build(ctx *compiler.TransformerContext, options Options) (*Catalog, error) {
	c := &Catalog{
		Name: ctx.Graph().Name, Language: ctx.Language(), ctx: ctx, options: options,
		items: []*Item{nil}, modules: map[string]*Module{},
	}
	c.platformOnly, c.pagesByPath = sync.OnceValue(c.indexPlatformOnly), sync.OnceValue(c.indexPagesByPath)
	if err := c.collect(); err != nil {
		return nil, err
	}
	defer ctx.Time("lay out")()
	c.listModules()
	c.arrange()
	c.paginate()
	c.findUses()
	c.readReadmes()
	return c, nil
}
