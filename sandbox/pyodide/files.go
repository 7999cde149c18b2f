package pyodide

import (
	"bytes"
	"encoding/binary"
	"maps"
	"path"
	"slices"

	"github.com/gunheat/gunheat/sandbox"
)

const (
	workingDirectory = "/bot"
	// firstFile is the descriptor after the three standard streams.
	firstFile    = 3
	maxOpenFiles = 64
	maxPathBytes = 1024
	// A lookup costs pathBytePrice for each byte of its path, and a read 1 for each bytesPerFuel.
	pathBytePrice = 32
	bytesPerFuel  = 4
)

// node is a file, or a directory if it has a list of children.
type node struct {
	content  []byte
	children []string
	// inode is how Python tells two files apart.
	inode uint64
}

func (n *node) isDirectory() bool { return n.children != nil }

// openFile has read position bytes of a file, or entries of a directory.
type openFile struct {
	*node
	path     string
	position int64
}

// fileSystem is read-only and lives in the host's memory. It has no times, owners or links.
type fileSystem struct {
	nodes map[string]*node
	open  [maxOpenFiles]*openFile
}

func newFileSystem(system, own map[string][]byte) fileSystem {
	f := fileSystem{nodes: map[string]*node{"/": {children: []string{}}}}
	for _, name := range slices.Sorted(maps.Keys(system)) {
		f.add(name, &node{content: system[name]})
	}
	f.add(workingDirectory, &node{children: []string{}})
	for _, name := range slices.Sorted(maps.Keys(own)) {
		f.add(workingDirectory+path.Clean("/"+name), &node{content: own[name]})
	}
	return f
}

func (f *fileSystem) add(name string, n *node) {
	if f.nodes[name] != nil {
		return
	}
	parent := path.Dir(name)
	f.add(parent, &node{children: []string{}})
	n.inode = uint64(len(f.nodes))
	f.nodes[name] = n
	f.nodes[parent].children = append(f.nodes[parent].children, path.Base(name))
}

var fileImports = []sandbox.Import{
	function("env", "__syscall_openat", "iiii:i", openAt),
	function("env", "__syscall_stat64", "ii:i", func(c call) int64 { return c.statPath(0, 1) }),
	function("env", "__syscall_lstat64", "ii:i", func(c call) int64 { return c.statPath(0, 1) }),
	function("env", "__syscall_newfstatat", "iiii:i", func(c call) int64 { return c.statPath(1, 2) }),
	function("env", "__syscall_fstat64", "ii:i", statOpen),
	function("env", "__syscall_faccessat", "iiii:i", accessAt),
	function("env", "__syscall_getdents64", "iii:i", listDirectory),
	function(
		"env",
		"__syscall_getcwd",
		"ii:i",
		func(c call) int64 { return int64(c.putString(c.arg(0), workingDirectory)) },
	),
	function(sandbox.WASIModule, "fd_read", "iiii:i", read),
	function(sandbox.WASIModule, "fd_seek", "iIii:i", seek),
	function(sandbox.WASIModule, "fd_close", "i:i", func(c call) int64 {
		if c.file() == nil {
			return errnoBadFile
		}
		c.files.open[c.arg(0)-firstFile] = nil
		return 0
	}),
	function(sandbox.WASIModule, "fd_fdstat_get", "ii:i", func(c call) int64 {
		clear(c.Bytes(c.arg(1), 24))
		return 0
	}),
}

// file is the open file whose descriptor is the first argument, or nil.
func (c call) file() *openFile {
	if slot := c.arg(0) - firstFile; slot < maxOpenFiles {
		return c.files.open[slot]
	}
	return nil
}

// find looks up the path that an argument points to. If there is no such node, errno says why.
func (c call) find(arg int) (name string, n *node, errno int64) {
	c.Bytes(c.arg(arg), 1)
	rest := c.Memory()[c.arg(arg):]
	length := bytes.IndexByte(rest[:min(len(rest), maxPathBytes)], 0)
	if length < 0 {
		c.Charge(maxPathBytes)
		return "", nil, errnoTooLong
	}
	name = string(rest[:length])
	if !path.IsAbs(name) {
		name = workingDirectory + "/" + name
	}
	c.Charge(int64(len(name)) * pathBytePrice)
	name = path.Clean(name)
	if c.files.nodes[name] == nil || length == 0 {
		return name, nil, errnoNoEntry
	}
	return name, c.files.nodes[name], 0
}

