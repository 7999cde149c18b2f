package reach

import "github.com/gunheat/gunheat/sandbox/java/classes"

// reachObject follows an object of the module's data.
func (p *Program) reachObject(object *classes.Object) {
	if object == nil || p.objects[object] {
		return
	}
	p.objects[object] = true
	p.instantiate(object.Class)
	p.mention(object.Mirrors)
	if object.Lazy != nil {
		for _, class := range object.Class.Supertypes() {
			u := p.usageOf(class)
			u.lazyObjects = append(u.lazyObjects, object)
			for _, field := range u.readFields {
				p.reachField(object, field)
			}
		}
		return
	}
	for _, element := range object.Elements {
		p.reachObject(element.Object)
	}
	for _, field := range object.Class.InstanceFields() {
		p.reachField(object, field)
	}
}

func (p *Program) reachField(object *classes.Object, field *classes.Field) {
	value, _ := object.Get(field) // What is not known yet is filled in by the layout, and leads nowhere new.
	p.reachObject(value.Object)
}

func (p *Program) readField(field *classes.Field) {
	if p.read[field] {
		return
	}
	p.read[field] = true
	if field.IsStatic() {
		p.reachObject(p.Static(field).Object)
		return
	}
	u := p.usageOf(field.Class)
	u.readFields = append(u.readFields, field)
	for _, object := range u.lazyObjects {
		p.reachField(object, field)
	}
}
