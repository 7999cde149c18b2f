package classfile

// Metadata is what a class, a field or a method says about itself for reflection alone.
type Metadata struct {
	// Signature is its generic type, or empty.
	Signature string

	pool                      *pool
	annotations, defaultValue []byte
}

// Annotation is one use of an annotation. Each value is a constant, a ClassName that holds a descriptor,
// an EnumConstant, an Annotation, or a slice of values.
type Annotation struct {
	Descriptor string
	Values     map[string]any
}

// EnumConstant is a value of an annotation.
type EnumConstant struct{ Descriptor, Name string }

// maxValueDepth limits how deep the values of an annotation may lie inside each other.
const maxValueDepth = 32

// read keeps an attribute, if it is metadata.
func (m *Metadata) read(name string, attribute *reader, pool *pool) {
	m.pool = pool
	switch name {
	case "Signature":
		m.Signature = pool.text(attribute.u16())
	case "RuntimeVisibleAnnotations":
		m.annotations = attribute.rest
	case "AnnotationDefault":
		m.defaultValue = attribute.rest
	}
}

// Annotations decodes the annotations that a program can see. A JVM loads a class even if they are damaged.
func (m *Metadata) Annotations() (list []Annotation, err error) {
	defer recoverDamage(&err)
	if m.annotations == nil {
		return nil, nil
	}
	r := &reader{m.annotations}
	for range r.u16() {
		list = append(list, readAnnotation(r, m.pool, 0))
	}
	return list, nil
}

// Default decodes the value that a method of an annotation has unless it is given one. It is nil if there is none.
func (m *Metadata) Default() (value any, err error) {
	defer recoverDamage(&err)
	if m.defaultValue == nil {
		return nil, nil
	}
	return readValue(&reader{m.defaultValue}, m.pool, 0), nil
}

func readAnnotation(r *reader, pool *pool, depth int) Annotation {
	annotation := Annotation{Descriptor: pool.fieldDescriptor(r.u16()), Values: map[string]any{}}
	for range r.u16() {
		name := pool.text(r.u16())
		annotation.Values[name] = readValue(r, pool, depth+1)
	}
	return annotation
}

func readValue(r *reader, pool *pool, depth int) any {
	if depth > maxValueDepth {
		panic(damage("an annotation is nested too deeply"))
	}
	switch r.u8() {
	case 's':
		return Text(pool.text(r.u16()))
	case 'c':
		descriptor := pool.text(r.u16())
		if descriptor != "V" {
			pool.descriptor(descriptor, IsFieldDescriptor(descriptor))
		}
		return ClassName(descriptor)
	case 'e':
		return EnumConstant{Descriptor: pool.fieldDescriptor(r.u16()), Name: pool.text(r.u16())}
	case '@':
		return readAnnotation(r, pool, depth)
	case '[':
		values := []any{}
		for range r.u16() {
			values = append(values, readValue(r, pool, depth+1))
		}
		return values
	}
	return pool.constant(r.u16())
}
