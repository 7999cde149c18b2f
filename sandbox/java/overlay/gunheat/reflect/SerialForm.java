package gunheat.reflect;

import gunheat.runtime.Invoker;
import java.lang.reflect.Field;

/** How a class is serialized. The translator gives values to the fields that the program reads. */
public final class SerialForm {
    private SerialForm() {}

    public long version;
    /** Reads serialVersionUID, if that is not a constant. */
    public Invoker computedVersion;
    /** The class's own fields that a stream may hold, in the order of their declaration. */
    public Field[] fields;
    /** Reads serialPersistentFields, if the class has that. */
    public Invoker persistentFields;
    /** Makes an instance for a stream to fill. A record's takes the values of its fields. */
    public Invoker constructor;

    // Each invoker is null unless the class has the method of that name.
    public boolean hasWriteObject;
    public Invoker writeObject;
    public Invoker writeReplace;
    public Invoker readObject;
    public Invoker readObjectNoData;
    public Invoker readResolve;
}