func openAt(c call) int64 {
	const writeOrCreate, onlyDirectory = 0o1103, 0o200000
	name, n, errno := c.find(1)
	slot := slices.Index(c.files.open[:], nil)
	switch {
	case c.arg(2)&writeOrCreate != 0:
		return -errnoReadOnly
	case n == nil:
		return -errno
	case c.arg(2)&onlyDirectory != 0 && !n.isDirectory():
		return -errnoNotDirectory
	case slot < 0:
		return -errnoTooManyFiles
	}
	c.files.open[slot] = &openFile{node: n, path: name}
	return int64(firstFile + slot)
}

func accessAt(c call) int64 {
	const write = 2
	_, n, errno := c.find(1)
	if n != nil && c.arg(2)&write != 0 {
		return -errnoReadOnly
	}
	return -errno
}

// The kinds of file, as the top bits of a mode and, shifted down by 12, in a directory's entry.
const (
	modeDevice    = 0o020000
	modeDirectory = 0o040000
	modeFile      = 0o100000
)

func (n *node) mode() uint32 {
	if n.isDirectory() {
		return modeDirectory | 0o555
	}
	return modeFile | 0o444
}

func (c call) putStat(address uint32, mode uint32, n *node) {
	stat := c.Bytes(address, 96)
	clear(stat)
	putWords(c.Instance, address+4, mode, 1)
	binary.LittleEndian.PutUint64(stat[24:], uint64(len(n.content)))
	binary.LittleEndian.PutUint64(stat[88:], n.inode)
}

func (c call) statPath(pathArg, statArg int) int64 {
	_, n, errno := c.find(pathArg)
	if n != nil {
		c.putStat(c.arg(statArg), n.mode(), n)
	}
	return -errno
}

func statOpen(c call) int64 {
	file := c.file()
	switch {
	case file != nil:
		c.putStat(c.arg(1), file.mode(), file.node)
	case c.arg(0) < firstFile:
		c.putStat(c.arg(1), modeDevice|0o666, &node{})
	default:
		return -errnoBadFile
	}
	return 0
}

// listDirectory gives one entry for each call.
func listDirectory(c call) int64 {
	const entryBytes, nameAt, maxNameBytes = 280, 19, 255
	file := c.file()
	switch {
	case file == nil:
		return -errnoBadFile
	case c.arg(2) < entryBytes:
		return -errnoInvalid
	case file.position >= int64(len(file.children)):
		return 0
	}
	name := file.children[file.position]
	c.Charge(int64(len(file.path)+len(name)) * pathBytePrice)
	child := c.files.nodes[path.Join(file.path, name)]
	file.position++
	entry := c.Bytes(c.arg(1), entryBytes)
	clear(entry)
	binary.LittleEndian.PutUint64(entry, child.inode)
	binary.LittleEndian.PutUint64(entry[8:], uint64(file.position))
	binary.LittleEndian.PutUint16(entry[16:], entryBytes)
	entry[18] = byte(child.mode() >> 12)
	copy(entry[nameAt:nameAt+maxNameBytes], name)
	return entryBytes
}

// read fills only the first buffer, which is all that Python passes. Standard input is empty.
func read(c call) int64 {
	file, copied := c.file(), 0
	switch {
	case file == nil && c.arg(0) != 0:
		return errnoBadFile
	case file != nil && file.isDirectory():
		return errnoIsDirectory
	case file != nil && c.arg(2) > 0:
		vector := c.Bytes(c.arg(1), 8)
		address := binary.LittleEndian.Uint32(vector)
		length := binary.LittleEndian.Uint32(vector[4:])
		rest := file.content[min(file.position, int64(len(file.content))):]
		c.Charge(min(int64(length), int64(len(rest))) / bytesPerFuel)
		copied = copy(c.Bytes(address, length), rest)
		file.position += int64(copied)
	}
	putWords(c.Instance, c.arg(3), uint32(copied))
	return 0
}

func seek(c call) int64 {
	file := c.file()
	if file == nil {
		return errnoBadFile
	}
	origins := []int64{0, file.position, int64(len(file.content))}
	if c.arg(2) >= uint32(len(origins)) || origins[c.arg(2)]+int64(c.args[1]) < 0 {
		return errnoInvalid
	}
	file.position = origins[c.arg(2)] + int64(c.args[1])
	binary.LittleEndian.PutUint64(c.Bytes(c.arg(3), 8), uint64(file.position))
	return 0
}
