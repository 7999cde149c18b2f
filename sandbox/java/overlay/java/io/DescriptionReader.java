package java.io;

/** Reads a stream's descriptions of its classes, and finds each class here. */
final class DescriptionReader implements ObjectStreamConstants {
    private final ObjectInputStream stream;
    private final ObjectReader reader;
    private final BlockInput in;

    DescriptionReader(ObjectInputStream stream, ObjectReader reader) {
        this.stream = stream;
        this.reader = reader;
        in = reader.in;
    }

    ObjectStreamClass read(boolean mayBeNull) throws IOException {
        Object found = readExpected(TC_CLASSDESC, TC_PROXYCLASSDESC);
        if (found == null && mayBeNull) {
            return null;
        }
        // One that is not complete would be its own superclass.
        if (!(found instanceof ObjectStreamClass) || !((ObjectStreamClass) found).complete) {
            throw new StreamCorruptedException("the description of a class is missing");
        }
        return (ObjectStreamClass) found;
    }

    String readString() throws IOException {
        boolean wasResolving = reader.resolving;
        reader.resolving = false;
        Object found = readExpected(TC_STRING, TC_LONGSTRING);
        reader.resolving = wasResolving;
        if (!(found instanceof String)) {
            throw new StreamCorruptedException("a name is missing");
        }
        return (String) found;
    }

    private Object readExpected(int oneTag, int otherTag) throws IOException {
        int tag = in.peek();
        if (tag >= 0 && tag != oneTag && tag != otherTag && tag != TC_NULL && tag != TC_REFERENCE) {
            throw ObjectReader.unexpected(tag);
        }
        return reader.read(false);
    }

    ObjectStreamClass readNew(boolean isProxy) throws IOException {
        ObjectStreamClass description = new ObjectStreamClass();
        reader.remember(description, false);
        if (isProxy) {
            for (long interfaces = in.readNumber(4); interfaces > 0; interfaces--) {
                in.readText(2);
            }
            description.name = "a proxy class";
            description.flags = SC_SERIALIZABLE;
        } else {
            readHead(description);
        }
        Class<?> type = null;
        in.inBlocks = true;
        try {
            type = stream.resolveClass(description);
        } catch (ClassNotFoundException missing) {
            description.missing = missing;
        }
        reader.skipCustomData();
        description.parent = read(true);
        if (type != null) {
            description.bind(type);
        } else if (description.missing == null) {
            description.missing = new ClassNotFoundException(description.name);
        }
        description.complete = true;
        return description;
    }

    private void readHead(ObjectStreamClass description) throws IOException {
        description.name = in.readText(2);
        description.version = in.readNumber(8);
        description.flags = in.take();
        if (description.has(SC_SERIALIZABLE) && description.has(SC_EXTERNALIZABLE)) {
            throw new InvalidClassException(description.name, "it is both Serializable and Externalizable");
        }
        description.fields = new ObjectStreamField[Math.max((short) in.readNumber(2), 0)];
        for (int i = 0; i < description.fields.length; i++) {
            char code = (char) in.take();
            String name = in.readText(2);
            boolean isReference = code == 'L' || code == '[';
            String descriptor = isReference ? readString() : String.valueOf(code);
            boolean valid = isReference ? descriptor.length() > 1 && descriptor.charAt(0) == code
                    : "ZBCSIJFD".indexOf(code) >= 0;
            if (!valid) {
                throw new InvalidClassException(description.name, "the field " + name + " has no valid type");
            }
            description.fields[i] = new ObjectStreamField(name, descriptor, null, false);
        }
    }
}
