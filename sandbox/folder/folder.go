// Package folder is a bot's data folder: a tree of files in the host's memory, with no times, owners or links.
// A Folder lasts for a battle. Each instance of the bot reaches it through a Session, which charges fuel.
package folder

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Quota is Robocode's. It bounds the files that the bot has written; an upload counts once it is changed.
	Quota = 200_000
	// MaxEntries bounds the files and folders that the bot has made. It allows a few for each robot of a rumble.
	MaxEntries = 4096
	// MaxPathBytes bounds the path of what a bot makes, as it does that of an uploaded file.
	MaxPathBytes = 200
	// root is the path of the folder itself.
	root = "."
)

// Files holds contents by their paths, which use slashes. A path that ends in a slash is a folder's.
type Files map[string][]byte

// Node is a file or a folder.
type Node struct {
	// content is shared with other bots until the node is written.
	content []byte
	// children are a folder's names, in order. They are nil for a file.
	children []string
	inode    uint64
	// written marks what counts against the limits, and locked what the bot may not change.
	written, locked bool
	// A removed file holds its bytes for as long as it has users.
	removed bool
	users   int
}

// IsFolder tells a folder from a file.
func (n *Node) IsFolder() bool { return n.children != nil }

// Content is a file's bytes. The caller must not change them.
func (n *Node) Content() []byte { return n.content }

// Names lists a folder in order. The caller must not change the list.
func (n *Node) Names() []string { return n.children }

// Inode is how a program tells two files apart.
func (n *Node) Inode() uint64 { return n.inode }

// Folder belongs to one goroutine at a time.
type Folder struct {
	// ReadOnly refuses every change, even to an open file or by a call that was suspended at a charge.
	ReadOnly bool
	// OnLimit is told of each call that a limit refuses. It may be nil.
	OnLimit func(Errno)

	nodes     map[string]*Node
	lastInode uint64
	// These count the written nodes.
	usedBytes, entries int
}

// New makes a folder that holds the uploads, and the locked files, such as a bot's source, which cannot be changed.
func New(uploads, locked Files) *Folder {
	f := &Folder{nodes: map[string]*Node{root: {children: []string{}, inode: 1}}, lastInode: 1}
	for _, name := range slices.Sorted(maps.Keys(locked)) {
		f.upload(name, locked[name], true)
	}
	for _, name := range slices.Sorted(maps.Keys(uploads)) {
		f.upload(name, uploads[name], false)
	}
	return f
}

// upload adds a file and the folders above it, unless its place is taken.
func (f *Folder) upload(name string, content []byte, locked bool) {
	for end, c := range name {
		if c != '/' {
			continue
		}
		above := f.nodes[name[:end]]
		if above == nil {
			f.link(name[:end], &Node{children: []string{}})
		} else if !above.IsFolder() {
			return
		}
	}
	if f.nodes[name] == nil && !strings.HasSuffix(name, "/") {
		f.link(name, &Node{content: content, locked: locked})
	}
}

// link gives a node a free path, whose folder exists.
func (f *Folder) link(name string, n *Node) {
	if n.inode == 0 {
		f.lastInode++
		n.inode = f.lastInode
	}
	f.nodes[name] = n
	parent := f.nodes[path.Dir(name)]
	at, _ := slices.BinarySearch(parent.children, path.Base(name))
	parent.children = slices.Insert(parent.children, at, path.Base(name))
}

func (f *Folder) unlink(name string) {
	delete(f.nodes, name)
	parent := f.nodes[path.Dir(name)]
	at, _ := slices.BinarySearch(parent.children, path.Base(name))
	parent.children = slices.Delete(parent.children, at, at+1)
}

// remove takes away a file or an empty folder.
func (f *Folder) remove(name string) {
	n := f.nodes[name]
	f.unlink(name)
	n.removed = true
	f.release(n)
}

// release gives back what a node took of the limits, once nothing leads to it.
func (f *Folder) release(n *Node) {
	if n.removed && n.users == 0 && n.written {
		f.usedBytes -= len(n.content)
		f.entries--
	}
}

// tree lists a path and all that is under it, each folder before its contents.
func (f *Folder) tree(name string) []string {
	names := []string{name}
	for i := 0; i < len(names); i++ {
		for _, child := range f.nodes[names[i]].children {
			names = append(names, path.Join(names[i], child))
		}
	}
	return names
}

