package gunheat.runtime;

/** A piece of code that the translator writes for reflection, such as a call of one method. */
public interface Invoker {
    /** Takes and returns primitive values in their boxes. A receiver is the first argument. */
    Object invoke(Object[] arguments);
}
