// Package manual turns the Markdown pages under docs into what the browser app shows at /manual.
package manual

import (
	"fmt"
	"io/fs"
	"net/url"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const (
	// Home is the address of the contents. Every other page and picture is under it.
	Home = "/manual"
	// contentsFile has a heading for each chapter, above a list whose items begin with a link to a page.
	contentsFile = "README.md"
)

// Link leads to a page or to a section.
type Link struct {
	Title string `json:"title"`
	Href  string `json:"href"`
}

// Chapter is the pages for one kind of reader.
type Chapter struct {
	Title string `json:"title"`
	Pages []Link `json:"pages"`
}

// Page is one file, with all that is shown around it.
type Page struct {
	Title    string    `json:"title"`
	HTML     string    `json:"html"`
	Sections []Link    `json:"sections"`
	Chapters []Chapter `json:"chapters"`
}

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.Table),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()),
)

// Render returns every page by its address.
func Render(files fs.FS) (map[string]Page, error) {
	contents, err := parse(files, contentsFile)
	if err != nil {
		return nil, err
	}
	chapters := contents.chapters()
	names, _ := fs.Glob(files, "*.md") // only a malformed pattern fails
	pages := map[string]Page{}
	for _, name := range names {
		d, err := parse(files, name)
		if err != nil {
			return nil, err
		}
		page := Page{Sections: []Link{}, Chapters: chapters}
		for _, heading := range all[*ast.Heading](d.root) {
			id, _ := heading.AttributeString("id")
			switch heading.Level {
			case 1:
				page.Title = d.words(heading)
			case 2:
				page.Sections = append(page.Sections, Link{d.words(heading), fmt.Sprintf("#%s", id)})
			}
		}
		var html strings.Builder
		if err := markdown.Renderer().Render(&html, d.source, d.root); err != nil {
			return nil, fmt.Errorf("render %s: %w", name, err)
		}
		page.HTML = html.String()
		pages[address(name)] = page
	}
	return pages, nil
}

func address(file string) string {
	if file == contentsFile {
		return Home
	}
	return Home + "/" + strings.TrimSuffix(file, ".md")
}

type document struct {
	source []byte
	root   ast.Node
}

// parse reads a file, and points its links at the server's addresses.
func parse(files fs.FS, name string) (document, error) {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return document{}, err
	}
	root := markdown.Parser().Parse(text.NewReader(source))
	for _, image := range all[*ast.Image](root) {
		image.Destination = []byte(address(string(image.Destination)))
	}
	for _, link := range all[*ast.Link](root) {
		target, err := url.Parse(string(link.Destination))
		switch {
		case err != nil:
			return document{}, fmt.Errorf("%s: %w", name, err)
		case target.IsAbs() || target.Path == "" || strings.HasPrefix(target.Path, "/"):
			// The link works as it is.
		case strings.HasPrefix(target.Path, "../"):
			nameSourceFile(link, strings.TrimPrefix(target.Path, "../"))
		default:
			target.Path = address(target.Path)
			link.Destination = []byte(target.String())
		}
	}
	return document{source, root}, nil
}

// nameSourceFile replaces a link into the repository, which a server does not have.
// It leaves the link's words, and names the file in their title.
func nameSourceFile(link *ast.Link, file string) {
	words := ast.NewEmphasis(1)
	words.SetAttributeString("title", file+" in gunheat's source")
	for link.HasChildren() {
		words.AppendChild(words, link.FirstChild())
	}
	link.Parent().ReplaceChild(link.Parent(), link, words)
}

func (d document) chapters() (chapters []Chapter) {
	for _, list := range all[*ast.List](d.root) {
		heading, ok := list.PreviousSibling().(*ast.Heading)
		if !ok {
			continue
		}
		chapter := Chapter{Title: d.words(heading)}
		for _, item := range all[*ast.ListItem](list) {
			if links := all[*ast.Link](item); len(links) > 0 {
				chapter.Pages = append(chapter.Pages, Link{d.words(links[0]), string(links[0].Destination)})
			}
		}
		chapters = append(chapters, chapter)
	}
	return chapters
}

func (d document) words(node ast.Node) string {
	var words strings.Builder
	for _, piece := range all[*ast.Text](node) {
		words.Write(piece.Value(d.source))
	}
	return words.String()
}

// all lists the nodes of one kind, in the order of the text.
func all[T ast.Node](root ast.Node) (found []T) {
	if node, ok := root.(T); ok {
		found = append(found, node)
	}
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		found = append(found, all[T](child)...)
	}
	return found
}
