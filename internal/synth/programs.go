package synth

import (
	"fmt"
	"strings"
)

// Hello returns the smallest program. Its size does not count.
func Hello() Shape { return Shape{"hello", 1, func(f *folder, _ int) { withStep(f) }} }

// Program returns a Chemical program of varied code in layers of modules. Its size is in lines.
func Program() Shape { return Shape{"program", 100_000, program} }

// Script returns an EX Script project of varied code. Its size is in lines.
func Script() Shape { return Shape{"exscript", 10_000, script} }

const (
	unitsPerFile   = 4
	filesPerModule = 16
)

func program(f *folder, lines int) {
	withBase(f)
	f.file("base/src/shared.ch", shared)
	const unitsPerModule = unitsPerFile * filesPerModule
	var modules []string
	for number := range max(lines/(strings.Count(unit, "\n")*unitsPerModule), 1) {
		name, imports, first := fmt.Sprint("part", number), []string{"base"}, number*unitsPerModule
		// Each module builds on one of the layer below, so the graph is a tree and not a chain.
		below := "step"
		if parent := (number - 1) / 2; number > 0 {
			imports, below = append(imports, fmt.Sprint("part", parent)), fmt.Sprint("settle", parent*unitsPerModule)
		}
		f.module(name, imports...)
		for file := range filesPerModule {
			f.file(fmt.Sprintf("%s/src/ledger%d.ch", name, file), repeated(strings.ReplaceAll(unit, "BELOW", below), first+file*unitsPerFile, unitsPerFile))
		}
		modules = append(modules, name)
	}
	f.application("settle0(1)", modules...)
}

const shared = `/** Something with a worth. */
public interface Valued {
    func worth(&self) : int
}

/** Two of a kind. */
public struct Pair<T> {
    var first : T
    var second : T
}

/** Returns one of two values. */
public func <T> choose(condition : bool, a : T, b : T) : T {
    if(condition) { return a } else { return b }
}
`

const unit = `/** The state of an account. */
public enum State¤ { Open, Frozen, Closed }

/** What can happen to an account. */
public variant Event¤ {
    Deposit(amount : int)
    Transfer(amount : int, fee : int)
    Audit()
}

/**
 * An account with a running balance.
 * It counts the events that it has seen.
 */
public struct Account¤ {
    var balance : int
    var events : int
    var state : State¤

    /**
     * Applies one event.
     * @param event what happened
     */
    func apply(&mut self, event : Event¤) {
        events = step(events)
        switch(event) {
            Deposit(amount) => { balance += amount }
            Transfer(amount, fee) => { balance -= amount + fee }
            Audit() => { state = State¤.Frozen }
        }
    }
}

impl Valued for Account¤ {
    func worth(&self) : int {
        return balance
    }
}

/** Tells whether the account owes money. */
public func (account : &Account¤) overdrawn¤() : bool {
    return account.balance < 0 && account.state != State¤.Closed
}

/** Plays some rounds, and returns what is left. */
public func settle¤(rounds : int) : int {
    var account = Account¤ { balance : 0, events : 0, state : State¤.Open }
    var limits = Pair<int> { first : 10, second : ¤ }
    for(var round = 0; round < rounds; round++) {
        // Every third round costs a fee.
        if(round % 3 == 0) {
            account.apply(Event¤.Transfer(round, limits.first))
        } else {
            account.apply(Event¤.Deposit(BELOW(round) * 2))
        }
    }
    return choose<int>(account.overdrawn¤(), limits.second, account.worth())
}

`

func script(f *folder, lines int) {
	f.file("step.xan", "/// Moves on by one.\nexport fun step(x: Int) -> Int { return x + 1 }\n")
	scriptParts(f, lines, scriptUnit, ".xan")
}

// scriptParts writes as many units as a number of lines of EX Script has.
func scriptParts(f *folder, lines int, unit, extension string) {
	for number := range max(lines/(strings.Count(scriptUnit, "\n")*unitsPerFile), 1) {
		header, below := "import { step } from \"./step\"\n", "step"
		if parent := (number - 1) / 2; number > 0 {
			below = fmt.Sprint("score", parent*unitsPerFile)
			header += fmt.Sprintf("import { %s } from \"./part%d\"\n", below, parent)
		}
		f.file(fmt.Sprint("part", number, extension), header, repeated(strings.ReplaceAll(unit, "BELOW", below), number*unitsPerFile, unitsPerFile))
	}
}

const scriptUnit = `
/// A registered person.
export struct Member¤ { name: String, email: String?, age: Int }
export enum Role¤ { Admin, Guest }
export contract Named¤ { name: String }

/// Greets anything with a name.
export fun greet¤(who: Named¤) -> String { return "Hi {who.name}" }

fun checked¤(age: Int) -> Int! {
    if age < 0 { raise "negative" }
    return step(age)
}

export fun older¤(member: Member¤) -> Int! {
    return checked¤(member.age)? + 1
}

export fun label¤(member: Member¤, role: Role¤) -> String {
    let mut contact = member.email or "none"
    if let email = member.email { contact = email }
    return match role {
        Role¤.Admin => "admin {contact}",
        Role¤.Guest => greet¤(member),
    }
}

export fun score¤(limit: Int) -> Int {
    let mut total = 0
    for value in [1, 2, ¤] {
        if value < limit { total = total + BELOW(value) }
    }
    return total
}
`
