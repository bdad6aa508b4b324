// Package synth writes valid programs of any size, for benchmarks and for tests of scale.
// Each has a function named step that takes one argument and is called.
package synth

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Shape is one way in which a program can be large.
type Shape struct {
	Name string
	// Size is a count of the shape's unit that is large enough to measure.
	Size  int
	write func(*folder, int)
}

// Write puts a program of the given size into a folder, which is then its target.
func (s Shape) Write(dir string, size int) error {
	f := &folder{dir: dir}
	s.write(f, size)
	return f.err
}

// A folder takes a program's files, and keeps the first error.
type folder struct {
	dir string
	err error
}

func (f *folder) file(name string, parts ...string) {
	if path := filepath.Join(f.dir, name); f.err == nil {
		f.err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(strings.Join(parts, "")), 0o666))
	}
}

// module writes the manifest of a module that stands beside those that it imports.
func (f *folder) module(name string, imports ...string) {
	f.file(name+"/chemical.mod", "module ", name, "\nsource \"src\"\n", importLines("../", imports))
}

// application writes the target's manifest and its main function.
func (f *folder) application(result string, imports ...string) {
	f.file("chemical.mod", "application app\nsource \"src\"\n", importLines("./", imports))
	f.file("src/main.ch", "public func main() : int {\n    return ", result, "\n}\n")
}

func importLines(prefix string, modules []string) string {
	var lines strings.Builder
	for _, name := range modules {
		fmt.Fprintf(&lines, "import %q\n", prefix+name)
	}
	return lines.String()
}

// numbered returns a template with a number for each `¤`, and the number before it for each `§`.
func numbered(template string, number int) string {
	return strings.ReplaceAll(strings.ReplaceAll(template, "¤", fmt.Sprint(number)), "§", fmt.Sprint(number-1))
}

// repeated returns count copies of a template, numbered from first.
func repeated(template string, first, count int) string {
	var text strings.Builder
	for number := range count {
		text.WriteString(numbered(template, first+number))
	}
	return text.String()
}
