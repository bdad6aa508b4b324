package js

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"ex/compiler"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/link"
)

// defaultFolder is where the output goes, in the current folder, unless --output says otherwise.
const defaultFolder = "dist"

func write(ctx *compiler.TransformerContext, program *link.Program, o options) error {
	if o.output == "-" {
		if !o.bundle {
			return compiler.Usagef("only one file can go to standard output: add --bundle")
		}
		return writeToStream(ctx, program, "")
	}
	if o.bundle && isStream(o.output) {
		return writeToStream(ctx, program, o.output)
	}
	name := cmp.Or(o.output, defaultFolder)
	if o.bundle && o.output == "" {
		name = filepath.Join(defaultFolder, ctx.Graph().Name+".mjs")
	}
	path, err := realPath(name)
	if err != nil {
		return err
	}
	if o.bundle {
		return writeBundle(ctx, program, path)
	}
	return writeModules(ctx, program, path)
}

func writeBundle(ctx *compiler.TransformerContext, program *link.Program, path string) error {
	output, err := program.Bundle(path, true)
	if err != nil {
		return err
	}
	return writeOutputs(ctx, output)
}

func writeModules(ctx *compiler.TransformerContext, program *link.Program, folder string) error {
	outputs, err := program.Modules(folder)
	if err != nil {
		return err
	}
	err = writeOutputs(ctx, outputs...)
	if err != nil {
		return err
	}
	return removeStale(folder, outputs)
}

func writeOutputs(ctx *compiler.TransformerContext, outputs ...link.Output) error {
	var files []*file
	for _, output := range outputs {
		files = append(files,
			&file{path: output.Path + ".map", text: output.SourceMap, header: code.MapHeader},
			&file{path: output.Path, text: output.Text, header: link.Header})
	}
	if err := forEach(files, (*file).compare); err != nil {
		return err
	}
	// A file that already has its text is left alone, so that tools which watch it stay quiet.
	files = slices.DeleteFunc(files, func(f *file) bool { return f.isCurrent })
	return forEach(files, func(f *file) error { return writeFile(ctx, f.path, f.text) })
}

// A file is one that is to be written. Every earlier output of its kind starts with header.
type file struct {
	path, header string
	text         []byte
	isCurrent    bool
}

// forEach works on the files side by side, and returns the error of the first that has one.
func forEach(files []*file, work func(*file) error) error {
	failures := make([]error, len(files))
	parallel.Each(len(files), func(index int) { failures[index] = work(files[index]) })
	return cmp.Or(failures...)
}

// isStream reports whether a path is a device or a pipe, such as /dev/stdout.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// writeToStream writes a bundle with no map, as if into the current folder. An empty path is standard output.
func writeToStream(ctx *compiler.TransformerContext, program *link.Program, path string) error {
	here, err := realPath("bundle.mjs")
	if err != nil {
		return err
	}
	output, err := program.Bundle(here, false)
	if err != nil {
		return err
	}
	return writeFile(ctx, path, output.Text)
}

// realPath returns the absolute path, without links, that a file or a folder has or would have.
// Node.js resolves what a module imports from there.
func realPath(name string) (string, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	folder, err := realPath(filepath.Dir(path))
	return filepath.Join(folder, filepath.Base(path)), err
}

// compare looks at what is on disk. It refuses anything but an earlier output, such as JavaScript that someone wrote.
func (f *file) compare() error {
	info, err := os.Stat(f.path)
	if err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, so a file of JavaScript cannot be written there", source.DisplayPath(f.path))
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // writing it reports any fault
	}
	old, err := os.ReadFile(f.path)
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(old, []byte(f.header)) {
		return fmt.Errorf("%s was not written by ex: move it away, or choose another place with --output", source.DisplayPath(f.path))
	}
	f.isCurrent = bytes.Equal(old, f.text)
	return nil
}

func writeFile(ctx *compiler.TransformerContext, path string, text []byte) error {
	return ctx.WriteResult(path, func(out *bufio.Writer) error {
		_, err := out.Write(text)
		return err
	})
}
