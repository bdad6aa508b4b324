// Package refgen is the transformer that writes a program's reference, as a site or as Markdown.
package refgen

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/transformers/internal/flags"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/htmlsite"
	"ex/transformers/refgen/internal/mdsite"
	"ex/transformers/refgen/internal/outdir"
	"ex/transformers/refgen/internal/preview"
)

const help = `Documents every public declaration of the target and its dependencies, for all platforms, with a
source view and search. It publishes no private code unless asked to, and no file that git ignores.
It replaces only files that it wrote itself, and stops if its list .refgen shows that one was edited since.

Examples:
  ex run refgen
  ex run refgen app --output site --no-deps --github-links --git-ref v1.2.0
  ex run refgen --source none --exclude "*_test.ch"
  ex run refgen --serve --watch
  ex run refgen --format markdown --output reference
  ex run refgen --coverage --no-deps --min-coverage 80`

const defaultOutput = "docs"

const (
	// strayFiles warns that the output folder has generated files which no list names.
	strayFiles diag.Code = "W1406"
	// uncheckedFiles warns that generated files are replaced without a check for edits.
	uncheckedFiles diag.Code = "W1407"
)

// A generator holds the flags, and the server that outlives a run.
type generator struct {
	// What is published.
	private, noDeps, includeIgnored bool
	exposure                        catalog.Exposure
	exclusions                      []glob
	// How it is published.
	output, format, baseURL, gitRef        string
	noSearch, githubLinks, coverage, serve bool
	port                                   int
	// minCoverage is a percentage.
	minCoverage float64
	flags       *flag.FlagSet

	server *preview.Server
}

// A site is a catalog in one format.
type site interface {
	Paths() []string
	Write(*compiler.TransformerContext, *outdir.Folder) error
}

// New returns the transformer.
func New() *compiler.Transformer {
	g := new(generator)
	t := &compiler.Transformer{Name: "refgen", Summary: "write a reference site", Help: help, Run: g.runAndTellReaders, Linger: g.linger}
	t.Flags.StringVar(&g.output, "output", "", "write into `FOLDER` (default: ./"+defaultOutput+")")
	t.Flags.StringVar(&g.format, "format", "html", "write `FORMAT`: html, or markdown with an llms.txt")
	t.Flags.BoolVar(&g.private, "private", false, "document what is not public too")
	t.Flags.Func("source", "show `CODE`: all, public or none (default: public)", g.setExposure)
	t.Flags.Func("exclude", "leave out the files that match `GLOB`; can be repeated", g.addExclusion)
	t.Flags.BoolVar(&g.includeIgnored, "include-ignored", false, "publish files that git ignores too")
	t.Flags.BoolVar(&g.noDeps, "no-deps", false, "leave out the dependencies")
	t.Flags.BoolVar(&g.noSearch, "no-search", false, "leave out search and its index")
	t.Flags.StringVar(&g.baseURL, "base-url", "", "the `URL` at which the site is published; adds sitemap.xml")
	t.Flags.BoolVar(&g.githubLinks, "github-links", false, "link each declaration to its repository")
	t.Flags.StringVar(&g.gitRef, "git-ref", "", "link to the branch, tag or commit `REF` (default: the commit that is checked out)")
	t.Flags.BoolVar(&g.coverage, "coverage", false, "print each module's share of documented items; writes the site only with --output or --serve")
	t.Flags.Func("min-coverage", "as --coverage, and fail if less than `PERCENT` of the target's own items is documented", g.setMinCoverage)
	t.Flags.BoolVar(&g.serve, "serve", false, "preview the site on this machine; with --watch, open pages reload")
	t.Flags.IntVar(&g.port, "port", 0, "serve on `PORT` (default: a free one, the same each time if it can be)")
	t.Settings = []string{"format", "private", "source", "exclude", "no-deps", "no-search", "base-url", "github-links", "git-ref", "min-coverage"}
	t.PathSettings = []string{"output"}
	g.flags = &t.Flags
	return t
}

func (g *generator) setExposure(word string) error {
	switch word {
	case "all":
		g.exposure = catalog.AllSource
	case "public":
		g.exposure = catalog.DocumentedSource
	case "none":
		g.exposure = catalog.NoSource
	default:
		return errors.New("use all, public or none")
	}
	return nil
}

