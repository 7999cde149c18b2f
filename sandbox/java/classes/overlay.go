package classes

import (
	"slices"
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classfile"
)

// The overlay changes the library in two ways. A class of the same name replaces the library's.
// A class whose name ends in patchSuffix, such as StringPatch, changes single members:
//
//   - A method replaces the one of the same name and descriptor, or is added.
//   - A native method only declares the library's own, so that the patch can call it. So does a
//     field that the library's class has. Other fields are added.
//   - A static initialiser replaces the library's.
//   - A constructor without parameters is ignored, unless it is public. A private constructor only
//     declares the library's own.
//
// IntegerPatch.IntegerCachePatch patches the nested class Integer.IntegerCache.
const patchSuffix = "Patch"

// libraryFile returns a class of the overlay or the libraries, patched, or nil.
func (l *Loader) libraryFile(name string) *classfile.Class {
	if file := read(l.sources.Overlay, name, patchTarget); file != nil && file.Name == name {
		return file
	}
	if isCut(name) {
		return nil
	}
	for _, library := range l.sources.Libraries {
		file := read(library, name, nil)
		if file == nil {
			continue
		}
		patchName := strings.ReplaceAll(name, "$", patchSuffix+"$") + patchSuffix
		if patch := read(l.sources.Overlay, patchName, patchTarget); patch != nil {
			applyPatch(file, patch)
		}
		return file
	}
	return nil
}

// patchTarget returns the class that a patch is for. Any other name stays as it is.
func patchTarget(name string) string {
	target, isPatch := strings.CutSuffix(name, patchSuffix)
	if !isPatch {
		return name
	}
	return strings.ReplaceAll(target, patchSuffix+"$", "$")
}

func applyPatch(file, patch *classfile.Class) {
	for _, field := range patch.Fields {
		if !slices.ContainsFunc(file.Fields, func(own classfile.Field) bool { return own.Name == field.Name }) {
			file.Fields = append(file.Fields, field)
		}
	}
	for _, method := range patch.Methods {
		implicit := method.Name == "<init>" && method.Descriptor == "()V" && !method.Flags.Has(classfile.Public)
		declaration := method.Code == nil || method.Name == "<init>" && method.Flags.Has(classfile.Private)
		if implicit || declaration {
			continue
		}
		replaced := slices.IndexFunc(file.Methods, func(own classfile.Method) bool {
			return own.Name == method.Name && own.Descriptor == method.Descriptor
		})
		if replaced < 0 {
			file.Methods = append(file.Methods, method)
			continue
		}
		file.Methods[replaced].Code = method.Code
		file.Methods[replaced].Flags &^= classfile.Native | classfile.Abstract
	}
}
