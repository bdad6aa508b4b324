package workspace

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// ErrNoSource says that a path is no source file of any project.
var ErrNoSource = errors.New("the file is no source")

// maxRememberedBranches bounds what typing in a condition adds to a layout.
const maxRememberedBranches = 1024

// A File is a source file, as one configuration of its project analyzes it.
type File struct {
	*model.File
	Program *model.Program
	// Context is in that configuration.
	Context *compiler.TransformerContext
	Project *Project
}

// File returns the file at a real path, in the workspace's configuration if that has it, and else in another.
func (s *Snapshot) File(path string) (*File, error) {
	if known, isKnown := s.layout.homeOf(path); isKnown {
		if file := s.project(known.target).file(path, known.config); file != nil {
			return file, nil
		}
	}
	if err := s.run.Err(); err != nil {
		return nil, err
	}
	var file *File
	found, ok := s.findHome(path)
	if ok {
		file = s.project(found.target).file(path, found.config)
	}
	if file == nil || s.run.Err() != nil {
		return nil, cmp.Or(s.run.Err(), ErrNoSource)
	}
	s.layout.setHome(path, found)
	return file, nil
}

// file returns a file in a configuration, or nil if that lacks it.
func (p *Project) file(path string, config *module.Config) *File {
	ctx := p.In(config)
	program := ctx.Analyze()
	analyzed := program.File(path)
	if analyzed == nil {
		return nil
	}
	return &File{File: analyzed, Program: program, Context: ctx, Project: p}
}

// DeadBranches returns the outermost branches that the file's configuration leaves out.
func (f *File) DeadBranches() (dead []syntax.Node) {
	for choice := range f.Tree.Nodes(syntax.KindIf) {
		for _, branch := range []syntax.Node{choice.Then(), choice.Else()} {
			if branch.Exists() && f.IsDead(branch) && !f.IsDead(choice) {
				dead = append(dead, branch)
			}
		}
	}
	slices.SortFunc(dead, func(a, b syntax.Node) int { return cmp.Compare(a.First(), b.First()) })
	return dead
}

// Compiling returns the file in a configuration that compiles the code at an offset, or f if there is none.
func (f *File) Compiling(offset uint32) *File {
	node := f.Tree.NodeAt(offset)
	if node == f.Tree.Root() || !f.IsDead(node) {
		return f
	}
	return cmp.Or(f.variantFor(node), f)
}

// Variants returns f, and the file in enough other configurations that one of them compiles each branch that any does.
func (f *File) Variants() []*File {
	variants := []*File{f}
	pending := f.DeadBranches()
	for ; len(pending) > 0; pending = pending[1:] {
		branch := pending[0]
		index := slices.IndexFunc(variants, func(variant *File) bool { return !variant.IsDead(branch) })
		if index < 0 {
			variant := f.variantFor(branch)
			if variant == nil {
				continue
			}
			index = len(variants)
			variants = append(variants, variant)
		}
		pending = append(pending, variants[index].deadWithin(branch)...)
	}
	return variants
}

func (f *File) deadWithin(branch syntax.Node) (dead []syntax.Node) {
	branch.Walk(func(node syntax.Node) bool {
		isDead := node.Parent().Kind() == syntax.KindIf && node != branch && f.IsDead(node)
		if isDead {
			dead = append(dead, node)
		}
		return !isDead
	})
	return dead
}

// A branchName stands for a branch for as long as the conditions around it are not edited.
type branchName struct{ path, conditions string }

func nameOfBranch(node syntax.Node) branchName {
	var conditions strings.Builder
	for ; node.Parent().Exists(); node = node.Parent() {
		choice := node.Parent()
		if choice.Kind() != syntax.KindIf || node == choice.Condition() {
			continue
		}
		if node == choice.Else() {
			conditions.WriteString("not ")
		}
		conditions.WriteString(choice.Condition().Text() + "\x00")
	}
	return branchName{node.Tree.File.Path, conditions.String()}
}

// variantFor returns the file in a configuration that compiles a node, or nil. Only the first question about a branch
// needs the view of the whole project.
func (f *File) variantFor(node syntax.Node) *File {
	layout := f.Project.snapshot.layout
	name := nameOfBranch(node)
	layout.mutex.Lock()
	config, isKnown := layout.branches[name]
	layout.mutex.Unlock()
	if isKnown && config == nil {
		return nil
	}
	if variant := f.variantIn(config, node); variant != nil {
		return variant
	}
	config = f.configurationFor(node)
	if f.Project.snapshot.run.Err() != nil {
		return nil
	}
	variant := f.variantIn(config, node)
	if variant == nil {
		config = nil
	}
	layout.mutex.Lock()
	defer layout.mutex.Unlock()
	if len(layout.branches) == maxRememberedBranches {
		clear(layout.branches)
	}
	layout.branches[name] = config
	return variant
}

// variantIn returns the file in a configuration, if there is one and it compiles a node.
func (f *File) variantIn(config *module.Config, node syntax.Node) *File {
	if config == nil {
		return nil
	}
	variant := f.Project.file(f.Path(), config)
	if variant == nil || variant.IsDead(node) {
		return nil
	}
	return variant
}

// configurationFor returns the configuration nearest to f's that compiles a node, or nil.
func (f *File) configurationFor(node syntax.Node) *module.Config {
	all := f.Project.Context().View()
	file := all.FileOf(f.File)
	if file == nil {
		return nil
	}
	condition, _ := all.ConditionOf(file, node) // past a limit it is a guess, which the caller tests
	if !condition.Possible() {
		return nil
	}
	return new(condition.Example(f.Context.Job().Config))
}
