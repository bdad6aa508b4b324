package gitcache

import "testing"

func TestAddresses(t *testing.T) {
	for address, want := range map[string][2]string{
		"acme/json":                        {"https://github.com/acme/json", "github.com/acme/json"},
		"example.org/acme/json/":           {"https://example.org/acme/json", "example.org/acme/json"},
		"git@example.org:acme/json.git":    {"git@example.org:acme/json.git", "example.org/acme/json"},
		"https://me:pw@Example.org/a/json": {"https://me:pw@Example.org/a/json", "example.org/a/json"},
		"file:///srv/json":                 {"file:///srv/json", "/srv/json"},
	} {
		url, err := RepositoryURL(address)
		if got := [2]string{url, Repository{URL: url}.Name()}; err != nil || got != want {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
	for _, address := range []string{
		"", "json", "--upload-pack=x/y", "ext::sh -c x://y", "fd://1/2", "ssh://-oProxyCommand=x/y", "git@-oX:a/b",
		"acme/../json", "a/b\nc", "https://example.org",
	} {
		if url, err := RepositoryURL(address); err == nil {
			t.Errorf("%q is accepted as %q", address, url)
		}
	}
}

func TestACheckoutKeepsNoCredentials(t *testing.T) {
	if got := (Repository{URL: "https://me:pw@example.org/a/json"}).origin(); got != "https://example.org/a/json" {
		t.Errorf("got %s", got)
	}
}

func TestRevisionsCannotBeOptionsOrRefspecs(t *testing.T) {
	for _, bad := range []string{"--upload-pack=x", "+main", "a:b", "../x", "a b", "v*", "x^", "x@{1}"} {
		for _, repository := range []Repository{{Version: bad}, {Branch: bad}, {Commit: bad}} {
			repository.URL = "https://example.org/a/b"
			if repository.Validate() == nil {
				t.Errorf("%+v is accepted", repository)
			}
		}
	}
	if err := (Repository{URL: "https://example.org/a/b", Version: "v1.0+x", Branch: "fix/it", Commit: "12ab"}).Validate(); err != nil {
		t.Error(err)
	}
}
