package diag

// UnreadableFile is a source file that cannot be read.
const UnreadableFile Code = "E8001"
