/** The C library's formatted output. */
@extern
public func printf(format : *char, _ : any...) : int

/** What the program needs from the operating system. */
public namespace os {

    /** Returns the name of the system that the program was built for. */
    public func name() : *char {
        comptime if(def.windows) {
            return "Windows"
        } else {
            return "POSIX"
        }
    }

    /** Prints `text` and ends the line. */
    public func print_line(text : *char) {
        printf("%s\n", text)
    }

}
