package htmlsite

import (
	"embed"
	"fmt"
	"io"
	"slices"

	"ex/transformers/internal/markup"
	"ex/transformers/refgen/internal/outdir"
)

//go:embed assets
var assets embed.FS

// The files at the top of the site, besides the home page.
const (
	styleFile      = "site.css"
	scriptFile     = "site.js"
	searchFile     = "search.js"
	indexFile      = "search-index.js"
	navigationFile = "navigation.js"
	sitemapFile    = "sitemap.xml"
)

// scriptMark is the first line of each script and style sheet.
const scriptMark = "/* " + outdir.Mark + " */\n"

const strictMode = `"use strict";` + "\n"

// maxSitemap is how many URLs the protocol allows in one file.
const maxSitemap = 50_000

// A supportFile is any file that is not a page.
type supportFile struct {
	name  string
	write func(io.Writer) error
}

func (s *Site) supportFiles() []supportFile {
	files := []supportFile{
		bundle(styleFile, "", "site.css"),
		bundle(scriptFile, strictMode, "site.js", "place.js", "graph.js"),
		{navigationFile, s.writeNavigation},
	}
	if s.options.Search {
		files = append(files, bundle(searchFile, strictMode, "match.js", "search.js"), supportFile{indexFile, s.writeSearchIndex})
	}
	if s.options.BaseURL != "" {
		files = append(files, s.sitemaps()...)
	}
	return files
}

func (s *Site) writeSupportFiles(folder *outdir.Folder) error {
	for _, file := range s.supportFiles() {
		if err := folder.Write(file.name, file.write); err != nil {
			return err
		}
	}
	return nil
}

// bundle returns a file that has a prologue, and then some of the assets that are built into ex.
func bundle(name, prologue string, assetNames ...string) supportFile {
	return supportFile{name, func(out io.Writer) error {
		text := []byte(scriptMark + prologue)
		for _, assetName := range assetNames {
			asset, err := assets.ReadFile("assets/" + assetName)
			if err != nil {
				return err
			}
			text = append(text, asset...)
		}
		_, err := out.Write(text)
		return err
	}}
}

// sitemaps returns sitemap.xml, which for a large site is an index of several others.
func (s *Site) sitemaps() []supportFile {
	if len(s.Pages) <= maxSitemap {
		return []supportFile{s.sitemap(sitemapFile, "urlset", "url", s.PagePaths())}
	}
	var files []supportFile
	var names []string
	for paths := range slices.Chunk(s.PagePaths(), maxSitemap) {
		name := fmt.Sprintf("sitemap-%d.xml", len(files)+1)
		files = append(files, s.sitemap(name, "urlset", "url", paths))
		names = append(names, name)
	}
	return append(files, s.sitemap(sitemapFile, "sitemapindex", "sitemap", names))
}

// sitemap returns a file that has, within the element listTag, an element itemTag for each path.
func (s *Site) sitemap(name, listTag, itemTag string, paths []string) supportFile {
	return supportFile{name, func(out io.Writer) error {
		var w markup.Writer
		w.Reset(out)
		w.Markup(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<!-- " + outdir.Mark + " -->\n")
		w.Element("<", listTag, ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`+"\n")
		for _, path := range paths {
			w.Element("<", itemTag, ">")
			w.Element("<loc>", s.options.BaseURL+path, "</loc>")
			w.Element("</", itemTag, ">\n")
		}
		w.Element("</", listTag, ">\n")
		return w.Flush()
	}}
}
