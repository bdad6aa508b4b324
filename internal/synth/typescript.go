package synth

// TypeScript returns the program of [Script] in TypeScript. Its size is in lines of the former.
func TypeScript() Shape { return Shape{"typescript", Script().Size, typeScript} }

func typeScript(f *folder, lines int) {
	f.file("tsconfig.json", typeScriptSettings)
	f.file("step.ts", "/** Moves on by one. */\nexport function step(x: number): number { return x + 1 }\n")
	scriptParts(f, lines, typeScriptUnit, ".ts")
}

// typeScriptSettings spare tsc the work that ex does not have: the types of browsers, and checking its own library.
const typeScriptSettings = `{
  "compilerOptions": {
    "strict": true, "sourceMap": true, "noEmitOnError": true,
    "target": "es2022", "module": "es2022", "moduleResolution": "bundler",
    "lib": ["es2022"], "types": [], "skipLibCheck": true
  }
}
`

const typeScriptUnit = `
/** A registered person. */
export interface Member¤ { name: string, email?: string, age: number }
export enum Role¤ { Admin, Guest }
export interface Named¤ { name: string }

/** Greets anything with a name. */
export function greet¤(who: Named¤): string { return ` + "`Hi ${who.name}`" + ` }

function checked¤(age: number): number {
    if (age < 0) { throw new Error("negative") }
    return step(age)
}

export function older¤(member: Member¤): number {
    return checked¤(member.age) + 1
}

export function label¤(member: Member¤, role: Role¤): string {
    let contact = member.email ?? "none"
    if (member.email !== undefined) { contact = member.email }
    switch (role) {
        case Role¤.Admin: return ` + "`admin ${contact}`" + `
        case Role¤.Guest: return greet¤(member)
    }
}

export function score¤(limit: number): number {
    let total = 0
    for (const value of [1, 2, ¤]) {
        if (value < limit) { total = total + BELOW(value) }
    }
    return total
}
`
