// Package refactor changes code by what it means. It renames, moves and inlines, changes signatures, and finds and rewrites patterns.
//
// A [Refactorer] turns each [Refactoring] into edits, and gives them to an [edit.Session]. The session verifies them
// and holds them in memory until its owner finishes it. If a refactoring would break the program, the error is
// [edit.ErrRefused], the session is as before, and the context's diagnostics give the reasons.
// The session is told of each place that is skipped or cannot be judged, and so writes no change that is half done.
package refactor

import (
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/internal/compose"
	"ex/compiler/internal/drafting"
	"ex/compiler/syntax"
)

// A Refactoring is one change to a program, such as [Rename] and [Rewrite] describe.
type Refactoring interface {
	apply(*step) error
}

// A Result is what came of a refactoring that was not refused.
type Result struct {
	// Matched says that a rewrite's pattern matched some code, or that another refactoring found some to change.
	Matched bool
	// Mended says that code was changed in which a name meant nothing.
	Mended bool
}

// A Refactorer applies refactorings to one target, each to the result of the one before.
type Refactorer struct {
	ctx     *compiler.TransformerContext
	session *edit.Session
	drafts  drafting.Session[edit.Target, edit.FileChange]
	// plan has the refactorings that are going to be applied, in order, if they are known.
	plan []Refactoring
	// doubts are the places that each refactoring could not judge when it was last tried.
	doubts map[Refactoring]diag.List
	// skips are the matches that are left as they are, because their rewrite would not be safe.
	skips diag.List
	// selfMatching has the rewrites whose pattern fits their own output.
	selfMatching map[Refactoring]bool
	account      account
	// migrated has the calls that each change of a library's signature has brought up to date.
	migrated map[Refactoring]map[place]bool
	// withdraw takes back the places that the session was last told of.
	withdraw func()
	// outside is the code that no configuration has. It is read when first needed.
	outside *outside
}

// A draftStep is what a step's edits would do to the session.
type draftStep = drafting.Draft[edit.Target]

// A step is one try of one refactoring.
type step struct {
	*Refactorer
	// mending limits the refactoring to code in which a name means nothing.
	mending bool
	result  Result
	// incomplete is the first error that a view has given with an answer. Nothing is changed after one.
	incomplete error
	// macros has the answers of macroAround for the nodes on the way, since tags nest to any depth.
	macros map[syntax.Node]syntax.Node
}

// New returns a refactorer for a session that was begun on ctx. The plan lists the refactorings that will be applied,
// in order. With it, a rename can bring uses up to date even if a later one has renamed the symbol again, or its owner.
func New(ctx *compiler.TransformerContext, session *edit.Session, plan ...Refactoring) *Refactorer {
	return &Refactorer{
		ctx:          ctx,
		session:      session,
		drafts:       session.Drafting(drafting.Key{}),
		plan:         plan,
		doubts:       map[Refactoring]diag.List{},
		selfMatching: map[Refactoring]bool{},
		account:      account{owed: map[place]diag.Diagnostic{}, settled: map[place]bool{}},
		migrated:     map[Refactoring]map[place]bool{},
		withdraw:     func() {},
	}
}

// Apply makes a refactoring's edits in the session.
func (r *Refactorer) Apply(refactoring Refactoring) (Result, error) {
	return r.take(&step{Refactorer: r}, refactoring)
}

// Mend applies a refactoring again, but only to code in which a name still means nothing. That helps after
// a library has renamed both methods of this chain, where only the first has a receiver of a known type:
//
//	list.first().text()
func (r *Refactorer) Mend(refactoring Refactoring) (Result, error) {
	return r.take(&step{Refactorer: r, mending: true}, refactoring)
}

func (r *Refactorer) take(s *step, refactoring Refactoring) (Result, error) {
	if err := r.ctx.Context().Err(); err != nil {
		return Result{}, err
	}
	earlier := r.doubts[refactoring]
	err := refactoring.apply(s)
	if s.incomplete != nil {
		err = r.drafts.RefuseIncomplete(s.incomplete)
	}
	if err != nil {
		r.doubts[refactoring] = earlier
		return Result{}, err
	}
	r.withdraw()
	r.withdraw = r.session.Leave(r.undone()...)
	return s.result, nil
}

// accept takes a draft, unless it rests on an incomplete answer.
func (r *step) accept(draft draftStep) error {
	if r.incomplete != nil {
		return r.incomplete
	}
	return draft.Accept()
}

// commit tries some changes, and takes them.
func (r *step) commit(changes []compose.Change) error {
	draft, err := r.drafts.Try(compose.Edits(changes))
	if err != nil {
		return err
	}
	return r.accept(draft)
}

// unlessMending returns the error of a search for a symbol. The first try of the refactoring has reported it.
func (r *step) unlessMending(err error) error {
	if r.mending {
		return nil
	}
	return err
}

// undone returns a warning for each place that needs one of the changes so far, or may, and has not got it.
func (r *Refactorer) undone() diag.List {
	all := slices.Concat(r.skips, r.account.open())
	for _, doubts := range r.doubts {
		all = append(all, doubts...)
	}
	return all
}
