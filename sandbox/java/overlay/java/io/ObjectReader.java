package java.io;

import gunheat.reflect.Boxes;
import gunheat.reflect.SerialForm;
import gunheat.runtime.Heap;
import gunheat.runtime.Memory;
import java.lang.reflect.Field;
import java.util.ArrayList;

/**
 * Reads what ObjectWriter writes. A stream may hold anything, so each value is tested against the type of
 * the field or the array that takes it. An object whose class is missing is read past, and that is an error
 * only if something would hold the object.
 */
final class ObjectReader implements ObjectStreamConstants {
    /** It takes the place of an object that may not be referred to again. */
    private static final Object UNSHARED = new Object();

    private final ObjectInputStream stream;
    final BlockInput in;
    private final DescriptionReader descriptions;
    private final ArrayList<Object> handles = new ArrayList<>();
    /** It is set once the object that is being read has lost a part. */
    private ClassNotFoundException lost;
    int depth;
    boolean resolving;
    /** The object whose readObject method is running, and the class whose fields that method has yet to read. */
    Object current;
    ObjectStreamClass currentClass;

    /** Stands for an object that could not be made. */
    private static final class Missing {
        final ClassNotFoundException cause;

        Missing(ClassNotFoundException cause) {
            this.cause = cause;
        }
    }

    ObjectReader(ObjectInputStream stream, InputStream source) {
        this.stream = stream;
        in = new BlockInput(source, this);
        descriptions = new DescriptionReader(stream, this);
    }

    static StreamCorruptedException unexpected(int tag) {
        return new StreamCorruptedException("invalid type code: " + Integer.toHexString(tag));
    }

    static Object require(Object value) throws ClassNotFoundException {
        if (value instanceof Missing) {
            throw ((Missing) value).cause;
        }
        return value;
    }

    void reset() throws StreamCorruptedException {
        if (depth > 0) {
            throw new StreamCorruptedException("the stream is reset inside an object");
        }
        handles.clear();
    }

    /** Reads an object for the program, which may have been reading blocks. */
    Object readWhole(boolean unshared) throws IOException, ClassNotFoundException {
        boolean wasInBlocks = in.inBlocks;
        if (wasInBlocks && in.findData()) {
            throw new OptionalDataException(in.remaining);
        }
        if (wasInBlocks && (in.ended || depth > 0 && in.peek() == TC_ENDBLOCKDATA)) {
            throw new OptionalDataException(true);
        }
        in.inBlocks = false;
        try {
            return require(read(unshared));
        } finally {
            in.inBlocks = wasInBlocks;
        }
    }

    /** The result may be Missing. */
    Object read(boolean unshared) throws IOException {
        int tag = in.take();
        if (tag == TC_NULL) {
            return null;
        }
        if (tag == TC_REFERENCE) {
            return readReference(unshared);
        }
        ClassNotFoundException outerLost = lost;
        lost = null;
        depth++;
        try {
            return readNew(tag, unshared);
        } finally {
            depth--;
            lost = outerLost;
        }
    }

    private Object readReference(boolean unshared) throws IOException {
        long handle = in.readNumber(4) - baseWireHandle;
        if (handle < 0 || handle >= handles.size()) {
            throw new StreamCorruptedException("the stream refers to an object that it has not had");
        }
        Object object = handles.get((int) handle);
        if (unshared || object == UNSHARED) {
            throw new InvalidObjectException("the stream refers again to an object that is not shared");
        }
        return object;
    }

    /** Gives an object the stream's next number. */
    int remember(Object object, boolean unshared) {
        handles.add(unshared ? UNSHARED : object);
        return handles.size() - 1;
    }

    private Object readNew(int tag, boolean unshared) throws IOException {
        switch (tag) {
            case TC_STRING:
            case TC_LONGSTRING:
                String text = in.readText(tag == TC_STRING ? 2 : 8);
                return finish(text, remember(text, unshared));
            case TC_CLASSDESC:
            case TC_PROXYCLASSDESC:
                return descriptions.readNew(tag == TC_PROXYCLASSDESC);
            case TC_CLASS:
                ObjectStreamClass description = descriptions.read(false);
                lost = description.missing;
                return finish(description.type, remember(null, unshared));
            case TC_ENUM:
                return readEnum(descriptions.read(false), unshared);
            case TC_ARRAY:
                return readArray(descriptions.read(false), unshared);
            case TC_OBJECT:
                return readInstance(descriptions.read(false), unshared);
            case TC_EXCEPTION:
                handles.clear();
                Object cause = read(false);
                Exception reason = cause instanceof Exception ? (Exception) cause : null;
                throw new WriteAbortedException("writing aborted", reason);
            default:
                throw unexpected(tag);
        }
    }

    /** Decides what an object that has been read stands for from now on. */
    private Object finish(Object object, int handle) throws IOException {
        Object result = lost != null ? new Missing(lost) : resolving ? stream.resolveObject(object) : object;
        if (handle < handles.size() && handles.get(handle) != UNSHARED) {
            handles.set(handle, result);
        }
        return result;
    }

    /** Returns a value for the object that is being read to hold. */
    private Object held(Object value) {
        if (value instanceof Missing) {
            lost = ((Missing) value).cause;
            return null;
        }
        return value;
    }

