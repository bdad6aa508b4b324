package own

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/internal/gitcache"
	"ex/internal/report"
)

// IsOwn reports whether a name means a folder or a repository. No other name is ever built or fetched.
func IsOwn(name string) bool { return strings.Contains(filepath.ToSlash(name), "/") }

// IsFolder reports whether a name means a folder. That depends on its spelling alone,
// so no file of a target can take the place of a repository.
func IsFolder(name string) bool {
	slashed := filepath.ToSlash(name)
	return strings.HasPrefix(slashed, "./") || strings.HasPrefix(slashed, "../") || filepath.IsAbs(name)
}

// locate returns the folder with a transformer's source.
func (b Builder) locate(run context.Context, name string) (string, error) {
	if IsFolder(name) {
		if !exists(name) {
			return "", compiler.Usagef("no such transformer: %s; `ex new %[1]s` starts one", name)
		}
		return filepath.Abs(name)
	}
	// A path that lacks its ./ must not run a stranger's repository of that name.
	if exists(name) {
		return "", compiler.Usagef("%s is a path here: write ./%[1]s to run it as a transformer, or the whole URL for a repository", name)
	}
	repository, err := parseRepository(name)
	if err != nil {
		return "", compiler.Usagef("the transformer is neither a folder (./NAME) nor a repository: %v", err)
	}
	checkout, err := new(gitcache.Cache).Fetch(run, repository, b.Offline)
	if err != nil {
		return "", fmt.Errorf("cannot fetch %s: %w", repository, err)
	}
	if checkout.Stale != nil {
		fmt.Fprintf(b.Messages, "using the cached %s: %s\n", repository, report.Harmless(checkout.Stale.Error()))
	}
	return checkout.Dir, nil
}

// parseRepository reads ADDRESS[@VERSION]. An @ before the last slash belongs to a login.
func parseRepository(name string) (repository gitcache.Repository, err error) {
	if at := strings.LastIndex(name, "@"); at > strings.LastIndex(name, "/") {
		repository.Version = name[at+1:]
		name = name[:at]
	}
	repository.URL, err = gitcache.RepositoryURL(name)
	if err != nil {
		return repository, err
	}
	return repository, repository.Validate()
}

// describe returns a transformer's name for a message, without the credentials that a URL can hold.
func describe(name string) string {
	if repository, err := parseRepository(name); err == nil && !IsFolder(name) {
		return repository.String()
	}
	return name
}
