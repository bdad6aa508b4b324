// Package catalog gathers what a reference shows, from every configuration of a program,
// and decides on which page and under which anchor each thing stands. It knows no output format.
package catalog

import (
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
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
	// Source says how much source text is shown, and SourcePages gives a page to each file that shows any.
	Source      Exposure
	SourcePages bool
	// Withhold returns the paths of the candidates from which nothing is to be published.
	Withhold func([]Candidate) map[string]bool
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

	ctx      *compiler.TransformerContext
	options  Options
	labeller labeller
	// withheld has the paths of the files that are left out.
	withheld map[string]bool
	// numbered has the items from index 1 on, for a [Ref] to name them without a pointer.
	numbered    []*Item
	definitions []Definition
	// items are the documented ones, by module, file and place, whichever configuration is the run's.
	items   []*Item
	modules map[string]*Module
	// platformOnly has the items that the run's configuration lacks, by name.
	platformOnly func() map[string]*Item
	pagesByPath  func() map[string]*Page
}

// A Module is a module of any configuration.
type Module struct {
	*module.Module
	// Title is the name, or the ID where several modules have that name.
	Title string
	// Page is nil for a module that is left out.
	Page *Page
	// Files are those of which some text is published.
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

	// standard says that the module comes with the language, and withheld that all its source files are left out.
	standard, withheld bool

	documented bool
	exposure   Exposure
	// sources are all its files, published or not.
	sources   []*File
	condition module.Condition
	files     map[string]*File
	topLevel  []*Item
}

// IsOwn reports whether the module is the target's and not a dependency.
func (m *Module) IsOwn() bool { return m.Origin == module.Own }

// HasSources reports whether the module has any source file, even one that is not published.
func (m *Module) HasSources() bool { return len(m.sources) > 0 }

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
	// LinePrefix stands between a file's URL and the number of a line.
	LinePrefix string
}

// A Share is some of the members of one namespace or type.
type Share struct {
	Owner  *Item
	Items  []*Item
	Anchor string
}

// A File is a source file of any configuration.
type File struct {
	Module *Module
	Name   string
	Tree   *syntax.Tree
	// Page is nil if there is no source view of the file.
	Page *Page
	// Excerpts are the parts of the text that are published, in order. More than white space lies between two.
	Excerpts []source.Span
	// Refs are the names that mean something in any configuration, in source order.
	Refs []Ref
	// Platforms says where the file is compiled, or is empty for everywhere.
	Platforms string

	withheld  bool
	language  model.Language
	items     []*Item
	bySite    map[site]*Item
	condition module.Condition
	// namespaceDocs has the comments of the namespaces that the file opens, by the token of the name.
	namespaceDocs map[syntax.TokenID]*Detail
}

// ShortName returns the file's name without the folder that sources are usually in.
func (f *File) ShortName() string { return strings.TrimPrefix(f.Name, "src/") }

// Label returns what a file is called on a page of the given module: with its own module in front, unless
// that goes without saying. A module without a manifest is one file, which is named from the target's folder.
func (f *File) Label(on *Module) string {
	if f.Module == on || f.Module.Manifest == "" && len(f.Module.sources) == 1 {
		return f.ShortName()
	}
	return f.Module.Title + "/" + f.ShortName()
}

// RepositoryURL returns where a line of the file, or with 0 all of it, is shown on the web, or nothing.
func (f *File) RepositoryURL(line int) string {
	address := f.Module.RepositoryURL(f.Name)
	if address == "" || line == 0 {
		return address
	}
	return address + f.Module.Repository.LinePrefix + strconv.Itoa(line)
}

// PathInTarget returns the path from the target's folder to one of its own files, with slashes.
// It returns nothing for a dependency's file.
func (c *Catalog) PathInTarget(f *File) string {
	relative, err := filepath.Rel(c.ctx.Graph().Dir, f.Tree.File.Path)
	if err != nil || !f.Module.IsOwn() {
		return ""
	}
	return filepath.ToSlash(relative)
}

// Line returns the line on which a token starts.
func (f *File) Line(token syntax.TokenID) int {
	return f.Tree.File.Position(f.Tree.Tokens[token].Start).Line
}

// Build analyzes the target in each configuration that matters, and lays the reference out. It keeps no program.
func Build(ctx *compiler.TransformerContext, options Options) (*Catalog, error) {
	c := &Catalog{
		Name: ctx.Graph().Name, Language: ctx.Language(), ctx: ctx, options: options,
		numbered: []*Item{nil}, modules: map[string]*Module{}, labeller: labeller{labels: map[module.Condition]string{}},
	}
	c.platformOnly, c.pagesByPath = sync.OnceValue(c.indexPlatformOnly), sync.OnceValue(c.indexPagesByPath)
	if err := c.collect(); err != nil {
		return nil, err
	}
	defer ctx.Time("lay out")()
	c.listModules()
	c.moveNamespaces()
	c.elideWithheldTypes()
	c.listItems()
	steps := []func(){c.arrange, c.expose, c.readReadmes}
	parallel.Each(len(steps), func(i int) { steps[i]() })
	c.paginate()
	c.unlinkHidden()
	c.labelNamespaces()
	c.findUses()
	return c, nil
}
