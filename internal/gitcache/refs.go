package gitcache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// refs are the commits that a repository publishes, by full names such as refs/heads/main.
type refs map[string]string

// listRefs asks the server for all of them. A pattern would be no help: `release` also matches refs/heads/archive/release.
func (s store) listRefs(ctx context.Context) (refs, error) {
	output, err := s.git(ctx, Command{Dir: s.dir, Args: []string{"ls-remote", "--", s.URL}})
	published := refs{}
	for line := range strings.SplitSeq(output, "\n") {
		if id, name, found := strings.Cut(line, "\t"); found {
			// An annotated tag is followed by NAME^{}, which has the commit that it points to.
			published[strings.TrimSuffix(name, "^{}")] = id
		}
	}
	return published, err
}

// nameOf returns the full name of the ref that a revision means, or "". Like Chemical's compiler, it reads a version
// or a branch as `git clone --branch` does, and a commit as `git fetch` does.
func (r refs) nameOf(repository Repository) string {
	var candidates []string
	switch name := repository.Revision(); {
	case name == "":
		candidates = []string{"HEAD"}
	case repository.Commit != "":
		candidates = []string{name, "refs/" + name, "refs/tags/" + name, "refs/heads/" + name}
	default:
		candidates = []string{"refs/heads/" + name, "refs/tags/" + name, name}
	}
	for _, candidate := range candidates {
		if r[candidate] != "" {
			return candidate
		}
	}
	return ""
}

// idLength returns the number of digits in the repository's commit ids, or 0 if it is empty.
func (r refs) idLength() int {
	for _, id := range r {
		return len(id)
	}
	return 0
}

// hashFunction returns git's name for the function that makes the repository's ids.
func (r refs) hashFunction() string {
	if r.idLength() == hex.EncodedLen(sha256.Size) {
		return "sha256"
	}
	return "sha1"
}
