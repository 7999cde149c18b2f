package java.io;

import gunheat.reflect.Boxes;
import gunheat.reflect.SerialForm;
import gunheat.runtime.Memory;
import java.util.ArrayList;
import java.util.HashMap;

/** Writes objects by the grammar in chapter 6 of the Java Object Serialization Specification. */
final class ObjectWriter implements ObjectStreamConstants {
    private final ObjectOutputStream stream;
    private final BlockOutput out;
    private Handles handles;
    /** The objects that others stand in for, which are numbered by their places in substitutes. */
    private Handles replaced;
    private ArrayList<Object> substitutes;
    /** Fields of one type share one string. */
    private final HashMap<String, String> typeNames = new HashMap<>();
    int depth;
    boolean replacing;
    /** The object whose writeObject method is running, and the class of that method. */
    Object current;
    ObjectStreamClass currentClass;
    FieldWriter currentFields;

    ObjectWriter(ObjectOutputStream stream, BlockOutput out) {
        this.stream = stream;
        this.out = out;
        forget();
    }

    void forget() {
        handles = new Handles();
        replaced = new Handles();
        substitutes = new ArrayList<>();
    }

    void write(Object object, boolean unshared) throws IOException {
        boolean wasInBlocks = out.setInBlocks(false);
        depth++;
        try {
            writeAny(substituteFor(object, unshared), unshared);
        } finally {
            depth--;
            out.setInBlocks(wasInBlocks);
        }
    }

    private Object substituteFor(Object original, boolean unshared) throws IOException {
        if (original == null || original instanceof Class) {
            return original;
        }
        int known = replaced.find(original);
        if (known >= 0) {
            return substitutes.get(known);
        }
        if (!unshared && handles.find(original) >= 0) {
            return original;
        }
        Object object = original;
        Class<?> asked = null;
        while (object != null && object.getClass() != asked) {
            asked = object.getClass();
            if (asked.serialForm != null && asked.serialForm.writeReplace != null) {
                object = asked.serialForm.writeReplace.invoke(new Object[] {object});
            }
        }
        if (replacing) {
            object = stream.replaceObject(object);
        }
        if (object != original) {
            replaced.add(original);
            substitutes.add(object);
        }
        return object;
    }

    /** Writes null, or the number of an object that has been written, and reports whether it could. */
    private boolean writeKnown(Object object, boolean unshared) throws IOException {
        if (object == null) {
            out.write(TC_NULL);
            return true;
        }
        int handle = unshared ? -1 : handles.find(object);
        if (handle >= 0) {
            out.write(TC_REFERENCE);
            out.writeNumber(baseWireHandle + handle, 4);
        }
        return handle >= 0;
    }

    private void writeAny(Object object, boolean unshared) throws IOException {
        if (writeKnown(object, unshared)) {
            return;
        }
        Object shared = unshared ? null : object;
        if (object instanceof String) {
            writeString((String) object, shared);
        } else if (object instanceof Class) {
            begin(TC_CLASS, ObjectStreamClass.lookupAny((Class<?>) object), shared);
        } else if (object instanceof Enum) {
            Enum<?> constant = (Enum<?>) object;
            begin(TC_ENUM, ObjectStreamClass.lookup(constant.getDeclaringClass()), shared);
            writeString(constant.name(), constant.name());
        } else if (object.getClass().isArray()) {
            begin(TC_ARRAY, ObjectStreamClass.lookup(object.getClass()), shared);
            writeElements(object);
        } else {
            ObjectStreamClass description = ObjectStreamClass.lookup(object.getClass());
            if (description == null) {
                throw new NotSerializableException(object.getClass().getName());
            }
            begin(TC_OBJECT, description, shared);
            writeData(object, description);
        }
    }

    private void begin(int tag, ObjectStreamClass description, Object shared) throws IOException {
        out.write(tag);
        writeDescription(description);
        handles.add(shared);
    }

    private void writeString(String text, Object shared) throws IOException {
        handles.add(shared);
        boolean isLong = BlockOutput.encodedLength(text) > 0xFFFF;
        out.write(isLong ? TC_LONGSTRING : TC_STRING);
        out.writeText(text, isLong ? 8 : 2);
    }

    private void writeDescription(ObjectStreamClass description) throws IOException {
        if (writeKnown(description, false)) {
            return;
        }
        out.write(TC_CLASSDESC);
        handles.add(description);
        out.writeText(description.name, 2);
        out.writeNumber(description.version, 8);
        out.write(description.flags);
        out.writeNumber(description.fields.length, 2);
        for (ObjectStreamField field : description.fields) {
            out.write(field.getTypeCode());
            out.writeText(field.getName(), 2);
            if (!field.isPrimitive()) {
                typeNames.putIfAbsent(field.descriptor, field.descriptor);
                writeAny(typeNames.get(field.descriptor), false);
            }
        }
        out.setInBlocks(true);
        stream.annotateClass(description.type);
        endBlocks();
        writeDescription(description.parent);
    }

    private void endBlocks() throws IOException {
        out.setInBlocks(false);
        out.write(TC_ENDBLOCKDATA);
    }

    private void writeElements(Object array) throws IOException {
        int length = Memory.lengthOf(array);
        out.writeNumber(length, 4);
        if (array instanceof Object[]) {
            for (Object element : (Object[]) array) {
                write(element, false);
            }
        } else if (array instanceof byte[]) {
            out.write((byte[]) array, 0, length);
        } else {
            int size = 1 << array.getClass().elementShift;
            for (int i = 0; i < length; i++) {
                out.writeNumber(Boxes.load(Memory.elementsOf(array) + i * size, size), size);
            }
        }
    }

    private void writeData(Object object, ObjectStreamClass description) throws IOException {
        boolean external = description.has(SC_EXTERNALIZABLE);
        if (!external && description.parent != null) {
            writeData(object, description.parent);
        }
        if (external || description.has(SC_WRITE_METHOD)) {
            writeCustom(object, description, external);
        } else {
            writeFields(object, description);
        }
    }

    private void writeCustom(Object object, ObjectStreamClass description, boolean external) throws IOException {
        Object outer = current;
        ObjectStreamClass outerClass = currentClass;
        FieldWriter outerFields = currentFields;
        current = external ? null : object;
        currentClass = description;
        currentFields = null;
        try {
            out.setInBlocks(true);
            if (external) {
                ((Externalizable) object).writeExternal(stream);
            } else {
                SerialForm form = description.type.serialForm;
                form.writeObject.invoke(new Object[] {object, stream});
            }
            endBlocks();
        } finally {
            current = outer;
            currentClass = outerClass;
            currentFields = outerFields;
        }
    }

    void writeFields(Object object, ObjectStreamClass description) throws IOException {
        for (ObjectStreamField field : description.fields) {
            if (field.bound == null) {
                throw new InvalidClassException(description.name, "it has no field " + field.getName());
            }
            if (field.isPrimitive()) {
                out.writeNumber(field.bound.bitsIn(object), Boxes.sizeOf(field.getTypeCode()));
            } else {
                write(field.bound.referenceIn(object), field.isUnshared());
            }
        }
    }
}
