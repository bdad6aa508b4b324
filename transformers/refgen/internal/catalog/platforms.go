package catalog

import (
	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
)

// A liveness has a bit for each configuration that has a piece of code.
type liveness uint32

const ownConfiguration liveness = 1

const _ liveness = 1<<compiler.MaxConfigurations - 1 // there is room for all

// A labeller puts conditions into words. Neighbours mostly share one, so it remembers the last.
type labeller struct {
	live  *compiler.Liveness
	last  module.Condition
	label string
}

func (l *labeller) of(item *Item) module.Condition {
	return l.live.Of(item.File.Tree.Node(item.decl))
}

func (l *labeller) words(condition module.Condition) string {
	if !condition.Equal(l.last) {
		l.last, l.label = condition, condition.String()
	}
	return l.label
}

func (c *Catalog) labelPlatforms(m *Module) {
	l := labeller{live: c.live}
	m.Platforms = l.words(c.live.OfModule(m.Module))
	for _, file := range m.Files {
		file.Platforms = l.words(c.live.OfFile(file.Tree.File.Path))
	}
	for _, item := range m.Items {
		// A namespace is wherever any of its members is, and those have labels of their own.
		if item.Kind != model.Namespace {
			condition := l.of(item)
			for _, counterpart := range item.counterparts() {
				condition = condition.Or(l.of(counterpart))
			}
			item.Platforms = l.words(condition)
		}
	}
}

// Restriction says on which platforms the item exists, unless that goes without saying on its page.
func (i *Item) Restriction() string {
	if i.Container != nil && i.Container.Platforms == i.Platforms {
		return ""
	}
	return i.Platforms
}