    private Object readEnum(ObjectStreamClass description, boolean unshared) throws IOException {
        if (!description.has(SC_ENUM) || description.type != null && !description.type.isEnum()) {
            throw new InvalidClassException(description.name, "it is not an enum");
        }
        int handle = remember(null, unshared);
        String name = descriptions.readString();
        lost = description.missing;
        if (lost != null) {
            return finish(null, handle);
        }
        for (Object constant : description.type.getEnumConstantsShared()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return finish(constant, handle);
            }
        }
        throw new InvalidObjectException(description.name + " has no constant " + name);
    }

    private Object readArray(ObjectStreamClass description, boolean unshared) throws IOException {
        int length = (int) in.readNumber(4);
        Class<?> type = description.type == null ? Object[].class : description.type;
        if (length < 0 || !type.isArray()) {
            throw new StreamCorruptedException("there is no array " + description.name + " of length " + length);
        }
        lost = description.missing;
        Object array = Heap.newArrayOf(type, length);
        int handle = remember(array, unshared);
        if (array instanceof byte[]) {
            in.readFully((byte[]) array, 0, length);
        } else if (type.getComponentType().isPrimitive()) {
            readNumbers(array, length);
        } else {
            for (int i = 0; i < length; i++) {
                ((Object[]) array)[i] = held(read(false));
            }
        }
        return finish(array, handle);
    }

    private void readNumbers(Object array, int length) throws IOException {
        char code = array.getClass().getComponentType().type;
        int size = Boxes.sizeOf(code);
        for (int done = 0; done < length * size; done += BlockInput.CHUNK) {
            int count = Math.min(length * size - done, BlockInput.CHUNK);
            in.readChunk(count);
            for (int at = 0; at < count; at += size) {
                Boxes.store(Memory.elementsOf(array) + done + at, code, in.numberAt(at, size));
            }
        }
    }

    private Object readInstance(ObjectStreamClass description, boolean unshared) throws IOException {
        lost = description.missing;
        SerialForm form = lost == null ? description.type.serialForm : null;
        if (lost == null && (form == null || form.constructor == null || description.flags == 0)) {
            throw new InvalidClassException(description.name, "no valid constructor");
        }
        boolean isRecord = form != null && description.type.isRecord();
        Object object = form == null || isRecord ? null : form.constructor.invoke(null);
        int handle = remember(object, unshared);
        if (isRecord) {
            object = readRecord(description, form);
        } else {
            new InstanceReader(stream, this, object).read(description);
        }
        if (lost == null && form.readResolve != null) {
            object = form.readResolve.invoke(new Object[] {object});
        }
        return finish(object, handle);
    }

    private Object readRecord(ObjectStreamClass description, SerialForm form) throws IOException {
        FieldReader values = readFields(description);
        Object[] arguments = new Object[form.fields.length];
        for (int i = 0; i < arguments.length; i++) {
            Field field = form.fields[i];
            char code = field.getType().type;
            int index = description.indexOf(field.getName(), code);
            if (code != Boxes.REFERENCE) {
                arguments[i] = Boxes.box(code, index < 0 ? 0 : values.bits[index]);
            } else if (index >= 0) {
                arguments[i] = field.getType().cast(held(values.references[index]));
            }
        }
        try {
            return lost == null ? form.constructor.invoke(arguments) : null;
        } catch (RuntimeException refusal) {
            InvalidObjectException failure = new InvalidObjectException(refusal.getMessage());
            failure.initCause(refusal);
            throw failure;
        }
    }

    /** Notes that the object that is being read cannot be whole. */
    void lose(ClassNotFoundException cause) {
        lost = cause;
    }

    FieldReader readFields(ObjectStreamClass description) throws IOException {
        FieldReader values = new FieldReader(description);
        for (int i = 0; i < description.fields.length; i++) {
            ObjectStreamField field = description.fields[i];
            if (field.isPrimitive()) {
                values.bits[i] = in.readNumber(Boxes.sizeOf(field.getTypeCode()));
            } else {
                values.references[i] = read(false);
            }
        }
        return values;
    }

    /** The object is an instance of the description's class, or else null, and then the values are dropped. */
    void readFieldsInto(Object object, ObjectStreamClass description) throws IOException {
        for (ObjectStreamField field : description.fields) {
            boolean kept = object != null && field.bound != null;
            if (field.isPrimitive()) {
                long bits = in.readNumber(Boxes.sizeOf(field.getTypeCode()));
                if (kept) {
                    field.bound.putBits(object, bits);
                }
                continue;
            }
            Object value = read(false);
            if (kept) {
                field.bound.putReference(object, held(value));
            }
        }
    }

    /** Reads past what a class has written by itself and not read, and the tag that ends that. */
    void skipCustomData() throws IOException {
        in.ended = false;
        while (true) {
            in.inBlocks = true;
            while (in.findData()) {
                in.readChunk(Math.min(in.remaining, BlockInput.CHUNK));
            }
            in.inBlocks = false;
            if (in.peek() == TC_ENDBLOCKDATA) {
                in.take();
                return;
            }
            read(false);
        }
    }
}
