package catalog

import (
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// spreadAbove is how many entries the page of a module or a namespace can have before they are spread by topic.
	spreadAbove = 400
	// minTopic is how many entries a topic needs for a page of its own. The smaller ones share otherTopic.
	minTopic   = 10
	otherTopic = "other files"
)

// topic returns the name of the item's file without its folder and extension. That is how its author has grouped it,
// and the files for each platform usually agree on it: src/io/stdio.ch and windows/io/stdio.ch are both "stdio".
func (i *Item) topic() string {
	name := path.Base(i.File.Name)
	return strings.TrimSuffix(name, path.Ext(name))
}

// spreadByTopic moves the entries of a long page to a page for each topic, and reports whether it did.
func (b *pageMaker) spreadByTopic(page *Page) bool {
	entries := slices.DeleteFunc(ItemsOf(page), (*Item).HasPage)
	if len(entries) <= spreadAbove {
		return false
	}
	byTopic := map[string][]*Item{}
	for _, item := range entries {
		byTopic[item.topic()] = append(byTopic[item.topic()], item)
	}
	var topics []string
	var others []*Item
	for _, topic := range slices.SortedFunc(maps.Keys(byTopic), compareNames) {
		if len(byTopic[topic]) < minTopic || topic == otherTopic {
			others = append(others, byTopic[topic]...)
		} else {
			topics = append(topics, topic)
		}
	}
	if len(others) > 0 {
		topics = append(topics, otherTopic)
		byTopic[otherTopic] = others
	}
	if len(topics) < 2 {
		return false
	}
	for _, topic := range topics {
		part := b.add(&Page{Kind: PartPage, Title: topic, Parent: page}, b.nameOf(page)+".in."+topic)
		b.fill(part, byTopic[topic], false)
		page.Topics = append(page.Topics, part)
	}
	for i := range page.Sections {
		if section := &page.Sections[i]; !section.Items[0].HasPage() {
			section.Parts = page.Topics
		}
	}
	return true
}

// ItemsOf returns the items of every section of some pages.
func ItemsOf(pages ...*Page) []*Item {
	var items []*Item
	for _, page := range pages {
		for _, section := range page.Sections {
			items = append(items, section.Items...)
		}
	}
	return items
}
