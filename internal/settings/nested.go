package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"ex/compiler/source"
)

// Nested has the exclusions of every ex.toml above a path, up to the top of its repository. It is for a run over
// files and folders, which can be in many projects. The zero value is ready, and is safe for concurrent use.
type Nested struct {
	mutex sync.Mutex
	// above has the settings that apply in each folder that has been asked about.
	above map[string][]*Settings
	err   error
}

// Excludes reports whether the file or folder with the given real path is excluded.
// All that is below an ex.toml with a fault is, since nobody knows what that was meant to say.
func (n *Nested) Excludes(path string) bool {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.ContainsFunc(n.settingsAt(filepath.Dir(path)), func(s *Settings) bool { return s.Excludes(path) })
}

// Err returns the first fault in an ex.toml that has been needed.
func (n *Nested) Err() error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.err
}

func (n *Nested) settingsAt(dir string) []*Settings {
	all, isKnown := n.above[dir]
	if isKnown {
		return all
	}
	if !isTop(dir) {
		all = n.settingsAt(filepath.Dir(dir))
	}
	own, err := loadFrom(dir, source.Read)
	if err != nil {
		n.err = cmp.Or(n.err, err)
		own = &Settings{exclusions: exclusionSet{dir: {""}}}
	}
	if own != nil {
		all = append(slices.Clip(all), own)
	}
	if n.above == nil {
		n.above = map[string][]*Settings{}
	}
	n.above[dir] = all
	return all
}
