// Package view shows a program in all its configurations at once: each symbol under one key, with the condition
// under which it exists, and each use with the condition under which it means that symbol.
//
// An answer covers every combination of conditions, and is what analyzing each of them would give. It costs far less:
// a declaration is analyzed only once for each combination of the few conditions that can make a difference to it.
//
// Each question returns an error with its answer. With [ErrTooManyConfigurations], or that of a cancelled run,
// the answer lacks some configurations, and nothing may be deleted or changed on its strength.
package view

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"ex/compiler/internal/variability"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// maxConfigurations is how many configurations are loaded, and how many are analyzed for one question.
const maxConfigurations = 512

// ErrTooManyConfigurations says that the code depends on more combinations of conditions than the limit.
var ErrTooManyConfigurations = errors.New("the program's conditions have too many combinations")

func tooMany(where string) error {
	return fmt.Errorf("%w: those of %s take more than the limit of %d configurations", ErrTooManyConfigurations, where, maxConfigurations)
}

// A View is a program in all its configurations. It is safe for concurrent use.
type View struct {
	host variability.Host
	// base is the run's configuration, which comes first in every answer.
	base   module.Config
	graphs []*graph
	// modules and files are in the order in which the graphs first have them.
	modules     []*moduleUnion
	modulesByID map[string]*moduleUnion
	files       []*File
	// filesBySource has more than one file for a text that several modules have.
	filesBySource map[*source.File][]*File
	// incomplete is why some graphs are missing, or nil.
	incomplete error

	// mutex guards what exploring fills in.
	mutex    sync.Mutex
	variants map[string]*variant
	cover    []*variant
	index    *variability.Index
	uses     useIndexes
}

// A File is a source file of a module, in any configuration.
type File struct {
	// Module is as the first configuration that has the file has it.
	Module *module.Module
	// Name is the path from the module's folder, with slashes.
	Name string
	Tree *syntax.Tree
	// Condition says when the module is in the graph and has the file.
	Condition module.Condition

	variability *variability.File
	// positions has, by the index of a graph that has the file, where it is in that.
	positions []position
	// compiled has where each of its branches is compiled, once that has been asked.
	compiled []module.Condition
	// undecided is why that is not known for some branch, or nil.
	undecided error
}

// New is how a context makes its view. Transformers get theirs from it.
func New(host variability.Host) *View {
	v := &View{
		host: host, base: module.Condition{}.Example(host.Config()),
		modulesByID: map[string]*moduleUnion{}, filesBySource: map[*source.File][]*File{}, variants: map[string]*variant{},
	}
	v.incomplete = v.loadGraphs()
	v.collectFiles()
	return v
}

// Files returns every file of every configuration, those of the run's own first.
func (v *View) Files() []*File { return slices.Clone(v.files) }

// OwnFiles returns those of the target and of what it imports by a local path: no library's, and no remote module's.
func (v *View) OwnFiles() []*File {
	return slices.DeleteFunc(v.Files(), func(f *File) bool { return f.Module.Origin != module.Own })
}

// ConditionOf returns when a node of a file is compiled: when the file is, and each branch around the node is taken.
func (v *View) ConditionOf(file *File, node syntax.Node) (module.Condition, error) {
	branch := file.variability.Branches.Around(node)
	if branch < 0 {
		return file.Condition, v.incomplete
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	err := v.decideBranches([]*File{file})
	return file.compiled[branch], err
}
