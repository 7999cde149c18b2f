package java.io;

import static java.io.ObjectStreamConstants.SC_BLOCK_DATA;
import static java.io.ObjectStreamConstants.SC_ENUM;
import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.SC_SERIALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;

import gunheat.reflect.Boxes;
import gunheat.reflect.SerialForm;
import java.lang.reflect.Field;
import java.util.HashMap;

/** Describes a class, either as it is here or as a stream has it. */
public final class ObjectStreamClass {
    public static final ObjectStreamField[] NO_FIELDS = {};
    private static HashMap<String, ObjectStreamClass> described;

    String name;
    long version;
    int flags;
    ObjectStreamField[] fields = NO_FIELDS;
    /** The nearest superclass that can be serialized, or null. */
    ObjectStreamClass parent;
    /** It is null if the stream's class is not here, and then missing says so. */
    Class<?> type;
    ClassNotFoundException missing;
    /** It is false while a stream's description is being read. */
    boolean complete;

    ObjectStreamClass() {}

    public static ObjectStreamClass lookup(Class<?> type) {
        return type == null || type.serialForm == null ? null : lookupAny(type);
    }

    public static ObjectStreamClass lookupAny(Class<?> type) {
        if (described == null) {
            described = new HashMap<>();
        }
        ObjectStreamClass description = described.get(type.getName());
        if (description == null) {
            description = describe(type);
            described.put(type.getName(), description);
        }
        return description;
    }

    private static ObjectStreamClass describe(Class<?> type) {
        ObjectStreamClass description = new ObjectStreamClass();
        description.name = type.getName();
        description.type = type;
        description.complete = true;
        SerialForm form = type.serialForm;
        if (form == null) {
            return description;
        }
        description.parent = lookup(type.getSuperclass());
        description.flags = SC_SERIALIZABLE;
        if (Enum.class.isAssignableFrom(type)) {
            description.flags |= SC_ENUM;
            return description;
        }
        description.version = form.computedVersion == null ? form.version : (Long) form.computedVersion.invoke(null);
        if (Externalizable.class.isAssignableFrom(type)) {
            description.flags = SC_EXTERNALIZABLE | SC_BLOCK_DATA;
            return description;
        }
        description.flags |= form.hasWriteObject ? SC_WRITE_METHOD : 0;
        description.fields = sorted(fieldsOf(form));
        return description;
    }

    private static ObjectStreamField[] fieldsOf(SerialForm form) {
        Object declared = form.persistentFields == null ? null : form.persistentFields.invoke(null);
        ObjectStreamField[] persistent = (ObjectStreamField[]) declared;
        ObjectStreamField[] fields = new ObjectStreamField[persistent == null ? form.fields.length : persistent.length];
        for (int i = 0; i < fields.length; i++) {
            if (persistent == null) {
                Field field = form.fields[i];
                fields[i] = new ObjectStreamField(field.getName(), field.descriptor, field.type, false);
            } else {
                ObjectStreamField given = persistent[i];
                fields[i] = new ObjectStreamField(
                        given.getName(), given.descriptor, given.getType(), given.isUnshared());
            }
            for (Field field : form.fields) {
                if (field.getName().equals(fields[i].getName()) && field.descriptor.equals(fields[i].descriptor)) {
                    fields[i].bound = field;
                }
            }
        }
        return fields;
    }

    /** The library's sort would make each module larger. */
    private static ObjectStreamField[] sorted(ObjectStreamField[] fields) {
        for (int i = 1; i < fields.length; i++) {
            for (int at = i; at > 0 && fields[at - 1].compareTo(fields[at]) > 0; at--) {
                ObjectStreamField later = fields[at - 1];
                fields[at - 1] = fields[at];
                fields[at] = later;
            }
        }
        return fields;
    }

    /** Joins a stream's description to the class of its name, unless the two do not fit. */
    void bind(Class<?> localType) throws InvalidClassException {
        type = localType;
        ObjectStreamClass local = lookupAny(localType);
        if (has(SC_ENUM) != local.has(SC_ENUM)) {
            throw new InvalidClassException(name, "only one of the stream's class and the local class is an enum");
        }
        if (local.flags == 0 || flags == 0 || localType.isArray()) {
            return;
        }
        if (version != local.version && !localType.isRecord()) {
            throw new InvalidClassException(name, "the stream's serialVersionUID is " + version
                    + ", and the local class's is " + local.version);
        }
        if (has(SC_EXTERNALIZABLE) != local.has(SC_EXTERNALIZABLE)) {
            throw new InvalidClassException(name, "only one of the stream's class and the local one is Externalizable");
        }
        for (ObjectStreamField field : fields) {
            ObjectStreamField own = local.getField(field.getName());
            if (own == null) {
                continue;
            }
            if ((field.isPrimitive() || own.isPrimitive()) && field.getTypeCode() != own.getTypeCode()) {
                throw new InvalidClassException(name, "the field " + field.getName() + " has another type here");
            }
            field.bound = own.bound;
        }
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** Finds a field by its name and the letter of its type, which is L for any reference, or -1. */
    int indexOf(String fieldName, char code) {
        for (int i = 0; i < fields.length; i++) {
            boolean sameType = fields[i].isPrimitive() ? fields[i].getTypeCode() == code : code == Boxes.REFERENCE;
            if (sameType && fields[i].getName().equals(fieldName)) {
                return i;
            }
        }
        return -1;
    }

    public String getName() {
        return name;
    }

    public long getSerialVersionUID() {
        return version;
    }

    public Class<?> forClass() {
        return type;
    }

    public ObjectStreamField[] getFields() {
        return fields.clone();
    }

    public ObjectStreamField getField(String fieldName) {
        for (ObjectStreamField field : fields) {
            if (field.getName().equals(fieldName)) {
                return field;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return name + ": static final long serialVersionUID = " + version + "L;";
    }
}
