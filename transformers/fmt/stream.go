package fmt

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/source"
)

// formatStream formats standard input onto standard output. After a syntax error it prints nothing.
func formatStream(ctx *compiler.TransformerContext, o *options) error {
	path, err := pathOfStream(ctx, o)
	if err != nil {
		return err
	}
	raw, err := io.ReadAll(io.LimitReader(ctx.Job().Stdin, source.MaxFileSize+1))
	if err != nil {
		return err
	}
	file, err := source.Decode(path, raw)
	if err != nil {
		return err
	}
	// Decoding takes a byte order mark away. It moves no other offset in UTF-8.
	body := bytes.TrimPrefix(raw, []byte("\uFEFF"))
	if isUTF16(raw) || len(body) != len(file.Text) {
		return errors.New("standard input is not UTF-8")
	}
	var edits []edit.Edit
	isSound := true
	if !ctx.Job().Excludes(path) {
		edits, isSound = formatFile(ctx, file, o)
	}
	switch {
	case !isSound:
		return compiler.ErrFindings // even if ex.toml hides the error, since an editor would take no output for an empty file
	case o.Check:
		return nil
	}
	return ctx.WriteResult("", func(out *bufio.Writer) error {
		out.Write(raw[:len(raw)-len(body)])
		writeEdited(out, body, edits)
		return nil
	})
}

// pathOfStream returns the path that gives standard input its language, and its place among the exclusions.
func pathOfStream(ctx *compiler.TransformerContext, o *options) (string, error) {
	switch {
	case len(ctx.Job().Args) > 1:
		return "", compiler.Usagef("standard input, the path -, goes with no other path")
	case o.Write:
		return "", compiler.Usagef("--write needs files; standard input is formatted onto standard output")
	case o.format != diffFormat && !o.Check:
		return "", compiler.Usagef("--format %s needs --check, since the formatted text takes standard output", o.format)
	}
	path, err := filepath.Abs(cmp.Or(o.stdinName, "stdin.ch"))
	if err != nil {
		return "", err
	}
	if ctx.LanguageOf(path) == nil {
		return "", compiler.Usagef("--stdin-name needs a name that ends in .ch, .lab, .mod or .xan, not %q", o.stdinName)
	}
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return path, nil //nolint:nilerr // the file need not exist, nor its folder
	}
	return filepath.Join(dir, filepath.Base(path)), nil
}

func writeEdited(out *bufio.Writer, text []byte, edits []edit.Edit) {
	var done uint32
	for _, e := range edits {
		out.Write(text[done:e.Span.Start])
		out.WriteString(e.Text)
		done = e.Span.End
	}
	out.Write(text[done:])
}
