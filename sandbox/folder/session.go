package folder

import (
	"path"
	"slices"
	"strings"
)

// What the host's work costs a bot, in fuel.
const (
	pathBytePrice = 32
	// A change to the tree costs entryPrice for each entry that it touches.
	entryPrice = 2000
	// Copying or clearing costs 1 for each bytesPerFuel.
	bytesPerFuel = 4
)

// maxAskedBytes bounds a path as the bot spells it, dots and all.
const maxAskedBytes = 1024

// Session is one instance's use of its files. It charges before it changes anything, since a charge
// can suspend the instance for good.
type Session struct {
	// Charge takes fuel.
	Charge func(fuel int64)

	// open has the files by their descriptors, less firstDescriptor.
	open []*File
}

// locate returns the key for a path, and what is there, if anything.
func (s *Session) locate(f *Folder, asked string) (string, *Node, Errno) {
	s.Charge(int64(min(len(asked), maxAskedBytes)) * pathBytePrice)
	if len(asked) > maxAskedBytes {
		return "", nil, TooLong
	}
	name, inside := clean(asked)
	n := f.nodes[name]
	switch {
	case asked == "":
		return "", nil, Missing
	case !inside:
		return "", nil, Denied
	case n != nil && !n.IsFolder() && strings.HasSuffix(asked, "/"):
		return "", nil, NotFolder
	}
	return name, n, 0
}

// find is locate for what must exist.
func (s *Session) find(f *Folder, asked string) (string, *Node, Errno) {
	name, n, errno := s.locate(f, asked)
	if errno == 0 && n == nil {
		errno = Missing
	}
	return name, n, errno
}

// Find returns the file or folder at a path.
func (s *Session) Find(f *Folder, asked string) (*Node, Errno) {
	_, n, errno := s.find(f, asked)
	return n, errno
}

// Writable says whether a file or folder may be changed.
func (s *Session) Writable(f *Folder, asked string) Errno {
	_, n, errno := s.find(f, asked)
	if errno != 0 {
		return errno
	}
	return f.mayChange(n)
}

// MakeFolder makes a folder inside one that exists.
func (s *Session) MakeFolder(f *Folder, asked string) Errno {
	name, n, errno := s.locate(f, asked)
	switch {
	case errno != 0:
		return errno
	case n != nil:
		return Exists
	}
	s.Charge(entryPrice)
	return f.create(name, true)
}

// Remove removes a file or, if isFolder, an empty folder.
func (s *Session) Remove(f *Folder, asked string, isFolder bool) Errno {
	name, n, errno := s.find(f, asked)
	if errno != 0 {
		return errno
	}
	if errno := f.mayRemove(name, n, isFolder); errno != 0 {
		return errno
	}
	s.Charge(entryPrice)
	if f.ReadOnly {
		return ReadOnly
	}
	f.remove(name)
	return 0
}

func (f *Folder) mayRemove(name string, n *Node, isFolder bool) Errno {
	switch {
	case f.mayChange(n) != 0:
		return ReadOnly
	case n.IsFolder() && !isFolder:
		return IsFolder
	case !n.IsFolder() && isFolder:
		return NotFolder
	case name == root:
		return Denied
	case len(n.children) > 0:
		return NotEmpty
	}
	return 0
}

// Rename moves a file or a folder, over any file or empty folder that is in its way.
// An upload that is moved counts as written, since it is kept under its new name.
func (s *Session) Rename(f *Folder, askedFrom, askedTo string) Errno {
	from, n, errno := s.find(f, askedFrom)
	if errno != 0 {
		return errno
	}
	to, replaced, errno := s.locate(f, askedTo)
	switch {
	case errno != 0 || from == to:
		return errno
	case from == root || strings.HasPrefix(to, from+"/"):
		return Invalid
	case replaced != nil:
		errno = f.mayRemove(to, replaced, n.IsFolder())
	default:
		errno = f.mayMake(to)
	}
	if errno != 0 {
		return errno
	}
	moved := f.tree(from)
	s.Charge(int64(len(moved)) * (entryPrice + MaxPathBytes*pathBytePrice))
	if errno := s.prepareMove(f, moved, len(to)-len(from)); errno != 0 {
		return errno
	}
	if replaced != nil {
		f.remove(to)
	}
	f.unlink(from)
	for _, name := range moved[1:] {
		f.nodes[to+name[len(from):]] = f.nodes[name]
		delete(f.nodes, name)
	}
	f.link(to, n)
	return 0
}

// prepareMove checks that some paths can grow by that many bytes, and makes the uploads among them written.
func (s *Session) prepareMove(f *Folder, moved []string, growth int) Errno {
	var uploads []*Node
	var bytes int64
	for _, name := range moved {
		n := f.nodes[name]
		switch {
		case n.locked:
			return ReadOnly
		case len(name)+growth > MaxPathBytes:
			return f.refuse(TooLong)
		case !n.written:
			uploads = append(uploads, n)
			bytes += int64(len(n.content))
		}
	}
	s.Charge(min(bytes, Quota) / bytesPerFuel)
	if f.ReadOnly {
		return ReadOnly
	}
	if errno := f.take(bytes, len(uploads)); errno != 0 {
		return errno
	}
	for _, n := range uploads {
		n.content = slices.Clone(n.content)
		n.written = true
	}
	return 0
}

// Entry returns what an open folder holds at an index, or a nil node past its end. A listing goes on from
// the last name that it gave, so that removing files on the way skips none.
func (s *Session) Entry(file *File, index uint64) (string, *Node) {
	at := int(min(index, uint64(len(file.children))))
	if index > 0 && (index == file.lastIndex || index == file.lastIndex+1) {
		var found bool
		at, found = slices.BinarySearch(file.children, file.lastName)
		if found && index > file.lastIndex {
			at++
		}
	}
	if at == len(file.children) {
		return "", nil
	}
	name := file.children[at]
	s.Charge(int64(len(file.Path)+len(name)) * pathBytePrice)
	file.lastIndex, file.lastName = index, name
	// The node is nil if the folder has been moved since it was opened.
	return name, file.Folder.nodes[path.Join(file.Path, name)]
}