// Room is how many more bytes the bot may write.
func (f *Folder) Room() int { return Quota - f.usedBytes }

// take counts more bytes and entries against the limits, if they fit.
func (f *Folder) take(bytes int64, entries int) Errno {
	switch {
	case bytes > int64(f.Room()):
		return f.refuse(OverQuota)
	case f.entries+entries > MaxEntries:
		return f.refuse(TooManyFiles)
	}
	f.usedBytes += int(bytes)
	f.entries += entries
	return 0
}

func (f *Folder) refuse(limit Errno) Errno {
	if f.OnLimit != nil {
		f.OnLimit(limit)
	}
	return limit
}

// resize gives a file its own copy of its bytes, cut or padded to a size.
func (f *Folder) resize(n *Node, size int64) Errno {
	if f.ReadOnly {
		return ReadOnly
	}
	growth, entries := size, 1
	if n.written {
		growth, entries = size-int64(len(n.content)), 0
	}
	if errno := f.take(growth, entries); errno != 0 {
		return errno
	}
	kept := min(int(size), len(n.content))
	if !n.written || kept < len(n.content) {
		n.content = append([]byte(nil), n.content[:kept]...)
	}
	n.content = append(n.content, make([]byte, int(size)-kept)...)
	n.written = true
	return 0
}

// mayMake says whether something can be given a path that is free.
func (f *Folder) mayMake(name string) Errno {
	parent := f.nodes[path.Dir(name)]
	switch {
	case f.ReadOnly:
		return ReadOnly
	case parent == nil:
		return Missing
	case !parent.IsFolder():
		return NotFolder
	case len(name) > MaxPathBytes:
		return f.refuse(TooLong)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return Invalid
	}
	return 0
}

func (f *Folder) mayChange(n *Node) Errno {
	if f.ReadOnly || n.locked {
		return ReadOnly
	}
	return 0
}

// create adds an empty file or folder at a free path.
func (f *Folder) create(name string, isFolder bool) Errno {
	if errno := f.mayMake(name); errno != 0 {
		return errno
	}
	if errno := f.take(0, 1); errno != 0 {
		return errno
	}
	n := &Node{written: true}
	if isFolder {
		n.children = []string{}
	}
	f.link(name, n)
	return 0
}

// Paths lists every file and folder, as Files would name them, with each folder before its contents.
func (f *Folder) Paths() []string {
	paths := f.tree(root)[1:]
	for i, name := range paths {
		if f.nodes[name].IsFolder() {
			paths[i] += "/"
		}
	}
	return paths
}

// Written returns the files and folders that the bot has made or changed, which are all that is worth keeping.
func (f *Folder) Written() Files {
	files := Files{}
	for _, name := range f.Paths() {
		if n := f.nodes[strings.TrimSuffix(name, "/")]; n.written {
			files[name] = slices.Clone(n.content)
		}
	}
	return files
}

// Restore lays what Written returned in an earlier battle over the uploads. It counts against the limits again.
func (f *Folder) Restore(kept Files) error {
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		errno := Invalid
		inner, isFolder := strings.CutSuffix(name, "/")
		if cleaned, ok := clean(inner); ok && cleaned == inner && inner != root {
			errno = f.restore(inner, isFolder, kept[name])
		}
		if errno != 0 {
			return fmt.Errorf("its kept file %q cannot be used: %v", name, errno)
		}
	}
	return nil
}

func (f *Folder) restore(name string, isFolder bool, content []byte) Errno {
	if n := f.nodes[name]; n != nil && n.IsFolder() && isFolder {
		return 0
	}
	if errno := f.restore(path.Dir(name), true, nil); errno != 0 {
		return errno
	}
	if f.nodes[name] != nil {
		for _, replaced := range slices.Backward(f.tree(name)) {
			if errno := f.mayChange(f.nodes[replaced]); errno != 0 {
				return errno
			}
			f.remove(replaced)
		}
	}
	if errno := f.create(name, isFolder); errno != 0 || isFolder {
		return errno
	}
	errno := f.resize(f.nodes[name], int64(len(content)))
	copy(f.nodes[name].content, content)
	return errno
}

// clean turns a bot's path into a key of nodes. It reports false for one that leads out of the folder.
func clean(name string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	name = path.Clean(strings.TrimLeft(name, "/"))
	return name, name != ".." && !strings.HasPrefix(name, "../")
}
