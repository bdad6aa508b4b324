package refgen

import (
	"io"

	"ex/compiler"
	"ex/transformers/refgen/internal/outdir"
)

// noJekyll is the file that has GitHub Pages serve a folder as it is. Without it, Pages drops names that start with `_`.
const noJekyll = ".nojekyll"

// needsNoJekyll reports whether a folder's owner has neither put the file there, nor set Jekyll up for other pages.
func needsNoJekyll(dir string) bool {
	return !outdir.IsForeign(dir, noJekyll) && !outdir.IsForeign(dir, "_config.yml")
}

// withNoJekyll adds the file to a site.
type withNoJekyll struct{ site }

func (s withNoJekyll) Paths() []string { return append(s.site.Paths(), noJekyll) }

func (s withNoJekyll) Write(ctx *compiler.TransformerContext, folder *outdir.Folder) error {
	if err := s.site.Write(ctx, folder); err != nil {
		return err
	}
	return folder.Write(noJekyll, func(out io.Writer) error {
		_, err := io.WriteString(out, outdir.Mark+"\n")
		return err
	})
}
