package syntax

// A Name is an interned spelling: in the trees of related contexts, equal words have equal names.
// Names are small and never 0. Their values depend on scheduling, so nothing may be ordered by them.
type Name uint32

// A TokenID is the index of a token in [Tree.Tokens].
type TokenID uint32

// A Token is a kind and a range of bytes.
type Token struct {
	Start uint32
	// A word has its name here, and its length in wordSize. Any other token has its length here.
	data     uint32
	wordSize uint16
	Kind     TokenKind
	// AfterNewline says that a line end lies between this token and the one before it.
	AfterNewline bool
}

// NewToken returns a token that is not a word.
func NewToken(kind TokenKind, start, end uint32) Token {
	return Token{Start: start, data: end - start, Kind: kind}
}

// AppendToken appends a token. One with a name is a word, of 1 to 65,535 bytes.
// It writes the token in place, since copying a struct right after filling it stalls the processor.
func AppendToken(tokens []Token, kind TokenKind, start, end uint32, name Name, afterNewline bool) []Token {
	tokens = append(tokens, Token{})
	token := &tokens[len(tokens)-1]
	token.Start = start
	token.Kind = kind
	token.AfterNewline = afterNewline
	token.data = end - start
	if name != 0 {
		token.data = uint32(name)
		token.wordSize = uint16(end - start)
	}
	return tokens
}

// End returns the offset just past the token.
func (t Token) End() uint32 {
	if t.wordSize != 0 {
		return t.Start + uint32(t.wordSize)
	}
	return t.Start + t.data
}

// Name returns a word's interned spelling, and 0 for any other token.
func (t Token) Name() Name {
	if t.wordSize == 0 {
		return 0
	}
	return Name(t.data)
}
