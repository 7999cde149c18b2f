package layout

import (
	"strings"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// siteRecord is a line of a stack trace, as three words of data. The runtime's Sites.java reads them.
type siteRecord struct{ method, line, caller int }

// SiteAddress returns where a site's record is, or 0 for none. The translator's own methods have none.
func (l *Layout) SiteAddress(site *ir.Site) int {
	if site == nil {
		return 0
	}
	caller := l.SiteAddress(site.Caller)
	if class := site.Method.Class; class.Generated || strings.HasPrefix(class.Name, "gunheat/") {
		return caller
	}
	record := siteRecord{l.methodAddress(site.Method), site.Line, caller}
	if l.sites[record] == 0 {
		l.sites[record] = l.addWords(record.method, record.line, record.caller)
	}
	return l.sites[record]
}

// methodAddress returns where the names of a method's class, of the method and of its source file are.
// A fourth word is 1 if the method is one of the program's own.
func (l *Layout) methodAddress(method *classes.Method) int {
	if l.methods[method] == 0 {
		class := method.Class
		l.methods[method] = l.addWords(
			l.StringAddress(class.String()),
			l.StringAddress(method.Name),
			l.StringAddress(class.File.SourceFile),
			int(ir.Truth(class.User)),
		)
	}
	return l.methods[method]
}

func (l *Layout) addWords(words ...int) int {
	address := l.reserve(len(words)*addressBytes, addressBytes)
	for i, word := range words {
		l.putInt(address+i*addressBytes, word)
	}
	return address
}
