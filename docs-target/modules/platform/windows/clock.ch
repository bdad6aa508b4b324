@extern
@stdcall
@dllimport
func Sleep(milliseconds : uint) : void

public namespace os {

    /**
     * Suspends the program.
     *
     * @param milliseconds how long, under a second
     */
    public func pause(milliseconds : int) {
        Sleep(milliseconds as uint)
    }

}
