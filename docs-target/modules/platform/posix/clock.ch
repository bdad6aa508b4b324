@extern
func usleep(microseconds : uint) : int

public namespace os {

    /**
     * Suspends the program.
     *
     * @param milliseconds how long, under a second
     */
    public func pause(milliseconds : int) {
        const microseconds = milliseconds * 1000
        usleep(microseconds as uint)
    }

}
