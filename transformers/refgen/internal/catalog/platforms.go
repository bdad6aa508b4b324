package catalog

import (
	"sync"

	"ex/compiler/model"
	"ex/compiler/module"
)

// A labeller puts conditions into words. A program has few, so it remembers them. It is safe for concurrent use.
type labeller struct {
	mutex  sync.Mutex
	labels map[module.Condition]string
}

func (l *labeller) words(condition module.Condition) string {
	if condition.Always() {
		return ""
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.labels[condition] == "" {
		l.labels[condition] = condition.String()
	}
	return l.labels[condition]
}

func (c *Catalog) labelPlatforms(m *Module) {
	m.Platforms = c.labeller.words(m.condition)
	for _, file := range m.Files {
		file.Platforms = c.labeller.words(file.condition)
	}
	for _, item := range m.Items {
		if item.Kind != model.Namespace {
			item.Platforms = c.labeller.words(item.configurations())
		}
	}
}

// labelNamespaces says of each namespace that it is wherever any of its documented members is.
func (c *Catalog) labelNamespaces() {
	for _, item := range c.items {
		if item.Kind == model.Namespace {
			item.Platforms = c.labeller.words(item.extent())
		}
	}
}

// extent returns the configurations that have the item, or for a namespace, anything in it.
func (i *Item) extent() module.Condition {
	if i.Kind != model.Namespace || len(i.Members) == 0 {
		return i.configurations()
	}
	condition := module.Never()
	for _, member := range i.Members {
		condition = condition.Or(member.extent())
		if condition.Always() {
			break
		}
	}
	return condition
}

// configurations returns those that have the item or a counterpart.
func (i *Item) configurations() module.Condition {
	condition := i.condition
	for _, other := range i.counterparts() {
		condition = condition.Or(other.condition)
	}
	return condition
}

// Restriction says on which platforms the item exists, unless that goes without saying on its page.
func (i *Item) Restriction() string {
	if i.Container != nil && i.Container.Kind != model.Namespace && i.Container.Platforms == i.Platforms {
		return ""
	}
	return i.Platforms
}
