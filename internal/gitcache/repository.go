package gitcache

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// A Repository is one revision of a git repository. Of Commit, Version and Branch the first that is set
// counts; with none, it is the default branch.
type Repository struct {
	// URL is as [RepositoryURL] returns it.
	URL string
	// Version is usually a tag. Commit is an id, the start of one, or the name of a tag or a branch.
	Version, Branch, Commit string
}

// RepositoryURL returns the address that git is given for org/repo, host/org/repo, user@host:path or a URL.
func RepositoryURL(address string) (string, error) {
	if strings.ContainsFunc(address, unicode.IsControl) || strings.HasPrefix(address, "-") {
		return "", errors.New("an address cannot start with `-` or hold control characters")
	}
	full := address
	if login, path, ok := splitLogin(address); ok {
		full = "ssh://" + login + "/" + strings.TrimPrefix(path, "/")
	} else if !strings.Contains(address, "://") {
		address = strings.TrimSuffix(address, "/")
		switch strings.Count(address, "/") {
		case 0:
			return "", errors.New("an address has the form org/repo or host/org/repo, or is a git URL")
		case 1:
			address = "github.com/" + address
		}
		address = "https://" + address
		full = address
	}
	parsed, err := url.Parse(full)
	switch {
	case err != nil:
		return "", errors.New("the address is not a valid URL")
	case !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, parsed.Scheme):
		return "", fmt.Errorf("the scheme %q is not one of https, http, ssh, git and file", parsed.Scheme)
	case parsed.Scheme != "file" && parsed.Host == "",
		strings.HasPrefix(parsed.Host, "-"), strings.HasPrefix(parsed.User.Username(), "-"):
		return "", errors.New("the address has no valid host")
	case strings.Trim(parsed.Path, "/") == "", strings.Contains(parsed.Path+"/", "/../"), strings.Contains(parsed.Path, "//"):
		return "", errors.New("the address has no valid path")
	}
	return address, nil
}

// splitLogin takes apart git's short form for ssh, user@host:path.
func splitLogin(address string) (login, path string, ok bool) {
	login, path, ok = strings.Cut(address, ":")
	return login, path, ok && strings.Contains(login, "@") && !strings.Contains(login, "/")
}

// Name returns host/path: the same for each way to write one repository, and free of credentials.
func (r Repository) Name() string {
	address := r.URL
	if login, path, ok := splitLogin(address); ok {
		address = "ssh://" + login + "/" + strings.TrimPrefix(path, "/")
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return "?"
	}
	return strings.ToLower(parsed.Host) + strings.TrimSuffix(strings.TrimSuffix(parsed.Path, "/"), ".git")
}

// origin returns the URL for a checkout to keep, which has no password or token.
func (r Repository) origin() string {
	parsed, err := url.Parse(r.URL)
	if err != nil {
		return r.URL // user@host:path
	}
	parsed.User = nil
	return parsed.String()
}

// Revision returns the commit, version or branch that counts, or "".
func (r Repository) Revision() string { return cmp.Or(r.Commit, r.Version, r.Branch) }

// String returns name@revision.
func (r Repository) String() string { return strings.TrimSuffix(r.Name()+"@"+r.Revision(), "@") }

// Validate refuses a repository whose text git could take for an option or a refspec.
func (r Repository) Validate() error {
	if address, err := RepositoryURL(r.URL); err != nil {
		return err
	} else if address != r.URL {
		return errors.New("the address is not a git URL")
	}
	forbidden := func(c rune) bool { return c <= ' ' || c == 0x7f || strings.ContainsRune(`~^:?*[\`, c) }
	for _, name := range []string{r.Version, r.Branch, r.Commit} {
		if strings.IndexAny(name, "-+/.") == 0 || strings.ContainsFunc(name, forbidden) ||
			strings.Contains(name, "..") || strings.Contains(name, "@{") {
			return fmt.Errorf("%q is not a valid name for a tag, a branch or a commit", name)
		}
	}
	return nil
}

func isCommit(text string) bool {
	return len(text) >= 4 && len(text) <= 64 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}
