// Package gitcache runs git, and fetches repositories into the user's cache folder, for remote modules and remote transformers.
package gitcache

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/lockedfile"
)

// ErrNotCached says that an offline fetch needs the network.
var ErrNotCached = errors.New("it is not in the cache, and --offline is set")

// branchCheckTime is how long a run waits to hear whether a branch that it has cached has moved.
const branchCheckTime = 10 * time.Second

// A Cache keeps checkouts of repositories in the user's cache folder. A checkout is named after its commit,
// appears whole or not at all, and never changes. The zero value is ready, and safe for concurrent use.
type Cache struct {
	mutex   sync.Mutex
	fetches map[Repository]func() (Checkout, error)
	failed  []Repository
}

// A Checkout is the files of one commit.
type Checkout struct {
	// Dir is a real path.
	Dir, Commit string
	// Stale, if set, is why a branch could not be brought up to date.
	Stale error
}

// Fetch returns a repository's checkout. A version or a commit is fetched once for all; a branch is
// brought up to date once for each Cache.
func (c *Cache) Fetch(ctx context.Context, repository Repository, offline bool) (Checkout, error) {
	c.mutex.Lock()
	fetch := c.fetches[repository]
	if fetch == nil {
		fetch = sync.OnceValues(func() (Checkout, error) { return fetchRepository(ctx, repository, offline) })
		if c.fetches == nil {
			c.fetches = map[Repository]func() (Checkout, error){}
		}
		c.fetches[repository] = fetch
	}
	c.mutex.Unlock()
	checkout, err := fetch()
	if err != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.failed = append(c.failed, repository)
	}
	return checkout, err
}

// ForgetFailures lets the fetches that have failed be tried again.
func (c *Cache) ForgetFailures() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, repository := range c.failed {
		delete(c.fetches, repository)
	}
	c.failed = nil
}

// A store is one repository's folder in the cache.
type store struct {
	Repository
	dir string
}

func fetchRepository(ctx context.Context, repository Repository, offline bool) (Checkout, error) {
	if err := repository.Validate(); err != nil {
		return Checkout{}, err
	}
	root, err := os.UserCacheDir()
	if err != nil {
		return Checkout{}, err
	}
	s := store{repository, filepath.Join(root, "ex", "remotes", folderName(repository.Name()))}
	pinned := repository.Commit != "" || repository.Version != ""
	if cached, found := s.cached(); found && (pinned || offline) {
		return cached, nil
	} else if offline {
		return Checkout{}, ErrNotCached
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return Checkout{}, err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(s.dir, "lock")).Lock()
	if err != nil {
		return Checkout{}, err
	}
	defer unlock()
	cached, found := s.cached() // another run may have fetched it meanwhile
	if found && pinned {
		return cached, nil
	}
	if found {
		return s.update(ctx, cached)
	}
	published, err := s.listRefs(ctx)
	if err != nil {
		return Checkout{}, err
	}
	return s.download(ctx, published)
}

// update returns the checkout of a branch's latest commit, or the cached one if the server cannot be asked.
func (s store) update(ctx context.Context, cached Checkout) (Checkout, error) {
	brief, cancel := context.WithTimeoutCause(ctx, branchCheckTime, errors.New("the server does not answer"))
	defer cancel()
	published, err := s.listRefs(brief)
	if err != nil {
		cached.Stale = err
		return cached, ctx.Err()
	}
	if published[published.nameOf(s.Repository)] == cached.Commit {
		return cached, nil
	}
	return s.download(ctx, published)
}

// folderName is readable, and differs for different names whatever they hold.
func folderName(name string) string {
	readable := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, path.Base(name))
	hash := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%.40s-%x", readable, hash[:12])
}

// note returns the file that says which commit the revision was last seen at.
func (s store) note() string {
	return filepath.Join(s.dir, "ref-"+folderName(s.Commit+":"+s.Version+":"+s.Branch))
}

func (s store) cached() (Checkout, bool) {
	commit, err := os.ReadFile(s.note())
	if err != nil || !isCommit(string(commit)) {
		return Checkout{}, false
	}
	dir, err := filepath.EvalSymlinks(filepath.Join(s.dir, string(commit)))
	return Checkout{Dir: dir, Commit: string(commit)}, err == nil
}

// download needs the lock, which also makes any unfinished folder one of an interrupted run.
func (s store) download(ctx context.Context, published refs) (Checkout, error) {
	leftovers, _ := os.ReadDir(s.dir) // at worst they stay
	for _, entry := range leftovers {
		if strings.HasPrefix(entry.Name(), "unfinished-") {
			_ = os.RemoveAll(filepath.Join(s.dir, entry.Name()))
		}
	}
	work, err := os.MkdirTemp(s.dir, "unfinished-")
	if err != nil {
		return Checkout{}, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	commit, err := s.checkOut(ctx, work, published)
	if err != nil {
		return Checkout{}, err
	}
	dir := filepath.Join(s.dir, commit)
	if _, err := os.Stat(dir); err != nil {
		if err := os.Rename(work, dir); err != nil {
			return Checkout{}, err
		}
	}
	if err := atomic.WriteFile(s.note(), strings.NewReader(commit)); err != nil {
		return Checkout{}, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	return Checkout{Dir: dir, Commit: commit}, err
}

func (s store) checkOut(ctx context.Context, work string, published refs) (commit string, err error) {
	var fetch []string
	wanted := "FETCH_HEAD"
	switch ref := published.nameOf(s.Repository); {
	case isCommit(s.Commit) && len(s.Commit) == published.idLength():
		fetch = []string{"fetch", "--quiet", "--depth=1", "--", s.URL, s.Commit}
	case ref != "":
		fetch = []string{"fetch", "--quiet", "--depth=1", "--", s.URL, ref}
	case isCommit(s.Commit):
		// Servers take only whole commit ids, so a short one has to be found in the history.
		fetch = []string{"fetch", "--quiet", "--tags", "--", s.URL, "+refs/heads/*:refs/remotes/origin/*"}
		wanted = s.Commit
	case s.Revision() == "":
		return "", errors.New("git: the repository has no default branch")
	default:
		return "", fmt.Errorf("git: the repository has no branch or tag `%s`", s.Revision())
	}
	// A repository can fetch only from one with the same hash function, whatever the user prefers for new ones.
	sameHash := "GIT_DEFAULT_HASH=" + published.hashFunction()
	for _, step := range [][]string{
		{"init", "--quiet", "--template="},
		{"config", "remote.origin.url", s.origin()},
		fetch,
		{"checkout", "--quiet", "--detach", wanted + "^{commit}"},
		{"rev-parse", "HEAD"},
	} {
		commit, err = s.git(ctx, Command{Dir: work, Args: step, Env: []string{sameHash}})
		if err != nil {
			return "", err
		}
	}
	return commit, nil
}

// git runs a command with none of the user's hooks, and returns what it printed.
func (s store) git(ctx context.Context, command Command) (string, error) {
	settings := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "maintenance.auto=false"}
	command.Args = append(settings, command.Args...)
	output, err := command.Run(ctx)
	if failed, ok := errors.AsType[failure](err); ok {
		failed.reason = strings.ReplaceAll(failed.reason, s.URL, s.Name()) // the URL may hold a password
		return "", failed
	}
	return strings.TrimSpace(output), err
}
