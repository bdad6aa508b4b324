// The number of a case whose value is not written.
enum Plain { /*#0*/Zero, /*#1*/One }
enum Restarted { Ten = 10, /*#11*/Eleven, Below = -3, /*#-2*/Next }
enum Lettered { A = 'a', /*#98*/B }

// The compiler counts while it parses, so only a literal restarts the count.
enum Computed { Sixteen = 1 << 4, /*#1*/Second }

// An enum that has another as its base counts on from that one, up to the first gap.
enum Longer : Plain { /*#2*/Two, /*#3*/Three, Fifty = 50, /*#51*/FiftyOne }