func (g *generator) run(ctx *compiler.TransformerContext) error {
	baseURL, err := g.checkFlags()
	if err != nil {
		return err
	}
	options := catalog.Options{
		Private:     g.private,
		NoDeps:      g.noDeps,
		Extension:   ".html",
		Source:      g.exposure,
		SourcePages: true,
		Withhold:    func(candidates []catalog.Candidate) map[string]bool { return g.withhold(ctx, candidates) },
	}
	if g.format == "markdown" {
		options.Extension = ".md"
		options.SourcePages = false
	}
	c, err := catalog.Build(ctx, options)
	if err != nil {
		return err
	}
	// A target whose manifest is broken has no sources, and must not replace a good site with an empty one.
	if !slices.ContainsFunc(c.Modules, (*catalog.Module).HasSources) && ctx.Diagnostics().HasErrors() {
		return nil
	}
	if g.coverage || flags.IsTyped(g.flags, "min-coverage") {
		if err := writeCoverage(ctx, c, g.minCoverage); err != nil || !flags.IsTyped(g.flags, "output") && !g.serve {
			return err
		}
	}
	if slices.ContainsFunc(ctx.Diagnostics(), func(d diag.Diagnostic) bool { return d.Code == unknownIgnores }) {
		return nil
	}
	if g.githubLinks || g.gitRef != "" {
		findRepositories(ctx, c.Modules, g.gitRef)
	}
	if g.format == "markdown" {
		return g.publish(ctx, mdsite.Site{Catalog: c, BaseURL: baseURL}, c)
	}
	return g.publish(ctx, htmlsite.New(c, htmlsite.Options{Search: !g.noSearch, BaseURL: baseURL}), c)
}

// checkFlags returns the base URL in the form that paths can be added to.
func (g *generator) checkFlags() (baseURL string, err error) {
	switch {
	case g.format != "html" && g.format != "markdown":
		return "", compiler.Usagef("unknown format %q: use html or markdown", g.format)
	case g.port < 0 || g.port > 65535:
		return "", compiler.Usagef("--port takes a number up to 65535, not %d", g.port)
	case g.port != 0 && !g.serve:
		return "", compiler.Usagef("--port needs --serve")
	case g.baseURL == "":
		return "", nil
	}
	base, err := url.Parse(g.baseURL)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" || base.User != nil || strings.ContainsAny(g.baseURL, "?#") {
		return "", compiler.Usagef("--base-url takes the site's whole address, such as https://example.com/docs/, not %q", g.baseURL)
	}
	return strings.TrimSuffix(base.String(), "/") + "/", nil
}

func (g *generator) publish(ctx *compiler.TransformerContext, s site, c *catalog.Catalog) error {
	defer ctx.Time("write")()
	dir := cmp.Or(g.output, defaultOutput)
	if g.format == "html" && needsNoJekyll(dir) {
		s = withNoJekyll{s}
	}
	paths := s.Paths()
	write := func() error {
		folder, err := outdir.Open(dir, paths)
		if err != nil {
			return err
		}
		warnOfUnlisted(ctx, folder)
		err = s.Write(ctx, folder)
		if err == nil {
			err = folder.Prune()
		}
		err = errors.Join(err, folder.Close())
		if err == nil {
			fmt.Fprintf(ctx.Job().Stderr, "Wrote %d pages; open %s\n", len(c.Pages), filepath.Join(dir, c.Pages[0].Path()))
		}
		return err
	}
	if !g.serve {
		return write()
	}
	return g.writeAndServe(ctx, dir, paths, write)
}

// warnOfUnlisted says what follows from a list that is lost, or that lacks checksums.
func warnOfUnlisted(ctx *compiler.TransformerContext, folder *outdir.Folder) {
	if strays := folder.Strays(); len(strays) > 0 {
		const format = "the list `%s` is lost, so files of an earlier run stay (%d, such as `%s`); " +
			"they may show private code, so delete them"
		ctx.Report(diag.New(strayFiles, source.Span{}, format, outdir.ListName, len(strays), strays[0]))
	}
	if unchecked := folder.Unchecked(); len(unchecked) > 0 {
		const format = "the list `%s` has no checksum for files of an earlier run (%d, such as `%s`), " +
			"so they are replaced even if they were edited"
		ctx.Report(diag.New(uncheckedFiles, source.Span{}, format, outdir.ListName, len(unchecked), unchecked[0]))
	}
}
