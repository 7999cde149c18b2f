package java.io;

import gunheat.reflect.SerialForm;

/** Fills one object, class by class. The stream's classes need not be the ones that the object extends here. */
final class InstanceReader implements ObjectStreamConstants {
    private final ObjectInputStream stream;
    private final ObjectReader reader;
    private final BlockInput in;
    /** It is null if the object's class is missing. */
    private final Object object;
    /** The last of the object's classes that has had its turn, from the top. */
    private Class<?> filled = Object.class;

    InstanceReader(ObjectInputStream stream, ObjectReader reader, Object object) {
        this.stream = stream;
        this.reader = reader;
        this.object = object;
        in = reader.in;
    }

    void read(ObjectStreamClass description) throws IOException {
        if (!description.has(SC_EXTERNALIZABLE)) {
            readClass(description);
            return;
        }
        boolean inBlocks = description.has(SC_BLOCK_DATA);
        if (object != null) {
            readCustom(null, inBlocks);
        }
        if (inBlocks) {
            reader.skipCustomData();
        }
    }

    private void readClass(ObjectStreamClass description) throws IOException {
        if (description.parent != null) {
            readClass(description.parent);
        }
        Class<?> type = description.type;
        SerialForm form = type == null || !type.isInstance(object) || type.isInterface() ? null : type.serialForm;
        if (form != null) {
            fillWithoutData(type.getSuperclass());
            filled = type;
        }
        if (form != null && form.readObject != null) {
            readCustom(description, true);
        } else {
            reader.readFieldsInto(form == null ? null : object, description);
        }
        if (description.has(SC_WRITE_METHOD)) {
            reader.skipCustomData();
        }
    }

    /** Gives a turn to a class and its superclasses, where the stream has passed them over. */
    private void fillWithoutData(Class<?> type) {
        if (type.serialForm == null || type.isAssignableFrom(filled)) {
            return;
        }
        fillWithoutData(type.getSuperclass());
        if (type.serialForm.readObjectNoData != null) {
            type.serialForm.readObjectNoData.invoke(new Object[] {object});
        }
    }

    /** Runs a class's readObject method, or readExternal if no class is given. */
    private void readCustom(ObjectStreamClass description, boolean inBlocks) throws IOException {
        Object outer = reader.current;
        ObjectStreamClass outerClass = reader.currentClass;
        reader.current = object;
        reader.currentClass = description;
        in.inBlocks = inBlocks;
        try {
            if (description == null) {
                ((Externalizable) object).readExternal(stream);
            } else {
                description.type.serialForm.readObject.invoke(new Object[] {object, stream});
            }
        } catch (ClassNotFoundException missing) {
            reader.lose(missing);
        } finally {
            reader.current = outer;
            reader.currentClass = outerClass;
            in.inBlocks = false;
            in.ended = false;
        }
    }
}
